import { readAmount } from '../../formats/cells/amount-text.js';
import { readDate } from '../../formats/cells/date-text.js';
import { fold } from '../../language/plain-words.js';
import { BALANCE } from '../words/header-words.js';
import { SUMMARY } from '../words/row-words.js';

// What a row looks like before its table's columns are known.

export function isValue(cell: string): boolean {
  return /\p{Nd}/u.test(cell) && (readDate(cell) !== null || readAmount(cell) !== null);
}

export function isWrittenAsMoney(cell: string): boolean {
  const amount = readAmount(cell);
  return amount !== null && (amount.sign !== null || amount.currency !== null || /[.,]\d{1,2}$/.test(amount.digits));
}

/** Stricter than an entry: money, and words that do not speak of a balance or a total. */
export function looksLikeTransaction(cells: string[]): boolean {
  const words = cells.filter((cell) => /\p{L}{2}/u.test(cell) && !isValue(cell) && !/^[A-Z]{3}$/.test(cell)).map(fold);
  return (
    words.length > 0 &&
    cells.some((cell) => readDate(cell)) &&
    cells.some(isWrittenAsMoney) &&
    !words.some((cell) => SUMMARY.test(cell) || BALANCE.test(cell))
  );
}
