import { Blocks } from '../parts/card.js';
import { ask } from './query.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';

export async function rulesPage(visit: Visit): Promise<View> {
  const { card } = await ask(visit, 'rules');
  const body = (
    <div class="card">
      <Blocks card={card} isPage />
    </div>
  );
  const lead = 'What Renewals may do without asking. Revoking a rule also stops what it had planned.';
  return { title: card.title, section: '/rules', lead, body };
}
