import { z } from 'zod';
import { plainCard } from '../../cards/blocks.js';
import type { Form } from '../../ports/card.js';
import type { Reply } from '../../commands/command.js';
import { inWordsOfForm } from '../../commands/form-wording.js';
import { runCommand } from '../../commands/run-command.js';
import { Refusal } from '../../values/refusal.js';
import { admitForm, refusalView } from './admit.js';
import type { Exchange } from './exchange.js';
import { FormView } from './parts/form.js';
import { billPath, localPath } from './paths.js';
import { redirect } from './respond.js';
import { sendView, type View } from './send-view.js';
import { readPress } from './sent-form.js';
import type { Visit } from './session.js';

function withReply(path: string, id: string): string {
  return `${path}${path.includes('?') ? '&' : '?'}reply=${id}`;
}

/** A mere outcome shows above the page that the member was on. Anything that asks for more gets a page of its own. */
function nextPage({ site, member }: Visit, { card, form, data, summary }: Reply, from: string): string {
  if (summary) {
    const bill = z.object({ id: z.string() }).safeParse(data).data;
    return withReply(bill ? billPath(bill.id) : from, site.replies.put(member.id, { card: plainCard(summary), from }));
  }
  const id = site.replies.put(member.id, { card, form, from });
  const isOutcome = !form && card.blocks.every(({ type }) => type === 'text' || type === 'note');
  return isOutcome ? withReply(from, id) : `/replies/${id}`;
}

function refusedFormView(form: Form, typed: URLSearchParams, message: string, from: string): View {
  const problem = inWordsOfForm(message, form.fields).message;
  const body = (
    <div class="card narrow">
      <FormView form={form} typed={typed} problem={problem} canGoBack />
    </div>
  );
  return { title: form.title, body, status: 422, from };
}

/** Every button and form of the page ends here, as a run of a command from the table. */
export async function runPress(exchange: Exchange): Promise<void> {
  const admitted = await admitForm(exchange);
  if (!admitted) return;
  const { visit, fields } = admitted;
  const { services, member, surface } = visit;
  const from = localPath(fields.get('_from'));
  let sent: ReturnType<typeof readPress> | undefined;
  try {
    sent = readPress(fields);
    const reply = await runCommand({ services, member, surface }, sent.press);
    redirect(visit.response, nextPage(visit, reply, from));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { message } = error;
    await sendView(
      visit,
      sent?.form ? refusedFormView(sent.form, fields, message, from) : refusalView(message, from, 422),
    );
  }
}
