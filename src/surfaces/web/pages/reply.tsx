import { Refusal } from '../../../values/refusal.js';
import { Blocks } from '../parts/card.js';
import { FormView } from '../parts/form.js';
import type { View } from '../parts/view.js';
import { keptReply, type Visit } from '../site.js';

/** The answer to a button or a form, where it is more than an outcome. */
export function replyPage(visit: Visit, id: string): View {
  const reply = keptReply(visit, id);
  if (!reply) throw new Refusal('That answer is no longer kept. What was done stays done.');
  const { card, form, from } = reply;
  const body = (
    <div class="card narrow">{form ? <FormView form={form} canGoBack /> : <Blocks card={card} isPage />}</div>
  );
  if (form) return { title: form.title, body, from };
  // A card's whole first line would fill a phone's screen as a heading.
  const [title = '', ...stakes] = card.title.split(' · ');
  const lead = (
    <>
      {stakes.map((stake) => `${stake} · `)}
      <a href={from}>Go back</a>
    </>
  );
  return { title, lead, body, from };
}
