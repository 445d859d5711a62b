import { dayNumber, daysBetween, formatDate, type CalendarDate } from '../../../values/dates.js';
import { quoted, refusalAt } from '../../formats/line-refusal.js';
import type { FileContext } from '../file-context.js';
import type { DateOrder } from '../statement-file.js';
import type { DateByOrder, PartOrder } from '../../formats/cells/date-text.js';

export interface DateCell {
  line: number;
  text: string;
  byOrder: DateByOrder;
}

export interface DateEvidence {
  /** The dates of the rows, in file order. */
  cells: DateCell[];
  /** Other dates in the file: titles, balance rows and further columns. */
  others?: DateByOrder[];
  /** Two dates of one row, such as purchase and posting, which lie days apart and not months. */
  pairs?: [DateByOrder, DateByOrder][];
  /** What the dates in the rows' own text speak for. */
  mentioned?: DateOrder[];
  /** The money is written as only day-first countries write it. */
  hasDayFirstMoney?: boolean;
  /** The order that a column's name spells out. */
  named?: PartOrder | null;
  /** The order that goes with the language of the column names. */
  customary?: PartOrder | null;
}

const ORDER_NAMES: Record<PartOrder, string> = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };
const ORDERS: DateOrder[] = ['dmy', 'mdy'];

export function dateUnder(order: PartOrder, { line, text, byOrder }: DateCell): CalendarDate {
  const date = byOrder[order];
  if (date) return date;
  throw refusalAt(line, `${quoted(text)} is not a date when the file is read ${ORDER_NAMES[order]}.`);
}

function daysUnder(order: PartOrder, cells: DateCell[]): number[] {
  const dates = cells.flatMap(({ byOrder }) => byOrder[order] ?? []);
  return dates.filter((date, index) => date !== dates[index - 1]).map(dayNumber);
}

function span(days: number[]): number {
  return days.reduce((a, b) => Math.max(a, b), 0) - days.reduce((a, b) => Math.min(a, b), Infinity);
}

function isSorted(days: number[]): boolean {
  const steps = days.slice(1).map((day, index) => day - (days[index] ?? day));
  return steps.every((step) => step > 0) || steps.every((step) => step < 0);
}

function theOnly(test: (order: DateOrder, other: DateOrder) => boolean): DateOrder | undefined {
  const passing = ORDERS.filter((order) => test(order, order === 'dmy' ? 'mdy' : 'dmy'));
  return passing.length === 1 ? passing[0] : undefined;
}

/** `26-01-05` read day first scatters a few weeks of rows over many years. */
function isYearFirst({ cells, named, customary }: DateEvidence): boolean {
  if (!cells.every(({ byOrder }) => byOrder.ymd) || cells.every(({ byOrder }) => byOrder.ymd === byOrder.dmy))
    return false;
  if (named) return named === 'ymd';
  const fitting = ORDERS.filter((order) => cells.every(({ byOrder }) => byOrder[order]));
  if (customary === 'ymd') return true;
  const days = daysUnder('ymd', cells);
  const scattered = fitting.every((order) => span(daysUnder(order, cells)) > Math.max(4 * 366, 5 * span(days)));
  // With few rows, it takes the dashes of an ISO date and days that otherwise lie in different years.
  const isDashed = /^\d\d-/.test(cells[0]?.text ?? '');
  if (isDashed && span(days) < 62 && fitting.every((order) => span(daysUnder(order, cells)) > 300)) return true;
  return days.length >= 3 && span(days) < 3 * 366 && scattered;
}

function orderFromEvidence({
  cells,
  others = [],
  pairs = [],
  mentioned = [],
  named,
}: DateEvidence): DateOrder | undefined {
  const lag = (order: DateOrder): number =>
    pairs.reduce(
      (most, [a, b]) => (a[order] && b[order] ? Math.max(most, Math.abs(daysBetween(a[order], b[order]))) : most),
      0,
    );
  const days = { dmy: daysUnder('dmy', cells), mdy: daysUnder('mdy', cells) };
  const isTighter = (order: DateOrder, other: DateOrder): boolean => span(days[order]) <= span(days[other]);
  return (
    theOnly((order) => named === order) ??
    theOnly((order) => others.every((byOrder) => byOrder[order])) ??
    theOnly((order, other) => lag(order) <= 7 && lag(other) >= 28 && isTighter(order, other)) ??
    theOnly((order, other) => mentioned.includes(order) && !mentioned.includes(other) && isTighter(order, other)) ??
    theOnly(
      (order, other) =>
        days[order].length >= 4 && isSorted(days[order]) && !isSorted(days[other]) && isTighter(order, other),
    )
  );
}

/** Nobody writes the month first with points. Other languages put the day first, unless the rows speak against it. */
function orderFromCustom(
  { cells, customary, hasDayFirstMoney }: DateEvidence,
  doubtful: DateCell,
): DateOrder | undefined {
  if (/^\d{1,2}\. ?\d/.test(doubtful.text)) return 'dmy';
  const [dayFirst, monthFirst] = [daysUnder('dmy', cells), daysUnder('mdy', cells)];
  if (customary === 'dmy') return span(dayFirst) <= span(monthFirst) ? 'dmy' : undefined;
  // American services export pounds and euros too, so the rows must also lie together.
  return hasDayFirstMoney && new Set(dayFirst).size >= 3 && 4 * span(dayFirst) < span(monthFirst) ? 'dmy' : undefined;
}

/** The one order in which all of a file's dates are read. */
export function settleDateOrder(evidence: DateEvidence, context: FileContext): PartOrder {
  const { cells } = evidence;
  const doubtful = cells.find(({ byOrder }) => byOrder.dmy !== byOrder.mdy);
  if (!context.flags.dateOrder && isYearFirst(evidence)) return 'ymd';
  if (!doubtful) return 'dmy';

  const fits = (order: DateOrder): number => cells.reduce((count, { byOrder }) => count + (byOrder[order] ? 1 : 0), 0);
  const settled = context.flags.dateOrder ?? theOnly((order, other) => fits(order) > fits(other));
  const proven = settled ?? (fits('dmy') < cells.length ? 'dmy' : orderFromEvidence(evidence));
  if (proven) {
    context.settled.dateOrder = context.applied.dateOrder = proven;
    return proven;
  }
  const assumed = context.remembered.dateOrder ?? orderFromCustom(evidence, doubtful);
  if (assumed) {
    context.applied.dateOrder = assumed;
    const why = context.remembered.dateOrder ? 'as before for this layout' : 'as is usual for this kind of file';
    context.assumptions.add(`Dates were read ${ORDER_NAMES[assumed]}, ${why}. --date-order says otherwise.`);
    return assumed;
  }
  const [dayFirst, monthFirst] = ORDERS.map((order) => formatDate(dateUnder(order, doubtful)));
  throw refusalAt(
    doubtful.line,
    `${quoted(doubtful.text)} could be ${dayFirst} or ${monthFirst}, and nothing in the file settles it. ` +
      'Pass --date-order dmy or --date-order mdy.',
  );
}
