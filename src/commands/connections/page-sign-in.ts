import { capitalised } from '../../cards/decisions/decision-card.js';
import { plainCard } from '../../cards/blocks.js';
import { pressSchema } from '../../cards/card-schemas.js';
import type { Field } from '../../ports/card.js';
import type { Provider } from '../../ports/provider.js';
import { FieldsNeeded, OtherSignIn } from '../../ports/sign-in.js';
import { Refusal } from '../../values/refusal.js';
import type { Call, Command, Reply } from '../command.js';
import { syntaxOf } from '../syntax.js';

function askForFields(
  command: Command,
  input: Record<string, unknown>,
  { reason, fields: needed }: FieldsNeeded,
): Reply {
  const fields = syntaxOf(command)
    .flags.filter(({ title }) => title)
    .map(({ field, title = '', help = '' }): Field => ({
      name: field,
      label: title,
      type: 'text',
      hint: capitalised(help),
      required: field === needed[0],
    }));
  const kept = Object.entries(input).filter(([field, value]) => field !== command.secret && value !== undefined);
  const press = pressSchema.parse({ command: command.name, input: Object.fromEntries(kept) });
  const title = 'Name its servers';
  const intro = [`${reason} Your provider's help pages list them.`];
  return { card: plainCard(title, reason), form: { title, intro, fields, submitLabel: 'Go on', press }, data: null };
}

/** Where a terminal is told what to type next, the page goes on to it. */
export async function leadOn(
  call: Call,
  { command, input, error }: { command: Command; input: Record<string, unknown>; error: unknown },
  commandOf: (provider: Provider) => Command,
): Promise<Reply> {
  if (call.surface !== 'web') throw error;
  if (error instanceof FieldsNeeded) return askForFields(command, input, error);
  if (!(error instanceof OtherSignIn)) throw error;
  const { providers, clients } = call.services;
  const other = providers.find(({ signIn }) => signIn.word === error.word);
  if (!other || !clients.has(other.name)) throw new Refusal(`${error.reason} ${other?.notSetUp ?? ''}`);
  return commandOf(other).run(call, { private: input['private'] });
}
