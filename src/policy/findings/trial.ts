import type { Bill } from '../../bills/bill.js';
import { isTrial } from '../../bills/notice-facts.js';
import { daysBetween, type CalendarDate } from '../../values/dates.js';
import { comingPrice } from '../coming-price.js';
import type { JudgeContext } from '../context.js';
import type { Finding, Judgement, LedgerFacts } from '../finding.js';
import { isVital } from '../risk.js';
import { cancelRuleFor, keepRuleFor } from '../rules.js';
import { escalated, underRule } from '../tiers.js';
import { isStale, unlessPassed } from '../timing.js';

/** Mails whose end dates are this close are about one trial. */
const SAME_TRIAL_DAYS = 3;

export function judgeTrial(bill: Bill, { today, rules }: JudgeContext): Judgement[] {
  if (bill.status !== 'trial' || !bill.renewsItself) return [];
  const convertsOn = bill.nextDate;
  if (convertsOn === null ? isStale(bill.lastSeenOn, today) : convertsOn < today) return [];

  const mails = bill.notices.filter((notice) => isTrial(notice) && agree(notice.nextDate, convertsOn));
  const since = mails[0]?.date ?? bill.firstSeenOn;
  if (bill.instructions.some(({ kind, date }) => kind === 'accept_price' && date >= since)) return [];

  const finding: Finding<LedgerFacts> = {
    facts: { kind: 'trial_converting', convertsOn },
    subject: mails.find(({ nextDate }) => nextDate !== null)?.nextDate ?? convertsOn ?? 'undated',
    actBy: unlessPassed(bill.cancelBy, today) ?? convertsOn,
  };
  const wasStopped = bill.instructions.some(({ kind, date }) => kind === 'cancel_abandoned' && date >= since);
  if (wasStopped || mails.at(-1)?.disputed) return [escalated(finding)];
  const keepRule = keepRuleFor(rules, bill, comingPrice(bill), bill.interval);
  const cancelRule = isVital(bill) ? undefined : cancelRuleFor(rules, bill);
  const rule = cancelRule ?? (keepRule?.scope.kind === 'trials' ? keepRule : undefined);
  return [rule ? underRule(finding, rule) : escalated(finding)];
}

function agree(a: CalendarDate | null, b: CalendarDate | null): boolean {
  return a === null || b === null || Math.abs(daysBetween(a, b)) <= SAME_TRIAL_DAYS;
}
