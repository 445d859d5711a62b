import type { Press } from '../ports/card.js';
import { reviewOverdue } from '../review/review.js';
import { Refusal } from '../values/refusal.js';
import { withoutUnchanged } from './changed-fields.js';
import { checkInput } from './check-input.js';
import { WrongUsage, type Call, type Reply } from './command.js';
import { commandsFor } from './table.js';

/** The one way in for every surface. Throws a `Refusal` for bad input and for what the member may not do. */
export async function runCommand(call: Call, press: Press): Promise<Reply> {
  const command = commandsFor(call.surface, call.services.providers).find(({ name }) => name === press.command);
  if (!command) throw new WrongUsage('That is not a command here. "help" lists them.');
  if (command.who === 'admin' && !call.member.isAdmin) throw new Refusal(`Only an admin may run "${command.name}".`);
  const input = checkInput(command, withoutUnchanged(press.input));
  if (!command.storesNothing) await reviewOverdue(call.services);
  return command.run(call, input);
}
