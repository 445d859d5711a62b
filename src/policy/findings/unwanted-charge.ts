import type { Bill } from '../../bills/bill.js';
import type { JudgeContext } from '../context.js';
import type { Finding, Judgement, LedgerFacts } from '../finding.js';
import { isVital } from '../risk.js';
import { cancelRuleFor } from '../rules.js';
import { escalated, underRule } from '../tiers.js';
import { cycleOf, isStale, unlessPassed } from '../timing.js';

/** A vendor that a rule says to cancel has billed again. */
export function judgeUnwantedCharge(bill: Bill, { today, rules }: JudgeContext): Judgement[] {
  const charge = bill.charges.at(-1);
  if (bill.status !== 'active' || !charge || isStale(charge.date, today)) return [];
  const rule = cancelRuleFor(rules, bill);
  if (!rule || charge.date < rule.madeOn) return [];
  const isOverruled = bill.instructions.some(
    ({ kind, date }) => (kind === 'accept_price' || kind === 'cancel_abandoned') && date >= charge.date,
  );
  if (isOverruled) return [];

  const finding: Finding<LedgerFacts> = {
    facts: {
      kind: 'renewal',
      renewsOn: charge.date,
      price: { amountMinor: charge.amountMinor, currency: charge.currency },
    },
    subject: `charged ${cycleOf(charge.date, bill.interval)}`,
    actBy: unlessPassed(bill.cancelBy, today),
  };
  const isDisputed = bill.notices.some(({ id, disputed }) => id === charge.noticeId && disputed);
  return [isVital(bill) || isDisputed ? escalated(finding) : underRule(finding, rule)];
}
