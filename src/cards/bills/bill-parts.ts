import type { BillFacts } from '../../bills/bill.js';
import { lacksNoticePeriod } from '../../policy/findings/term.js';
import { addInterval, describeCadence, describeLength } from '../../values/cadence.js';
import { addMonths, formatDate, MONTH_NAMES, type CalendarDate } from '../../values/dates.js';
import { formatMoney, formatPrice, moneyOf } from '../../values/money.js';
import { dueDatesBetween } from '../../values/rhythm.js';
import type { TermEnding } from '../../values/terms.js';

const AND = new Intl.ListFormat('en-GB');
const SUFFIXES: Partial<Record<string, string>> = { one: 'st', two: 'nd', few: 'rd' };

function ordinal(day: number): string {
  return `the ${day}${SUFFIXES[new Intl.PluralRules('en', { type: 'ordinal' }).select(day)] ?? 'th'}`;
}

/** "12 seats at 12.00 USD a month each". */
export function seatsText(bill: BillFacts): string | null {
  const price = moneyOf(bill);
  if (!bill.seats || bill.seats === 1) return null;
  const each = price && !bill.variable && { ...price, amountMinor: Math.round(price.amountMinor / bill.seats) };
  return `${bill.seats}${each ? `, at ${formatPrice(each, bill.interval)} each` : ''}`;
}

/** Null where the price says it all. */
export function paymentsText(bill: BillFacts): string | null {
  const { interval, anchorDay, secondDay, monthsOff, isLevel } = bill;
  const price = moneyOf(bill);
  if (!interval || (!secondDay && monthsOff.length === 0 && !isLevel)) return null;
  const days = anchorDay && secondDay ? [anchorDay, secondDay].toSorted((a, b) => a - b).map(ordinal) : [];
  return [
    `${price ? formatMoney(price) : 'Paid'} ${describeCadence(interval)}`,
    days.length > 0 && `on ${AND.format(days)}`,
    monthsOff.length > 0 && `except in ${AND.format(monthsOff.map((month) => MONTH_NAMES[month - 1] ?? ''))}`,
    isLevel && 'set against what is used',
  ]
    .filter(Boolean)
    .join(', ');
}

export function afterTermText({ status, term: { termEnding, renewsFor, upliftPercent } }: BillFacts): string | null {
  if (status === 'cancelled' || status === 'ended') return null;
  const renews = `It renews${renewsFor ? ` for ${describeLength(renewsFor)}` : ''}${upliftPercent ? `, at ${upliftPercent}% more` : ''}`;
  const endings: Record<TermEnding, string> = {
    renews,
    rolls_on: 'It runs on',
    new_price: 'It moves to another price',
    expires: 'It expires',
  };
  return termEnding ? endings[termEnding] : renewsFor || upliftPercent ? renews : null;
}

export function noticeText(bill: BillFacts): string | null {
  const { noticePeriod, term } = bill;
  if (!noticePeriod) return term.isNoticeKnown ? 'none' : lacksNoticePeriod(bill) ? 'not known' : null;
  return `${describeLength(noticePeriod)}${term.otherNoticePeriod ? `, or perhaps ${describeLength(term.otherNoticePeriod)}` : ''}`;
}

export function noticeWayText({ term: { noticeBy, noticeTo } }: BillFacts): string | null {
  const way = noticeBy && { mail: 'By mail', post: 'By post', website: "On the vendor's website" }[noticeBy];
  return noticeTo ? `${way ? `${way}, to` : 'To'} ${noticeTo}` : way;
}

export interface TermSpan {
  start: CalendarDate;
  /** The last day on which notice still counts. */
  lastDay: CalendarDate | null;
  end: CalendarDate;
  payments: CalendarDate[];
}

/** The term that holds today, with the payments still to come in it. Null for a bill that has none. */
export function termSpanOf(bill: BillFacts, today: CalendarDate): TermSpan | null {
  const { term, interval } = bill;
  const end = bill.termEnd ?? (bill.noticePeriod || lacksNoticePeriod(bill) ? bill.renewsOn : null);
  if (!end || end < today) return null;
  const length = term.termLength ?? term.renewsFor ?? (bill.termEnd ? null : interval);
  const start = term.termStart ?? (length ? addInterval(end, length, -1) : addMonths(end, -12));
  return {
    start: start < today ? start : today,
    lastDay: bill.cancelBy,
    end,
    payments: dueDatesBetween(bill, today, end),
  };
}

/** What is to come, in order. */
export function timelineRows(bill: BillFacts, today: CalendarDate): string[][] {
  const span = termSpanOf(bill, today);
  if (!span) return [];
  const [next, ...later] = span.payments;
  const events: [CalendarDate | null | undefined, string][] = [
    [bill.term.termStart, 'The term starts'],
    [bill.term.noticeGivenOn, 'Notice was given'],
    [next, `The next payment${later.length > 0 ? `, and ${later.length} more in this term` : ''}`],
    [span.lastDay, 'The last day to give notice'],
    [span.end, bill.termEnd ? `The term ends. ${afterTermText(bill) ?? ''}`.trim() : 'It renews'],
  ];
  return events
    .flatMap(([date, what]) => (date ? [{ date, what }] : []))
    .toSorted((a, b) => a.date.localeCompare(b.date))
    .map(({ date, what }) => [formatDate(date), what]);
}
