import { timesAYear, type Interval } from '../../values/cadence.js';
import { daysBetween, type CalendarDate } from '../../values/dates.js';
import { ratioOf } from '../amounts.js';
import type { BillRow, NoticeEvidence } from '../evidence.js';
import { fieldsOf, type BillFields, type Instruction } from '../instructions.js';
import { bestOf, compareText, lastStated } from '../lists.js';
import { cadenceOfDates } from '../notice-facts.js';
import { isYearly, paidAs } from './payment-plans.js';

/** What was paid, or typed as being paid, around the day of a quote. */
interface Payment {
  date: CalendarDate;
  amountMinor: number;
  netMinor: number;
  currency: string | null;
  interval: Interval | null;
  seats: number | null;
}

/** One way to read a quoted amount: for one seat or all, and for which period. */
interface Basis {
  seats: number;
  interval: Interval | null;
}

/** A vendor may well move a price this far. */
const PLAIN_CHANGE = 2.5;
/** Another reading must come nearer than this to be believed over the plain one. */
const LIKELY_CHANGE = 1.6;
const SAME_PRICE = 1.015;

function paymentsOf(
  notices: readonly NoticeEvidence[],
  rows: readonly BillRow[],
  instructions: readonly Instruction[],
): Payment[] {
  const told = notices.flatMap(
    ({ kind, date, amountMinor, taxMinor = 0, currency, interval, seats = null, prorated }) =>
      (kind === 'receipt' || kind === 'bill') && amountMinor && !prorated
        ? { date, amountMinor, netMinor: amountMinor - taxMinor, currency, interval, seats }
        : [],
  );
  const taken = rows.flatMap(({ date, amountMinor, currency, cadence, part }) =>
    cadence && amountMinor < 0 && !part
      ? { date, amountMinor: -amountMinor, netMinor: -amountMinor, currency, interval: cadence, seats: null }
      : [],
  );
  const typed = instructions.flatMap((instruction) => {
    const { price, interval = null, seats = null } = fieldsOf(instruction);
    return price ? { date: instruction.date, ...price, netMinor: price.amountMinor, interval, seats } : [];
  });
  return [...taken, ...told, ...typed].toSorted((a, b) => compareText(a.date, b.date));
}

function factorOf({ seats, interval }: Basis, paid: Payment): number {
  return interval && paid.interval ? (seats * timesAYear(interval)) / timesAYear(paid.interval) : seats;
}

/** The reading that the mail states, unless another makes sense of the payments and that one does not. */
function basisOf(quote: NoticeEvidence, paid: Payment): Basis {
  const { amountMinor, previousAmountMinor, interval, perSeat } = quote;
  const stated = { seats: perSeat ? (paid.seats ?? 1) : 1, interval };
  const old = previousAmountMinor ?? 0;
  // A bank does not say how many seats it paid for, but a whole multiple of the old price of one does.
  const counted = old > 0 && paid.netMinor % old === 0 ? paid.netMinor / old : 1;
  const readings = [...new Set([stated.seats, 1, paid.seats ?? counted])].flatMap((seats) =>
    (interval ? [interval] : [null, 'P1Y', 'P1M']).map((each) => ({ seats, interval: each })),
  );
  const distance = (amount: number, basis: Basis): number =>
    Math.min(...[paid.amountMinor, paid.netMinor].map((each) => ratioOf(amount * factorOf(basis, paid), each)));
  const proved = old > 0 ? readings.find((basis) => distance(old, basis) <= SAME_PRICE) : undefined;
  if (proved || distance(amountMinor ?? 0, stated) <= PLAIN_CHANGE) return proved ?? stated;
  const likely = bestOf(readings, (basis) => {
    const apart = distance(amountMinor ?? 0, basis);
    return apart <= LIKELY_CHANGE ? -apart : null;
  });
  return likely ?? stated;
}

function restated(quote: NoticeEvidence, paid: Payment, payments: readonly Payment[]): NoticeEvidence {
  const { amountMinor, previousAmountMinor } = quote;
  // What was charged as it was quoted needs no other reading.
  if (!amountMinor || payments.some((one) => one.date >= quote.date && one.amountMinor === amountMinor)) return quote;
  const basis = basisOf(quote, paid);
  const { seats, interval } = basis;
  const forAll =
    seats === 1
      ? quote
      : {
          ...quote,
          seats,
          amountMinor: amountMinor * seats,
          previousAmountMinor: previousAmountMinor && previousAmountMinor * seats,
        };
  if (!interval || !paid.interval || ratioOf(timesAYear(interval), timesAYear(paid.interval)) < 1.2) return forAll;
  const payment = paidAs({ ...forAll, interval }, Math.round(amountMinor * factorOf(basis, paid)), paid.interval);
  return isYearly(paid.interval) ? { ...payment, nextDate: quote.nextDate } : payment;
}

/** After a monthly price, a receipt for eight to twelve times as much that nothing follows pays for a year. */
function asPaidAhead(receipt: NoticeEvidence, payments: readonly Payment[], interval: Interval | null): NoticeEvidence {
  const [first, second] = payments.filter(({ date }) => date < receipt.date).slice(-2);
  const times = (receipt.amountMinor ?? 0) / (second?.amountMinor ?? Infinity);
  const isAYear = interval === 'P1M' && first?.amountMinor === second?.amountMinor && times >= 8 && times <= 12.6;
  const goesOn = payments.some(
    ({ date }) => daysBetween(receipt.date, date) > 20 && daysBetween(receipt.date, date) < 300,
  );
  return isAYear && !goesOn && !receipt.seats && !receipt.metered ? { ...receipt, interval: 'P1Y' } : receipt;
}

/** Puts every quoted price on the basis of the bill's payments, so that a seat is never held against a team, or a year against a month. */
export function onOneBasis(
  notices: NoticeEvidence[],
  rows: readonly BillRow[],
  instructions: readonly Instruction[],
  said: BillFields,
): NoticeEvidence[] {
  const payments = paymentsOf(notices, rows, instructions);
  const paidAround = ({ date }: NoticeEvidence): Payment | null => {
    const before = payments.filter((one) => one.date <= date);
    const known = before.length > 0 ? before : payments.slice(0, 1);
    const last = known.at(-1);
    if (!last) return null;
    const interval = lastStated(known, (one) => one.interval) ?? cadenceOfDates(payments.map((one) => one.date));
    return { ...last, interval, seats: said.seats ?? lastStated(known, (one) => one.seats) };
  };
  const lastReceipt = notices.findLast(({ kind }) => kind === 'receipt');
  return notices.map((notice) => {
    if (notice === lastReceipt && !notice.interval)
      return asPaidAhead(notice, payments, paidAround(notice)?.interval ?? null);
    const isQuote = (notice.kind === 'price_change' || notice.kind === 'renewal_notice') && !notice.chosenByMember;
    const paid = isQuote && !notice.yearlyMinor ? paidAround(notice) : null;
    return paid && paid.currency === notice.currency ? restated(notice, paid, payments) : notice;
  });
}
