import { plainText } from '../../cards/blocks.js';
import { pressSchema } from '../../cards/card-schemas.js';
import type { Card } from '../../ports/card.js';
import { sendsEmptyFields } from '../../commands/changed-fields.js';
import { inWordsOfForm } from '../../commands/form-wording.js';

export type Answers = Record<string, string | boolean>;

/** A form's press with what was filled in. Both came over the wire, and are checked where the press is answered. */
export function withAnswers(press: unknown, answers: Answers): unknown {
  const parsed = pressSchema.safeParse(press);
  if (!parsed.success) return null;
  const keepsEmpty = sendsEmptyFields(parsed.data.input);
  const filled = Object.entries(answers).filter(([, answer]) => keepsEmpty || String(answer).trim() !== '');
  return { command: parsed.data.command, input: { ...parsed.data.input, ...Object.fromEntries(filled) } };
}

/** Finds the field that a refusal is about, and puts the form's labels in place of the flags it names. */
export function placeProblem(
  refusal: Card,
  fields: readonly { name: string; label: string }[],
  answers: Answers,
): { field: string | null; message: string } {
  const words = refusal.blocks.map((block) => ('line' in block ? plainText(block.line) : '')).join(' ');
  const { message, named } = inWordsOfForm(words, fields);
  const quoted = fields.find(({ name }) => answers[name] && message.includes(`"${String(answers[name]).trim()}"`));
  return { field: named ?? quoted?.name ?? null, message };
}
