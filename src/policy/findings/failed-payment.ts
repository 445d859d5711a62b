import type { Bill } from '../../bills/bill.js';
import type { NoticeEvidence } from '../../bills/evidence.js';
import { daysBetween, type CalendarDate } from '../../values/dates.js';
import { moneyOf } from '../../values/money.js';
import type { JudgeContext } from '../context.js';
import type { Judgement } from '../finding.js';
import { escalated } from '../tiers.js';
import { isStale } from '../timing.js';

/** Vendors retry for some weeks before they give up. */
const DUNNING_DAYS = 45;

export function judgeFailedPayment(bill: Bill, { today }: JudgeContext): Judgement[] {
  const failures = latestRun(bill.notices.filter(({ kind, date }) => kind === 'payment_failed' && !isPaid(bill, date)));
  const [first] = failures;
  const last = failures.at(-1);
  const price = (last && moneyOf(last)) ?? moneyOf(bill);

  const ending = bill.notices.findLast(({ kind }) => kind === 'cancellation');
  if (ending && !isPaid(bill, ending.date) && isLapse(bill, ending, last)) {
    if (isStale(ending.date, today)) return [];
    return [escalated({ facts: { kind: 'lapsed', on: ending.date, price }, subject: ending.date, actBy: null })];
  }
  if (!first || !last || isStale(last.date, today)) return [];
  if (bill.status === 'cancelling' || bill.status === 'cancelled') return [];
  // Each retry sends another mail about the same payment, so the first one names it.
  return [escalated({ facts: { kind: 'payment_failed', on: first.date, price }, subject: first.date, actBy: null })];
}

function latestRun(failures: NoticeEvidence[]): NoticeEvidence[] {
  const start = failures.findLastIndex(({ date }, index) => {
    const before = failures[index - 1];
    return !before || daysBetween(before.date, date) > DUNNING_DAYS;
  });
  return failures.slice(start);
}

function isPaid({ charges, notices }: Bill, since: CalendarDate): boolean {
  return (
    charges.some(({ date, amountMinor, refundedMinor }) => date >= since && refundedMinor < amountMinor) ||
    notices.some(({ kind, date }) => kind === 'receipt' && date >= since)
  );
}

function isLapse({ instructions }: Bill, ending: NoticeEvidence, failure: NoticeEvidence | undefined): boolean {
  const wasWanted = instructions.some(
    ({ kind, date }) =>
      (kind === 'cancel_requested' || kind === 'cancel_confirmed') &&
      Math.abs(daysBetween(date, ending.date)) <= DUNNING_DAYS,
  );
  if (wasWanted || ending.chosenByMember) return false;
  if (ending.forNonPayment !== undefined) return ending.forNonPayment;
  return failure !== undefined && failure.date <= ending.date && daysBetween(failure.date, ending.date) <= DUNNING_DAYS;
}
