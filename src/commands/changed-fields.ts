import type { CommandInput, Form } from '../ports/card.js';
import { hashOf } from '../platform/ids.js';

/** Where a form's press says what each field held when it was drawn. */
const DRAWN = 'drawn';

/** Short, since a chat gives a form little room to carry anything. */
function markOf(name: string, value: CommandInput[string] | undefined): string {
  return `${name}:${hashOf(String(value ?? '').trim()).slice(0, 10)}`;
}

/** A form of stored values. Its command gets only those that were changed, and an empty text for one that was emptied. */
export function sendingChangesOnly(form: Form): Form {
  const drawn = form.fields.map(({ name, value }) => markOf(name, value));
  return { ...form, press: { ...form.press, input: { ...form.press.input, [DRAWN]: drawn } } };
}

/** In any other form, an empty field is one that was not given. */
export function sendsEmptyFields(input: CommandInput): boolean {
  return DRAWN in input;
}

/** The values are compared with what was drawn and not with the ledger, so a stale form overwrites nothing. */
export function withoutUnchanged({ [DRAWN]: drawn, ...input }: CommandInput): CommandInput {
  if (!Array.isArray(drawn)) return input;
  return Object.fromEntries(Object.entries(input).filter(([name, value]) => !drawn.includes(markOf(name, value))));
}
