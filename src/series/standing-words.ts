import { addDays } from '../values/dates.js';
import type { BillFields, Word } from './evidence.js';
import type { Holder } from './matching/history.js';
import { fieldsOf } from './said.js';

/** Done on one day counts for a due date this near to it. */
const SETTLED_NEARBY_DAYS = 7;

function without(word: Word, dropped: readonly (keyof BillFields)[]): Word {
  if (word.kind !== 'add' && word.kind !== 'edit') return word;
  const fields = { ...word.fields };
  for (const field of dropped) delete fields[field];
  return Object.assign({}, word, { fields });
}

/** What is left of the earlier words once this one is said. */
function after(earlier: Word[], word: Word, billIds: ReadonlySet<string>): Word[] {
  if (word.kind === 'merge' && word.kept && billIds.has(word.intoBillId)) {
    const { vendor, fields, overBillIds } = word.kept;
    const left = earlier.map((one) => (overBillIds.includes(one.billId) ? without(one, fields) : one));
    // Mail and statements would otherwise name it after whichever of the two was heard from last.
    return [...left, { id: word.id, billId: word.intoBillId, date: word.date, kind: 'edit', fields: { vendor } }];
  }
  const { price, nextDate } = fieldsOf(word);
  const left = price === null ? earlier.map((one) => without(one, ['price'])) : earlier;
  if (!nextDate) return [...left, word];
  const reopenedFrom = addDays(nextDate, -SETTLED_NEARBY_DAYS);
  return [...left.filter((one) => one.kind !== 'settled' || one.dueOn < reopenedFrom), word];
}

/**
 * A bill's words, less what later ones overrule: a merge keeps the first bill's values, a price that is cleared was never
 * typed, and a next date is open again although somebody pressed Done on it.
 */
export function standingWords(words: readonly Word[], holders: readonly Holder[]): Word[] {
  const billIds = new Set(holders.map(({ bill }) => bill.id));
  return words.reduce<Word[]>((earlier, word) => after(earlier, word, billIds), []);
}

/** The first lends the bill its id and owner: the oldest, unless somebody merged that into another. */
export function survivorFirst(holders: readonly Holder[]): Holder[] {
  const billIds = new Set(holders.map(({ bill }) => bill.id));
  const mergedAway = new Set(
    holders
      .flatMap(({ words }) => words)
      .flatMap((word) => (word.kind === 'merge' && billIds.has(word.intoBillId) ? (word.kept?.overBillIds ?? []) : [])),
  );
  return holders.toSorted((a, b) => Number(mergedAway.has(a.bill.id)) - Number(mergedAway.has(b.bill.id)));
}
