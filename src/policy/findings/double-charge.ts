import type { Bill } from '../../bills/bill.js';
import { isPaidAtAStore } from '../../bills/matching/draft.js';
import { followsWages } from '../../bills/payees/payee-kind.js';
import { daysApart } from '../../bills/timing.js';
import { approximateDays } from '../../values/cadence.js';
import { daysBetween } from '../../values/dates.js';
import type { JudgeContext } from '../context.js';
import type { Finding, Judgement, LedgerFacts } from '../finding.js';
import { isHistory } from '../owed.js';
import { paymentsDue, type Cluster } from '../payments-due.js';
import { escalated, silent } from '../tiers.js';
import { cycleOf, isWithinAYear } from '../timing.js';

const LONGEST_GAP_DAYS = 14;
const DAYS_AROUND = 122;

/** More equal charges at one time than were due. */
export function judgeDoubleCharges(bill: Bill, context: JudgeContext): Judgement[] {
  const { today } = context;
  const clusters = clustersOf(bill);
  const several = clusters.filter(({ length }) => length > 1);
  return clusters.flatMap((cluster, index) => {
    const [first] = cluster;
    const standing = cluster.filter(({ amountMinor, refundedMinor }) => refundedMinor < amountMinor);
    const last = standing.at(-1);
    if (!last || standing.length < 2) return [];
    const isOld = isHistory(bill, last.date, today);
    if (isOld && !isWithinAYear(first.date, today)) return [];
    // Two employees on one wage owe the same.
    if (followsWages(bill.rows)) return [];
    const subject = `${cycleOf(first.date, bill.interval)} ${first.amountMinor}`;
    // More of the same may show that it is usual, but does not take back what was once said to be owed.
    const wasTold = context.earlier.some((one) => one.facts.kind === 'double_charge' && one.subject === subject);
    const earlier = clusters.slice(Math.max(0, index - 2), index);
    const alike = several.filter(
      (other) => !wasTold && other !== cluster && daysApart(other[0].date, first.date) <= DAYS_AROUND,
    );
    if (standing.length <= paymentsDue(cluster, { earlier, alike }, bill, context)) return [];

    const price = { amountMinor: first.amountMinor, currency: first.currency };
    const refundedMinor = standing.reduce((sum, charge) => sum + charge.refundedMinor, 0) || undefined;
    const finding: Finding<LedgerFacts> = {
      facts: { kind: 'double_charge', dates: standing.map(({ date }) => date), price, refundedMinor },
      subject,
      actBy: null,
    };
    return [isOld ? silent(finding, 'too_old') : escalated(finding)];
  });
}

/** Charges of one amount that lie within a quarter of a billing period. A store sells many things at one price. */
function clustersOf({ charges, interval, rows, notices }: Bill): Cluster[] {
  const isAnyPurchase = notices.length === 0 && isPaidAtAStore(rows);
  const gap =
    interval === null || isAnyPurchase ? 1 : Math.min(LONGEST_GAP_DAYS, Math.floor(approximateDays(interval) / 4));
  const clusters: Cluster[] = [];
  const latestByAmount = new Map<string, Cluster>();
  for (const charge of charges) {
    const amount = `${charge.amountMinor} ${charge.currency}`;
    const open = latestByAmount.get(amount);
    if (open && daysBetween(open[0].date, charge.date) <= gap) {
      open.push(charge);
    } else {
      const cluster: Cluster = [charge];
      clusters.push(cluster);
      latestByAmount.set(amount, cluster);
    }
  }
  return clusters;
}
