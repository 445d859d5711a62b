import { actionOf } from '../actions/action.js';
import { abandonCorrespondence } from '../actions/cancel.js';
import { handToOwner } from '../actions/hand-over.js';
import { billName, listBills } from '../ledger/bills/bills.js';
import { recordEvent } from '../ledger/history/events.js';
import type { Ledger, Writing } from '../ledger/ledger.js';
import type { Member } from '../ledger/members/members.js';
import { standingRules } from '../ledger/history/rules.js';
import { markAllBillsStale } from '../ledger/evidence/stale-vendors.js';
import { newId } from '../platform/ids.js';
import type { Choice } from '../policy/finding.js';
import type { Rule, RuleDraft } from '../policy/rule.js';
import { draftRule, ruleSentence } from '../policy/rules.js';
import { Refusal } from '../values/refusal.js';
import type { Decision } from '../review/card/decision.js';

/** Two rules with the same key say the same of the same bills, but for their ceilings. */
export function ruleKey({ makerId, effect, scope, reach }: RuleDraft): string {
  const target =
    scope.kind === 'vendor'
      ? (scope.billId ?? scope.vendorKey)
      : scope.kind === 'category'
        ? scope.category.toLowerCase()
        : '';
  return [makerId, reach, effect, scope.kind, target].join(':');
}

/** The rule that "Always" would grant. Where its maker has several bills at the vendor, it speaks for this one alone. */
export async function ruleFor(
  ledger: Ledger,
  { bill, findings }: Decision,
  member: Member,
  choice: Choice,
): Promise<RuleDraft> {
  if (member.id !== bill.ownerId) throw new Refusal("A rule covers its maker's own bills, and this one is not yours.");
  const rule = draftRule(bill, findings, choice, member, ledger.today);
  if ('refused' in rule) throw new Refusal(rule.refused);
  if (rule.scope.kind !== 'vendor') return rule;
  // Others see the rule for a shared bill, so no private one may shape it.
  const atVendor = await listBills(ledger, bill.isPrivate ? member : 'channel', {
    where: { ownerId: member.id, keys: { some: { key: bill.vendorKey } } },
  });
  const hasSibling = atVendor.some(({ id, vendorKey }) => id !== bill.id && vendorKey === bill.vendorKey);
  const vendor = bill.plan ? billName(bill) : `this ${bill.vendor} bill`;
  return hasSibling ? { ...rule, scope: { ...rule.scope, vendor, billId: bill.id } } : rule;
}

/** It also stops what the rule had planned. A mail that has left cannot be called back. */
export async function revokeRule(writing: Writing, rule: Rule, memberId: string | null): Promise<void> {
  const { db, now } = writing;
  await db.rule.update({ where: { id: rule.id }, data: { revokedAt: now } });
  const summary = `Revoked the rule: ${ruleSentence(rule)}.`;
  await recordEvent(writing, { type: 'rule.revoked', memberId, ruleId: rule.id, privateTo: rule.makerId, summary });
  const unsent = await db.action.findMany({
    where: { ruleId: rule.id, state: { in: ['planned', 'manual'] }, claimedAt: null },
  });
  for (const action of unsent.map(actionOf)) {
    if (action.step === 'opening') await abandonCorrespondence(writing, action, { memberId }, 'its rule was revoked');
    else if (action.state === 'planned') await handToOwner(writing, action, 'no_reply');
  }
  await markAllBillsStale(writing);
}

/** A new ceiling replaces the old one, and the same rule twice is one rule. */
export async function grantRule(writing: Writing, draft: RuleDraft): Promise<Rule> {
  const earlier = (await standingRules(writing)).find((rule) => ruleKey(rule) === ruleKey(draft));
  if (earlier && ruleSentence(earlier) === ruleSentence(draft)) return earlier;
  if (earlier) await revokeRule(writing, earlier, draft.makerId);
  const { makerId } = draft;
  const id = newId();
  await writing.db.rule.create({ data: { id, makerId, terms: JSON.stringify(draft), madeAt: writing.now } });
  await recordEvent(writing, {
    type: 'rule.granted',
    memberId: makerId,
    ruleId: id,
    privateTo: makerId,
    summary: `Granted the rule: ${ruleSentence(draft)}.`,
  });
  await markAllBillsStale(writing);
  return { ...draft, id };
}
