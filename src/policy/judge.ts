import type { Bill } from '../bills/bill.js';
import { judgeOverBudget } from './findings/over-budget.js';
import { daysBetween } from '../values/dates.js';
import { isAboveAutoApprove } from './auto-approve.js';
import type { JudgeContext } from './context.js';
import type { Judgement } from './finding.js';
import { judgeCardExpiry } from './findings/card-expiring.js';
import { judgeChargesAfterCancel } from './findings/charge-after-cancel.js';
import { judgeDoubleCharges } from './findings/double-charge.js';
import { judgeDueDate } from './findings/due-date.js';
import { judgeDuplicate } from './findings/duplicate-service.js';
import { judgeFailedPayment } from './findings/failed-payment.js';
import { judgeMissed } from './findings/missed.js';
import { judgeNewSender } from './findings/new-sender.js';
import { isAboutATrial, judgeNewVendor } from './findings/new-vendor.js';
import { judgePriceRises } from './findings/price-rise.js';
import { judgeRenewal } from './findings/renewal.js';
import { judgeSpendJump } from './findings/spend-jump.js';
import { judgeExpiry, judgeNoticeUnknown, judgeTermEnding } from './findings/term.js';
import { judgeTrial } from './findings/trial.js';
import { judgeUnused } from './findings/unused.js';
import { judgeUnwantedCharge } from './findings/unwanted-charge.js';

type Judge = (bill: Bill, context: JudgeContext) => Judgement[];

const ON_PAYMENTS: readonly Judge[] = [judgeDoubleCharges, judgeChargesAfterCancel, judgeFailedPayment];

/** Whether to go on with the bill, which is moot once it has stopped or a rule is about to stop it. */
const ON_CARRYING_ON: readonly Judge[] = [
  judgeDueDate,
  judgePriceRises,
  judgeSpendJump,
  judgeNewVendor,
  judgeRenewal,
  judgeTermEnding,
  judgeNoticeUnknown,
  judgeExpiry,
  judgeCardExpiry,
  judgeDuplicate,
  judgeUnused,
  judgeOverBudget,
];

const FRESH_FAILURE_DAYS = 7;

function judgeDay(bill: Bill, context: JudgeContext): Judgement[] {
  const judgements = ON_PAYMENTS.flatMap((judge) => judge(bill, context));
  if (bill.status === 'trial' || bill.status === 'active') {
    judgements.push(...judgeTrial(bill, context), ...judgeUnwantedCharge(bill, context));
    if (!judgements.some(({ tier }) => tier === 'cancel')) {
      judgements.push(...ON_CARRYING_ON.flatMap((judge) => judge(bill, context)));
    }
  }
  return judgements;
}

/** A possible bill is asked about only where money would else go unseen. No rule acts on it. */
function judgePossible(bill: Bill, { rules: _rules, ...rest }: JudgeContext): Judgement[] {
  const context = { ...rest, rules: [], distrusted: true };
  const found = context.historyPending
    ? judgeTrial(bill, context)
    : [...judgeTrial(bill, context), ...judgeRenewal(bill, context)];
  return found.filter(
    ({ tier, actBy, facts }) =>
      tier === 'escalate' &&
      actBy !== null &&
      (!('price' in facts) || isAboveAutoApprove(facts.price, bill, context.settings)),
  );
}

/** Every finding that holds today and whose time has come, the silent ones too, each with its tier. */
export function judgeBill(bill: Bill, context: JudgeContext): Judgement[] {
  if (bill.doubt) return judgePossible(bill, context);
  const present = judgeDay(bill, context);
  if (context.historyPending) return present.filter((each) => needsNoHistory(each, context));
  const missed = judgeMissed(bill, context, present, judgeDay);
  // The card for a missed trial introduces the vendor too.
  const isIntroduced = missed.some(({ facts }) => isAboutATrial(facts));
  const judgements = [...present.filter(({ facts }) => !isIntroduced || facts.kind !== 'new_vendor'), ...missed];
  return [...judgements, ...judgeNewSender(bill, context, judgements)];
}

function needsNoHistory({ facts, ground }: Judgement, { today }: JudgeContext): boolean {
  if (facts.kind === 'price_rise') return facts.cause === 'announced' && ground !== 'too_old';
  if (facts.kind === 'payment_failed') return daysBetween(facts.on, today) <= FRESH_FAILURE_DAYS;
  return ['trial_converting', 'deadline', 'expiring'].includes(facts.kind);
}
