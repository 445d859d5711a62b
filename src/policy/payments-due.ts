import { ratioOf } from '../bills/amounts.js';
import type { Bill, Charge } from '../bills/bill.js';
import { groupBy } from '../bills/lists.js';
import { isPaidAtAStore } from '../bills/matching/draft.js';
import { kindOfRow } from '../bills/payees/payee-kind.js';
import { approximateDays } from '../values/cadence.js';
import { vendorByKey } from '../values/catalogue/catalogue.js';
import { daysBetween } from '../values/dates.js';
import { isAboveAutoApprove } from './auto-approve.js';
import type { BillSummary } from './bill-summary.js';
import type { JudgeContext } from './context.js';
import { billsTakenOver } from './forerunners.js';
import { isVital } from './risk.js';

/** Charges of one amount at about one time. */
export type Cluster = [Charge, ...Charge[]];

interface Neighbours {
  /** The last two before it. */
  earlier: readonly Cluster[];
  /** Others of several charges, in the months before and after it. */
  alike: readonly Cluster[];
}

const PERIODS_RECALLED = 6;
const DAYS_APART = 7;
/** One of two equal contracts may since have had its yearly rise. */
const LIKE_PRICE = 1.1;

/** Two phone lines at one price come in pairs every month. One pair shows it, once the owner has kept it. */
function contractsShownBy({ earlier }: Neighbours, [{ date }]: Cluster, { instructions }: Bill): number {
  const last = earlier.at(-1);
  const wasKept = instructions.some(
    (one) => one.kind === 'accept_price' && last && one.date >= last[0].date && one.date <= date,
  );
  const shown = wasKept ? earlier.slice(-1) : earlier.length === 2 ? earlier : [];
  return shown.length > 0 ? Math.min(...shown.map(({ length }) => length)) : 1;
}

/** What a statement shows again and again is no mistake: several contracts, or top-ups in any number. */
function usualOnStatements({ alike }: Neighbours, { notices }: Bill): number {
  if (notices.length > 0 || alike.length < 2) return 1;
  const [size = 1, another] = new Set(alike.map(({ length }) => length));
  return another === undefined ? size : Infinity;
}

/** A statement cannot tell whose an equal sum is: that of a contract beside this one, or of one that has moved here. */
function contractsAtThePayee([{ date, amountMinor }]: Cluster, bill: Bill, context: JudgeContext): number {
  if (bill.notices.length > 0) return 1;
  // Among a store's purchases, some have a subscription's price.
  if (isPaidAtAStore(bill.rows) && bill.rows.some(({ isAmongOthers }) => isAmongOthers)) return Infinity;
  const beside = context.others.filter(
    (other) =>
      other.vendorKey === bill.vendorKey &&
      other.id !== bill.id &&
      other.ownerId === bill.ownerId &&
      other.isPrivate === bill.isPrivate &&
      other.lastSeenOn >= bill.firstSeenOn,
  );
  // A host bills each project by itself, at no set price.
  if (bill.variable && !isVital(bill) && beside.length > 0) return Infinity;
  const isAlike = (other: BillSummary): boolean => ratioOf(other.amountMinor ?? 0, amountMinor) <= LIKE_PRICE;
  const wasUnpaid = ({ firstSeenOn, lastSeenOn }: BillSummary): boolean =>
    daysBetween(lastSeenOn, date) > DAYS_APART || daysBetween(date, firstSeenOn) > DAYS_APART;
  const moved = billsTakenOver(bill, context).filter(isAlike);
  return Math.max(1 + beside.filter(isAlike).filter(wasUnpaid).length, moved.length);
}

/** A payment that failed is collected along with the next one, and one that was forgotten is made up days before it. */
function periodsLeftOut(cluster: Cluster, before: Cluster | undefined, { notices }: Bill, period: number): number {
  if (!before) return 0;
  const [from, to, last] = [before[0].date, cluster[0].date, cluster.at(-1)?.date ?? ''];
  if (notices.some(({ kind, date }) => kind === 'payment_failed' && date > from && date <= to))
    return Math.round(daysBetween(from, to) / period) - 1;
  const leftOut = Math.round(daysBetween(from, last) / period) - 1;
  // After a longer gap the bill had paused.
  return leftOut <= cluster.length && last > to && cluster.every(({ noticeId }) => noticeId === null) ? leftOut : 0;
}

/** The most by which the payments before these had fallen behind the last few periods. */
function periodsBehind(cluster: Cluster, { charges }: Bill, period: number): number {
  const last = cluster.at(-1) ?? cluster[0];
  // A sum that came only once paid for something else.
  const bySum = groupBy(charges, ({ amountMinor }) => amountMinor);
  const behind = charges
    .filter((one) => one.date <= last.date && !cluster.includes(one) && (bySum.get(one.amountMinor)?.length ?? 0) > 1)
    .toReversed()
    .map(({ date }, paidSince) => {
      const periods = Math.floor(daysBetween(date, last.date) / period + 0.25);
      return periods <= PERIODS_RECALLED ? periods - 1 - paidSince : 0;
    });
  return Math.max(0, ...behind);
}

/** A subscription on a card pauses where it is not paid. A debit, a utility's bill or a large invoice stays owed. */
function runsUpArrears([charge]: Cluster, bill: Bill, { settings }: JudgeContext): boolean {
  const row = bill.rows.at(-1);
  if (!row || bill.notices.length > 0) return false;
  if (isVital(bill) || row.isDirectDebit || kindOfRow(row) === 'mandate') return true;
  return !vendorByKey(bill.vendorKey) && isAboveAutoApprove(charge, bill, settings);
}

/** The usual sum, taken in equal parts. */
function partsOfOnePayment([{ amountMinor }]: Cluster, before: Cluster | undefined): number {
  const parts = (before?.[0].amountMinor ?? 0) / amountMinor;
  return Number.isInteger(parts) ? parts : 1;
}

/** How many charges were due at this time: one for each contract, and those still owed. */
export function paymentsDue(cluster: Cluster, neighbours: Neighbours, bill: Bill, context: JudgeContext): number {
  const before = neighbours.earlier.at(-1);
  const usual = Math.max(
    contractsShownBy(neighbours, cluster, bill),
    usualOnStatements(neighbours, bill),
    contractsAtThePayee(cluster, bill, context),
    partsOfOnePayment(cluster, before),
  );
  if (bill.interval === null) return usual;
  const period = approximateDays(bill.interval);
  const behind = runsUpArrears(cluster, bill, context) ? periodsBehind(cluster, bill, period) : 0;
  return usual + Math.max(periodsLeftOut(cluster, before, bill, period), behind);
}
