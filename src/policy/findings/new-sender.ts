import type { Bill } from '../../bills/bill.js';
import type { NoticeEvidence } from '../../bills/evidence.js';
import { groupBy } from '../../bills/lists.js';
import { chargeDateOf } from '../../bills/notice-facts.js';
import { speakerOf } from '../../bills/senders/standing.js';
import { voiceOf } from '../../bills/senders/vet.js';
import { daysApart, slackOf } from '../../bills/timing.js';
import { daysBetween, type CalendarDate } from '../../values/dates.js';
import { moneyOf } from '../../values/money.js';
import { vendorKey } from '../../values/vendor-names.js';
import type { JudgeContext } from '../context.js';
import type { Judgement } from '../finding.js';
import { escalated } from '../tiers.js';
import { isWithinAYear, wasStaleWhenConnected } from '../timing.js';

/** However many strangers write, a bill is asked about one of them in this many days. */
const DAYS_BETWEEN_QUESTIONS = 7;

/** Whether believing the mail would change anything. */
function wouldMatter(notice: NoticeEvidence, bill: Bill): boolean {
  const { kind, amountMinor, nextDate } = notice;
  const isOver = bill.status === 'cancelled' || bill.status === 'ended';
  const isNear = (a: CalendarDate, b: CalendarDate | null): boolean =>
    b !== null && daysApart(a, b) <= slackOf(bill.interval);
  const isOtherPrice = amountMinor !== null && ![bill.amountMinor, bill.nextAmountMinor].includes(amountMinor);
  switch (kind) {
    case 'receipt':
      return !bill.charges.some((one) => one.amountMinor === amountMinor && isNear(one.date, chargeDateOf(notice)));
    case 'bill':
    case 'renewal_notice':
    case 'trial_ending':
      if (notice.noticePeriod && notice.noticePeriod !== bill.noticePeriod) return true;
      return isOver || isOtherPrice || (nextDate !== null && !isNear(nextDate, bill.nextDate));
    case 'price_change':
      return !isOver && isOtherPrice;
    case 'cancellation':
    case 'payment_failed':
      return !isOver && !bill.charges.some(({ date }) => date > notice.date);
    case 'refund':
      return true;
  }
}

/** It waits until nothing else is asked, so that a stranger has no say in another card and one press answers one question. */
export function judgeNewSender(
  bill: Bill,
  { today, earlier }: JudgeContext,
  others: readonly Judgement[],
): Judgement[] {
  if (bill.strangers.length === 0) return [];
  const stateOf = (kind: string, subject: string): string | undefined =>
    earlier.find((one) => one.facts.kind === kind && one.subject === subject)?.state;
  const isBusy =
    others.some(({ tier, facts, subject }) => tier === 'escalate' && stateOf(facts.kind, subject) !== 'answered') ||
    earlier.some(({ state, facts }) => state === 'open' && 'actionId' in facts);
  if (isBusy) return [];

  const telling = bill.strangers.filter(
    (one) => isWithinAYear(one.date, today) && !wasStaleWhenConnected(one, today) && wouldMatter(one, bill),
  );
  const voices = [...groupBy(telling, voiceOf)].filter(([voice]) => stateOf('new_sender', voice) !== 'answered');
  const asked = earlier.filter(({ facts }) => facts.kind === 'new_sender');
  const isTooSoon = asked.some(
    ({ state, raisedOn }) => state === 'answered' && daysBetween(raisedOn, today) < DAYS_BETWEEN_QUESTIONS,
  );
  const standing = voices.find(([voice]) => stateOf('new_sender', voice) === 'open');
  const [subject, [notice] = []] = standing ?? (isTooSoon ? undefined : voices[0]) ?? [];
  if (!subject || !notice) return [];
  const facts = {
    kind: 'new_sender',
    vendorKey: vendorKey(notice.vendor),
    sender: speakerOf(notice),
    address: notice.sender,
    courier: notice.courier,
    isProven: notice.authentication === 'pass',
    says: notice.kind,
    price: moneyOf(notice),
    on: notice.date,
  } as const;
  return [escalated({ facts, subject, actBy: null })];
}
