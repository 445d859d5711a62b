import { z } from 'zod';
import type { Form, Press } from '../ports/card.js';

/** A press that has been over the wire. */
export const pressSchema = z.object({
  command: z.string(),
  input: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())])),
}) satisfies z.ZodType<Press>;

/** A form travels with its own button, so that it can be drawn again beside a refusal. */
export const formSchema = z.object({
  title: z.string(),
  intro: z
    .array(z.union([z.string(), z.object({ strong: z.string() }), z.object({ link: z.string(), label: z.string() })]))
    .optional()
    .catch(undefined),
  fields: z.array(
    z.object({
      name: z.string(),
      label: z.string(),
      type: z.enum(['text', 'long_text', 'secret', 'date', 'select', 'checkbox']),
      value: z.string().optional(),
      hint: z.string().optional(),
      required: z.boolean().optional(),
      options: z.array(z.object({ value: z.string(), label: z.string() })).optional(),
    }),
  ),
  submitLabel: z.string(),
  press: pressSchema,
}) satisfies z.ZodType<Form>;
