import { vendorByKey } from '../../values/catalogue/catalogue.js';
import type { Category } from '../../values/categories.js';
import { addDays, daysBetween, type CalendarDate } from '../../values/dates.js';
import type { BillRow, Coverage } from '../evidence.js';
import { splitBy } from '../lists.js';
import { isStore, kindOfRow } from '../payees/payee-kind.js';
import { roughlyIn } from '../rough-rates.js';
import type { Line } from './lines.js';

/** A monthly bill would have come again by then. */
const QUIET_DAYS = 40;
const DAYS_KEPT = 400;
/** Under it, one payment is a month that was tried and cancelled. */
const SMALLEST_DOLLARS = 25;
const SELLS_BY_THE_PIECE: ReadonlySet<Category> = new Set([
  'gaming',
  'books',
  'food',
  'transport',
  'utility',
  'donation',
]);
const YEARLY = /\b(?:annual|yearly|1 ?(?:yr|year)|jahres(?:beitrag|abo|gebühr)|annuel|anual|annuale|jaarlijks)/i;

function doubtAbout({ row, key }: Line, coverage: readonly Coverage[]): string | null {
  const kind = kindOfRow(row);
  if (kind === 'not_spending' || kind === 'tax') return null;
  if (YEARLY.test(row.description) && kind !== 'habit' && kind !== 'personal')
    return 'Its line says that it is yearly, but it has been paid only once.';
  const vendor = vendorByKey(key);
  if (!vendor || isStore(key) || SELLS_BY_THE_PIECE.has(vendor.category)) return null;
  const dollars =
    (roughlyIn({ amountMinor: -row.amountMinor, currency: row.currency }, 'USD') ?? -row.amountMinor) / 100;
  const isQuiet = coverage.some(({ sourceId, to }) => sourceId === row.sourceId && to >= addDays(row.date, QUIET_DAYS));
  return isQuiet && dollars >= SMALLEST_DOLLARS
    ? 'It has been paid only once, to a vendor that sells subscriptions, so it may be yearly.'
    : null;
}

/** Payees of which all that is known is one payment within the last year, which may be for a year. */
export function loneYearly(lines: readonly Line[], coverage: readonly Coverage[], today: CalendarDate): BillRow[][] {
  return splitBy(lines, [({ key }) => key, ({ row }) => row.memberId, ({ row }) => row.isPrivate]).flatMap(
    ([line, other]) => {
      if (!line || other || line.row.amountMinor >= 0 || daysBetween(line.row.date, today) > DAYS_KEPT) return [];
      const doubt = doubtAbout(line, coverage);
      return doubt ? [[{ ...line.row, payee: line.name, cadence: 'P1Y', doubt }]] : [];
    },
  );
}
