import type { Field } from '../ports/card.js';
import { flagOf } from './syntax.js';

/** A refusal names a field by its flag, and a form by its label. `named` is the first field that it speaks of. */
export function inWordsOfForm(
  refusal: string,
  fields: readonly Pick<Field, 'name' | 'label'>[],
): { message: string; named: string | null } {
  let named: string | null = null;
  // What to type instead is no help in a form.
  const [cause = refusal] = refusal.split(' Type: ');
  const message = cause.replace(/--[a-z-]+|\b[A-Z]{2,}(?= (?:is|must) )/g, (word) => {
    const field = fields.find(({ name }) => flagOf(name) === word || name.toUpperCase() === word);
    named ??= field?.name ?? null;
    return field ? `"${field.label}"` : word;
  });
  return { message, named };
}
