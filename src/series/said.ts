import type { CalendarDate } from '../values/dates.js';
import type { BillFields, Word } from './evidence.js';

export function fieldsOf(word: Word): BillFields {
  return word.kind === 'add' || word.kind === 'edit' ? word.fields : {};
}

/** The last thing said of each field. */
export function saidFields(words: readonly Word[]): BillFields {
  const entries = words.flatMap((word) => Object.entries(fieldsOf(word)));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function saidOn(words: readonly Word[], field: keyof BillFields): CalendarDate | null {
  return words.findLast((word) => fieldsOf(word)[field] !== undefined)?.date ?? null;
}

/** What was said wins over what was read, also where it was to clear the value. */
export function saidOr<T>(said: T | undefined, read: T): T {
  return said === undefined ? read : said;
}

export function isDismissed(words: readonly Word[]): boolean {
  return words.findLast(({ kind }) => kind === 'not_a_bill' || kind === 'add')?.kind === 'not_a_bill';
}

/** Every name that people have given the vendor. */
export function saidVendors(words: readonly Word[]): string[] {
  return words.flatMap((word) => fieldsOf(word).vendor ?? []);
}
