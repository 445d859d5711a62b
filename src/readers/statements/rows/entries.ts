import { hasValue, isBlankAmount, readAmount, type AmountText } from '../../formats/cells/amount-text.js';
import { readNamedDate, rememberingDates, type DateByOrder } from '../../formats/cells/date-text.js';
import { eachInChunks } from '../../formats/chunks.js';
import { quoted, refusalAt } from '../../formats/line-refusal.js';
import { cellAt, filledCells, type Row } from '../../formats/sheets/rows.js';
import { fold } from '../../language/plain-words.js';
import { sampleOf } from '../columns/columns.js';
import type { Layout } from '../columns/layout.js';
import { usualWidth } from '../tables/table.js';
import { isBalanceLine, saysPending, saysPosted } from '../words/row-words.js';
import { checkUndated, isBalanceRow, isBareFooter, isNote, isSummaryLabel, wordCells } from './aside-rows.js';
import type { DateCell } from './date-order.js';
import { checkDisplaced, checkWidth, rejoined, withPostingDate } from './row-shape.js';
import { unbookedTest } from './unbooked.js';

/** A table's booked rows with their numbers, all in the same order. */
export interface Amounts {
  layout: Layout;
  entries: Entry[];
  /** In minor units, signed as written. */
  values: number[];
  balances: (number | null)[];
  /** The balance before the oldest row, where a line gives it. */
  balancesAside: number[];
  newestFirst: boolean | null;
}

/** Folded, for finding what they say of the row's direction. */
export function wordsOf({ row }: Entry, { worded }: Layout): string {
  return fold(worded.map((index) => cellAt(row, index)).join(' '));
}

/** A booked row. `amount` stands in the money column at `side`, and `other` in the second one where both are used. */
export interface Entry extends DateCell {
  row: Row;
  amount: AmountText;
  side: number;
  other: AmountText | null;
  /** Words on the lines below, where a bank wraps a long description. */
  continued: string;
}

export interface SortedRows {
  entries: Entry[];
  /** Balances, totals and notes. */
  asides: Row[];
  unbooked: number;
}

const NO_AMOUNT: AmountText = { digits: '0', sign: null, currency: null };

function entryOf(row: Row, layout: Layout, byOrder: DateByOrder, width: number): Entry | null {
  const amounts = layout.money.columns.map(({ index }) => {
    const cell = cellAt(row, index);
    const amount = readAmount(cell);
    if (amount || isBlankAmount(cell)) return amount;
    throw refusalAt(row.line, `${quoted(cell)} is not an amount.`);
  });
  const side = amounts.some(hasValue) ? amounts.findIndex(hasValue) : amounts.findIndex(Boolean);
  // A fee may be all that a row holds.
  const amount = amounts[side] ?? (hasValue(readAmount(cellAt(row, layout.money.fee?.index))) ? NO_AMOUNT : null);
  if (!amount) return null;
  checkWidth(row, layout, amount, side, width);
  const other = side === 0 && hasValue(amounts[1]) ? (amounts[1] ?? null) : null;
  return {
    line: row.line,
    text: cellAt(row, layout.date.index),
    byOrder,
    row,
    amount,
    side: Math.max(0, side),
    other,
    continued: '',
  };
}

function whyNoAmount({ cells }: Row, { money: { columns } }: Layout): string {
  const spoilt = cells.find((cell) => /^[?\uFFFD] ?\d/.test(cell));
  if (spoilt)
    return `${quoted(spoilt)} has lost a minus or a currency sign, as happens when a spreadsheet saves it. Import the bank's own file.`;
  return columns.every(({ role }) => role === 'debit')
    ? "the row has a date and no amount, and the file has no column for money in. Import the bank's own file."
    : 'the row has a date and no amount.';
}

/** Whether a heading such as "Pending transactions" opens or closes a run of unbooked rows. Null for other lines. */
export function headsPending(row: Row): boolean | null {
  const [heading, ...more] = filledCells(row);
  if (!heading || more.length > 0 || heading.length > 60) return null;
  if (
    saysPending(heading) &&
    fold(heading).split(' ').length <= 4 &&
    !/\b(?:no|not|excl\w*|incl\w*|ohne|keine|inkl)\b|:./i.test(heading)
  )
    return true;
  return saysPosted(heading) ? false : null;
}

/** Tells the booked rows from the rest, and refuses a row that is neither. */
export async function sortRows(rows: Row[], layout: Layout, startsPending: boolean): Promise<SortedRows> {
  const sorted: SortedRows = { entries: [], asides: [], unbooked: 0 };
  const dateOf = rememberingDates(readNamedDate);
  const isUnbooked = unbookedTest(layout);
  const width = usualWidth(sampleOf(rows).filter((row) => dateOf(cellAt(row, layout.date.index))));
  const lastDated = rows.findLastIndex((row) => dateOf(cellAt(row, layout.date.index)));
  // A whole sentence about pending rows heads them too, if a heading for the posted ones follows.
  const postedAt = rows.findIndex((row) => headsPending(row) === false);
  let pending =
    startsPending ||
    (postedAt > 0 && rows.slice(0, 1).some((row) => filledCells(row).length === 1 && saysPending(row.cells.join(' '))));
  await eachInChunks(rows, (written, index) => {
    const row = withPostingDate(written, layout);
    const byOrder = dateOf(cellAt(row, layout.date.index));
    // A line that stands under the descriptions is the rest of one.
    const isHeading = !byOrder && row.cells.findIndex(Boolean) <= layout.date.index;
    const heading = isHeading ? headsPending(row) : null;
    if (heading !== null) {
      pending = heading;
    } else if (pending || isUnbooked(written)) {
      if (row.cells.some((cell) => readAmount(cell))) sorted.unbooked += 1;
    } else if (!byOrder) {
      checkUndated(row, layout, index > lastDated);
      if (!row.cells.some((cell) => isBalanceLine(cell) || isSummaryLabel(cell))) checkDisplaced(row, layout, dateOf);
      const last = sorted.entries.at(-1);
      const words = wordCells(row, layout);
      const continues = last && row.line - last.line <= 4 && !row.cells[0] && words.length === filledCells(row).length;
      if (continues) last.continued += ` ${words.join(' ')}`;
      else sorted.asides.push(row);
    } else {
      const isBalance =
        isBalanceRow(row, layout) || (index === rows.length - 1 && isBareFooter(row, rows[index - 1], layout));
      const entry = isBalance ? null : entryOf(rejoined(row, layout, width), layout, byOrder, width);
      if (entry) sorted.entries.push(entry);
      else if (isBalance || isNote(row, layout, [rows[index - 1], rows[index + 1]])) sorted.asides.push(row);
      else throw refusalAt(row.line, whyNoAmount(row, layout));
    }
  });
  return sorted;
}
