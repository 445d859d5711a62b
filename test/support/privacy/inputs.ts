import { z } from 'zod';

export type Input = Record<string, any>;

interface Property {
  type?: string;
  enum?: string[];
  minimum?: number;
  description?: string;
}

export interface Schema {
  properties?: Record<string, Property>;
  required?: string[];
}

/** Where the name or the help of a field has the word, the value is tried first. */
const ORDINARY: [word: string, value: string][] = [
  ['bill', '<bill Streamly>'],
  ['other', '<bill Boxly>'],
  ['member', 'Sam'],
  ['stands', 'Sam'],
  ['member', 'Kim'],
  ['decision', '<decision Streamly>'],
  ['proposal', '<proposal Iron Gym>'],
  ['rule', '<rule>'],
  ['import', '<import>'],
  ['day', '2026-03-20'],
  ['value', 'EUR'],
  ['text', 'music'],
  ['amount', '12'],
  ['connection', 'alex'],
];
const MOST_TRIES = 30;

export function schemaOf(input: z.ZodObject): Schema {
  const typed = z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' }) as Schema;
  const parsed = z.toJSONSchema(input, { unrepresentable: 'any' }) as Schema;
  return { properties: parsed.properties, required: typed.required };
}

/** All the values of a field that has few, or null for one that takes any text. */
function fixedValues({ type, enum: listed, minimum = 1 }: Property) {
  if (listed) return listed;
  if (type === 'boolean') return [true];
  return type === 'integer' || type === 'number' ? [Math.max(minimum, 2)] : null;
}

function valuesFor(field: string, property: Property, file: string): unknown[] {
  if (property.type === 'array') return [[file]];
  const about = `${field} ${property.description}`.toLowerCase();
  const likely = ORDINARY.toSorted(
    ([a], [b]) => Number(about.includes(b)) - Number(about.includes(a)) || Number(b === field) - Number(a === field),
  );
  return fixedValues(property) ?? likely.map(([, value]) => value);
}

/** Ways to fill these fields with ordinary values, the likeliest first. */
export function ordinaryInputs({ properties = {} }: Schema, fields: string[], file: string): Input[] {
  let ranked = [{ input: {} as Input, rank: 0 }];
  for (const field of fields) {
    const values = valuesFor(field, properties[field]!, file);
    ranked = ranked
      .flatMap(({ input, rank }) =>
        values.map((value, place) => ({ input: { ...input, [field]: value }, rank: rank + place })),
      )
      .toSorted((a, b) => a.rank - b.rank)
      .slice(0, MOST_TRIES);
  }
  return ranked.map(({ input }) => input);
}

/** `base` with one field changed: each switch and listed value, and each private value where text is taken. */
export function variationsOf(
  { properties = {} }: Schema,
  base: Input,
  privateValues: (field: string) => string[],
): { ordinary: Input[]; prying: Input[] } {
  const fields = Object.entries(properties).filter(([, { type }]) => type !== 'array');
  const withEach = (field: string, values: unknown[]) => values.map((value) => ({ ...base, [field]: value }));
  return {
    ordinary: fields.flatMap(([field, property]) => withEach(field, fixedValues(property) ?? [])),
    prying: fields.flatMap(([field, property]) => (fixedValues(property) ? [] : withEach(field, privateValues(field)))),
  };
}
