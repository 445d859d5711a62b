import type { z } from 'zod';
import { formSchema, pressSchema } from '../../../cards/card-schemas.js';
import type { CommandInput, Form, Press } from '../../../ports/card.js';
import { sendsEmptyFields } from '../../../commands/changed-fields.js';
import { Refusal } from '../../../values/refusal.js';

function parsed<T>(schema: z.ZodType<T>, json: string | null): T {
  try {
    return schema.parse(JSON.parse(json ?? ''));
  } catch {
    throw new Refusal('That is not one of the buttons or forms of this page.');
  }
}

function inputOf({ fields, press }: Form, sent: URLSearchParams): CommandInput {
  const input: CommandInput = {};
  for (const { name, type, value } of fields) {
    const typed = sent.get(name)?.replaceAll('\r\n', '\n').trim();
    // A box that was drawn with no state is a flag, and one left alone must not say "no".
    if (type === 'checkbox') {
      if (typed || value !== undefined) input[name] = Boolean(typed);
    } else if (typed || (typed === '' && sendsEmptyFields(press.input))) input[name] = typed;
  }
  return input;
}

export function readPress(sent: URLSearchParams): { press: Press; form: Form | null } {
  if (!sent.has('_form')) return { press: parsed(pressSchema, sent.get('_press')), form: null };
  const form = parsed(formSchema, sent.get('_form'));
  return { press: { command: form.press.command, input: { ...form.press.input, ...inputOf(form, sent) } }, form };
}
