import { z } from 'zod';
import type { Call } from './command.js';

const LONGEST_TEXT = 200;

const oneLine = z
  .string()
  .trim()
  .max(LONGEST_TEXT, `is longer than ${LONGEST_TEXT} characters`)
  .regex(/^\P{Cc}*$/u, 'must be one line with no control characters');

/** One line that a person typed. */
export function line(help?: string): z.ZodString {
  const field = oneLine.min(1, 'is empty');
  return help ? field.describe(help) : field;
}

/** The same, or an empty text that clears the value. */
export function lineOrNothing(help: string): z.ZodOptional<z.ZodString> {
  return oneLine.describe(help).optional();
}

export function flag(help?: string): z.ZodOptional<z.ZodBoolean> {
  const field = z.boolean().optional();
  return help ? field.describe(help) : field;
}

export function wholeNumber(least: number, most: number): z.ZodCoercedNumber {
  const range = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(range).int(range).min(least, range).max(most, range);
}

export const billField = line("a bill's id, or a few letters of its name");

export const pageField = wholeNumber(1, 10_000).optional().describe('the page of a long list');

/** A terminal scrolls, so it gets the whole list unless it asks for a page. */
export function pageFor({ surface }: Call, page: number | undefined): number | null {
  return page ?? (surface === 'terminal' ? null : 1);
}
