import type { z } from 'zod';
import type { CommandInput } from '../ports/card.js';
import { Refusal } from '../values/refusal.js';
import { WrongUsage } from './command.js';
import { labelOf, usageOf, type CommandSyntax } from './syntax.js';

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
