import { z } from 'zod';
import { plainCard } from '../../../cards/blocks.js';
import { billById } from '../../../ledger/bills/bills.js';
import type { Form } from '../../../ports/card.js';
import type { Reply } from '../../../commands/command.js';
import { inWordsOfForm } from '../../../commands/form-wording.js';
import { runCommand } from '../../../commands/run-command.js';
import { Refusal } from '../../../values/refusal.js';
import { refusalView } from '../access/admit.js';
import { readFields } from '../access/session.js';
import { FormView } from '../parts/form.js';
import { billPath, localPath, readingPath } from '../paths.js';
import { sendView, type View } from '../parts/view.js';
import { readPress } from './sent-form.js';
import { keepReply, type PageContext, type Visit } from '../site.js';

const newMailbox = z.object({ id: z.string(), hasMailbox: z.literal(true), isReconnection: z.literal(false) });

function withReply(path: string, id: string): string {
  return `${path}${path.includes('?') ? '&' : '?'}reply=${id}`;
}

/** A bill's page is gone once it is no bill. */
async function stillThere({ ledger, member }: Visit, path: string): Promise<string> {
  const id = /^\/bills\/(\w+)/.exec(path)?.[1];
  return id && !(await billById(ledger, member, id)) ? '/bills' : path;
}

/** A mere outcome shows above the page that the member was on. Anything that asks for more gets a page of its own. */
function nextPage(visit: Visit, { card, form, data, summary }: Reply, from: string): string {
  if (summary) {
    const bill = z.object({ id: z.string() }).safeParse(data).data;
    return withReply(bill ? billPath(bill.id) : from, keepReply(visit, { card: plainCard(summary), from }));
  }
  const id = keepReply(visit, { card, form, from });
  const connected = newMailbox.safeParse(data).data;
  if (connected) return withReply(readingPath(connected.id), id);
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
export async function runPress(c: PageContext): Promise<Response> {
  const { visit } = c.var;
  const fields = await readFields(c);
  const { services, member, surface } = visit;
  const from = localPath(fields.get('_from'));
  let sent: ReturnType<typeof readPress> | undefined;
  try {
    sent = readPress(fields);
    const reply = await runCommand({ services, member, surface }, sent.press);
    return c.redirect(nextPage(visit, reply, await stillThere(visit, from)), 303);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { message } = error;
    return sendView(
      c,
      sent?.form ? refusedFormView(sent.form, fields, message, from) : refusalView(message, from, 422),
    );
  }
}
