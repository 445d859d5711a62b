import type { z } from 'zod';
import type { CommandInput, Press } from '../ports/card.js';
import { reviewOverdue } from '../review/review.js';
import { Refusal } from '../values/refusal.js';
import { withoutUnchanged } from './changed-fields.js';
import { WrongUsage, type Call, type Reply } from './command.js';
import { labelOf, usageOf, type CommandSyntax } from './syntax.js';
import { commandsFor } from './table.js';

export function checkInput<Input extends z.ZodObject>(
  command: CommandSyntax & { input: Input },
  input: CommandInput,
): z.output<Input> {
  const result = command.input.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = String(issue?.path[0] ?? '');
  const label = labelOf(command, field);
  if (input[field] === undefined) throw new WrongUsage(`${label} is missing. Type: ${usageOf(command)}`);
  if (issue?.code === 'invalid_value') throw new Refusal(`${label} must be one of: ${issue.values.join(', ')}.`);
  throw new Refusal(`${label} ${issue?.message ?? 'is not valid'}.`);
}

/** The one way in for every surface. Throws a `Refusal` for bad input and for what the member may not do. */
export async function runCommand(call: Call, press: Press): Promise<Reply> {
  const command = commandsFor(call.surface, call.services.providers).find(({ name }) => name === press.command);
  if (!command) throw new WrongUsage('That is not a command here. "help" lists them.');
  if (command.who === 'admin' && !call.member.isAdmin) throw new Refusal(`Only an admin may run "${command.name}".`);
  const input = checkInput(command, withoutUnchanged(press.input));
  if (!command.storesNothing) await reviewOverdue(call.services);
  return command.run(call, input);
}
