import type { Bill } from '../bills/bill.js';
import { daysBetween } from '../values/dates.js';
import type { JudgeContext } from './context.js';
import type { Judgement } from './finding.js';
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
import { judgeTrial } from './findings/trial.js';
import { judgeUnused } from './findings/unused.js';
import { judgeUnusualAmount } from './findings/unusual-amount.js';
import { judgeUnwantedCharge } from './findings/unwanted-charge.js';

type Judge = (bill: Bill, context: JudgeContext) => Judgement[];

const ON_PAYMENTS: readonly Judge[] = [judgeDoubleCharges, judgeChargesAfterCancel, judgeFailedPayment];

/** Whether to go on with the bill, which is moot once it has stopped or a rule is about to stop it. */
const ON_CARRYING_ON: readonly Judge[] = [
  judgeDueDate,
  judgePriceRises,
  judgeUnusualAmount,
  judgeNewVendor,
  judgeRenewal,
  judgeDuplicate,
  judgeUnused,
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

/** Every finding that holds today and whose time has come, the silent ones too, each with its tier. */
export function judgeBill(bill: Bill, context: JudgeContext): Judgement[] {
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
  return facts.kind === 'trial_converting' || facts.kind === 'deadline';
}
