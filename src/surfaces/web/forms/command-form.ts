import { z } from 'zod';
import type { CommandInput, Field, Form } from '../../../ports/card.js';
import { capitalised } from '../../../cards/decisions/decision-card.js';
import type { Call, Command } from '../../../commands/command.js';
import { flagOf, syntaxOf, type FieldSyntax } from '../../../commands/syntax.js';
import { commandsFor } from '../../../commands/table.js';

/** These mean something only in a terminal, on a list that is already shown, or once they are asked for. */
const LEFT_OUT = ['page', 'noBrowser', 'iAm', 'passwordStdin', 'tokenStdin'];
const MEMBER_FIELDS = ['member', 'owner', 'deputy'];
const BILL_FIELDS = ['bill', 'other'];

function choicesOf(schema: z.core.$ZodType | undefined): string[] | null {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return choicesOf(schema.unwrap());
  if (schema instanceof z.ZodPipe) return choicesOf(schema.out);
  return schema instanceof z.ZodEnum ? schema.options.map(String) : null;
}

interface Filling {
  /** Sent along unseen. */
  fixed: CommandInput;
  /** The names to choose from where a field asks for a member. */
  members: string[];
  /** The same for a bill. Null where there are too many for a list. */
  bills: Field['options'] | null;
}

function fieldOf(
  command: Command,
  { field, title, help, required, type }: FieldSyntax,
  { members, bills }: Filling,
): Field {
  const label = title ?? capitalised(flagOf(field).slice(2).replaceAll('-', ' '));
  const common = { name: field, label };
  if (bills && BILL_FIELDS.includes(field))
    return { ...common, type: 'select', required: required || field === 'other', options: bills };
  const choices = MEMBER_FIELDS.includes(field) ? members : choicesOf(command.input.shape[field]);
  if (choices)
    return { ...common, type: 'select', required, options: choices.map((each) => ({ value: each, label: each })) };
  const hint = help && capitalised(help);
  return type === 'switch' ? { ...common, type: 'checkbox', hint } : { ...common, type: 'text', required, hint };
}

/** A form for any command, from its input schema. */
export function formFor(command: Command, filling: Filling): Form {
  const { bare, flags } = syntaxOf(command);
  const fields = [...bare, ...flags.filter(({ help }) => help)]
    .filter(({ field }) => !LEFT_OUT.includes(field) && !(field in filling.fixed))
    .map((syntax) => fieldOf(command, syntax, filling));
  const press = { command: command.name, input: filling.fixed };
  return { title: command.summary, fields, submitLabel: 'Go ahead', press };
}

export function commandsOpenTo({ member: { isAdmin }, services }: Pick<Call, 'member' | 'services'>): Command[] {
  const notSetUp = services.providers
    .filter(({ name }) => !services.clients.has(name))
    .map(({ signIn }) => `connect ${signIn.word}`);
  return commandsFor('web', services.providers).filter(
    ({ name, who, unlisted }) => !unlisted && !notSetUp.includes(name) && (who === 'member' || isAdmin),
  );
}
