import { z } from 'zod';
import { formatDate } from '../../../values/dates.js';
import { Blocks } from '../parts/card.js';
import { ask } from './query.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';

export async function briefPage(visit: Visit): Promise<View> {
  const { card, data } = await ask(visit, 'brief');
  const { spoken } = z.object({ spoken: z.string() }).parse(data);
  // The script shows the button where the browser can speak.
  const actions = (
    <button type="button" class="button primary" data-speak={spoken} hidden>
      Read it aloud
    </button>
  );
  const body = (
    <div class="card narrow briefing">
      <Blocks card={card} isPage />
    </div>
  );
  return { title: card.title, section: '/brief', lead: formatDate(visit.ledger.today), actions, body };
}
