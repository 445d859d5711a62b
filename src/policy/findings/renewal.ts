import type { Bill } from '../../bills/bill.js';
import { priceOn } from '../../bills/derive/prices.js';
import { yearlyCost } from '../../bills/yearly.js';
import { approximateDays } from '../../values/cadence.js';
import { daysBetween, addDays, type CalendarDate } from '../../values/dates.js';
import { moneyOf, type Money } from '../../values/money.js';
import { isAboveAutoApprove } from '../auto-approve.js';
import { comingPrice } from '../coming-price.js';
import type { JudgeContext } from '../context.js';
import type { Finding, Judgement, LedgerFacts } from '../finding.js';
import { keepRuleFor } from '../rules.js';
import { escalated, silent, underRule } from '../tiers.js';
import { cycleOf, isLongTerm, isStale, unlessPassed, WARNING_DAYS } from '../timing.js';

const RENEWALS_TO_EARN = 3;
/** Room for rounding and a card's exchange rate, but for no real rise. */
const STABLE_WITHIN = 0.01;

/** It has been paid three times running at the price that it will ask next. */
function isTrusted(bill: Bill): boolean {
  const price = comingPrice(bill);
  const recent = bill.charges
    .filter(({ amountMinor, refundedMinor }) => refundedMinor < amountMinor)
    .slice(-RENEWALS_TO_EARN);
  if (price === null || bill.interval === null || recent.length < RENEWALS_TO_EARN) return false;
  const leastGap = approximateDays(bill.interval) / 2;
  return recent.every((charge, index) => {
    const before = recent[index - 1];
    return (
      charge.currency === price.currency &&
      Math.abs(charge.amountMinor - price.amountMinor) <= price.amountMinor * STABLE_WITHIN &&
      (!before || daysBetween(before.date, charge.date) >= leastGap)
    );
  });
}

const ROUTINE_DAYS = 7;
const KEPT_FOR_DAYS = 45;

export function countsAsYearly({ interval, notices }: Bill): boolean {
  return interval === null && notices.some(({ kind }) => kind === 'renewal_notice');
}

export function runsOnAfterTerm({ term: { termEnding } }: Pick<Bill, 'term'>): boolean {
  return termEnding === 'rolls_on' || termEnding === 'new_price';
}

/** What renewing commits to: the one payment of a long cadence, or a year of a short one's. */
export function renewalPrice(bill: Bill): Money | null {
  if (!bill.termEnd || !bill.interval) return comingPrice(bill);
  const price = moneyOf(priceOn(bill.prices, addDays(bill.termEnd, 1)) ?? bill);
  return !isLongTerm(bill.interval) && isLongTerm(bill.term.renewsFor) ? yearlyCost(bill, price) : price;
}

export function judgeRenewal(bill: Bill, context: JudgeContext): Judgement[] {
  if (bill.status !== 'active' || bill.lead !== null || !bill.renewsItself) return [];
  const termEnd = runsOnAfterTerm(bill) ? null : unlessPassed(bill.termEnd, context.today);
  const renewsOn = termEnd ?? unlessPassed(bill.renewsOn, context.today);
  if (renewsOn === null) return [];
  if (isLongTerm(bill.interval) || countsAsYearly(bill))
    return runsOnAfterTerm(bill) && bill.termEnd ? [] : judgeLongTerm(bill, renewsOn, false, context);
  return [
    ...(termEnd ? judgeLongTerm(bill, termEnd, !isLongTerm(bill.term.renewsFor), context) : []),
    ...judgeRoutine(bill, context),
  ];
}

function judgeLongTerm(bill: Bill, renewsOn: CalendarDate, isContract: boolean, context: JudgeContext): Judgement[] {
  const { today, settings, rules, distrusted } = context;
  const lastDay = bill.cancelBy ?? renewsOn;
  if (daysBetween(today, lastDay) > WARNING_DAYS) return [];
  const actBy = unlessPassed(lastDay, today);
  // Past the last day there is nothing to decide, unless the renewal itself is news.
  const isNews = bill.origin !== 'hand' && bill.firstSeenOn > lastDay && !isStale(bill.firstSeenOn, today);
  if (actBy === null && !isNews) return [];

  const price = renewalPrice(bill);
  const { noticePeriod, interval } = bill;
  const timing = { subject: cycleOf(renewsOn, null), actBy };
  const isDisputed = bill.notices.at(-1)?.disputed === true;
  const needsNotice = actBy !== null && (noticePeriod !== null || isContract);
  const routine = !needsNotice && !distrusted;
  const rule = isDisputed ? undefined : keepRuleFor(rules, bill, comingPrice(bill), interval ?? 'P1Y', { routine });

  if (needsNotice) {
    const finding: Finding<LedgerFacts> = {
      facts: { kind: 'notice_deadline', renewsOn, price, noticePeriod },
      ...timing,
    };
    return [rule ? underRule(finding, rule) : escalated(finding)];
  }
  if (isContract) return [];
  if (!isDisputed && !isAboveAutoApprove(price, bill, settings)) {
    return [
      silent({ facts: { kind: 'renewal', renewsOn, price }, ...timing }, price ? 'under_auto_approve' : 'routine'),
    ];
  }
  const finding: Finding<LedgerFacts> = { facts: { kind: 'big_renewal', renewsOn, price }, ...timing };
  if (rule) return [underRule(finding, rule)];
  if (wasJustKept(bill, comingPrice(bill), lastDay)) return [silent(finding, 'just_kept')];
  return [
    !distrusted && !isDisputed && isLongTerm(interval) && isTrusted(bill)
      ? silent(finding, 'trusted')
      : escalated(finding),
  ];
}

/** Vendors announce a rise about a month ahead, and Keep on that card has answered for the renewal too. */
function wasJustKept({ instructions }: Bill, price: Money | null, lastDay: CalendarDate): boolean {
  return instructions.some(
    (instruction) =>
      instruction.kind === 'accept_price' &&
      instruction.price?.amountMinor === price?.amountMinor &&
      daysBetween(instruction.date, lastDay) <= KEPT_FOR_DAYS,
  );
}

function judgeRoutine(bill: Bill, { today, settings }: JudgeContext): Judgement[] {
  const renewsOn = unlessPassed(bill.nextDate, today);
  if (renewsOn === null || daysBetween(today, renewsOn) > ROUTINE_DAYS) return [];
  const price = comingPrice(bill);
  const finding: Finding<LedgerFacts> = {
    facts: { kind: 'renewal', renewsOn, price },
    subject: cycleOf(renewsOn, bill.interval),
    actBy: null,
  };
  return [silent(finding, price && !isAboveAutoApprove(price, bill, settings) ? 'under_auto_approve' : 'routine')];
}
