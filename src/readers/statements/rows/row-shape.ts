import { readAmount, type AmountText } from '../../formats/cells/amount-text.js';
import { refusalAt } from '../../formats/line-refusal.js';
import { POSTING_DATE } from '../words/header-words.js';
import type { Layout } from '../columns/layout.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';
import { NEEDS_QUOTES } from '../tables/table.js';

// An unquoted separator inside a value shifts the rest of the row, or cuts "1,234.50" to 1.

export function checkWidth(row: Row, { header, money }: Layout, amount: AmountText, side: number, usual: number): void {
  const overflows = header !== null && row.cells.findLastIndex(Boolean) >= header.cells.length;
  const isWide = row.cells.length > usual;
  const next = cellAt(row, (money.columns[side]?.index ?? 0) + 1);
  const isCut = !/[.,]/.test(amount.digits) && (overflows || (isWide && /^(?:\d{3}\.)?\d\d$/.test(next)));
  // The balance has moved on by a cell, and so a debit may stand where the credits do.
  const isShifted = isWide && overflows && money.balance?.index === header.cells.length - 1;
  if (isCut || isShifted)
    throw refusalAt(row.line, `the row has more cells than ${header ? 'the header' : 'the others'}. ${NEEDS_QUOTES}`);
}

/** A row whose date and amount both stand beside their columns would pass for a note, and be lost. */
export function checkDisplaced(row: Row, { date, money }: Layout, isDate: (cell: string) => unknown): void {
  const moneyAt = (shift: number): boolean =>
    money.columns.some(({ index }) => /[1-9]/.test(readAmount(cellAt(row, index + shift))?.digits ?? ''));
  const isDisplaced = (shift: number): boolean => {
    const cell = cellAt(row, date.index + shift);
    return /\D/.test(cell) && Boolean(isDate(cell)) && moneyAt(shift);
  };
  if ([-2, -1, 1, 2, 3].some(isDisplaced))
    throw refusalAt(row.line, `the date and the amount are not in their columns. ${NEEDS_QUOTES}`);
}

/** Some banks never quote. Words that spill from a description into the amount's column are put back. */
export function rejoined(row: Row, { columns, date, money }: Layout, usual: number): Row {
  const extra = row.cells.length - usual;
  const at = Math.min(...money.columns.map(({ index }) => index));
  if (extra <= 0 || !/\p{L}{2}/u.test(cellAt(row, at))) return row;
  const text = columns.findLast(({ index, kind }) => kind === 'text' && index > date.index && index < at);
  if (!text) return row;
  const parts = row.cells.slice(text.index, text.index + extra + 1);
  const whole = { line: row.line, cells: row.cells.toSpliced(text.index, parts.length, parts.join(', ')) };
  const hasBalance = !money.balance || readAmount(cellAt(whole, money.balance.index));
  return hasBalance && !parts.some((part) => /\d/.test(part) && (readAmount(part) || !/\p{L}{2}/u.test(part)))
    ? whole
    : row;
}

/** Interest and fees have no day of purchase, only the day on which they were posted. */
export function withPostingDate(row: Row, { date, otherDates }: Layout): Row {
  if (row.cells[date.index] !== '') return row;
  const posted = cellAt(row, otherDates.find(({ name }) => POSTING_DATE.test(name))?.index);
  return /\d/.test(posted) ? { line: row.line, cells: row.cells.with(date.index, posted) } : row;
}
