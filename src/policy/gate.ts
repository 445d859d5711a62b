import type { Contact } from '../bills/bill.js';
import { mightReachAPerson } from '../values/addresses.js';
import type { BillSummary } from './bill-summary.js';
import { comingPrice } from './coming-price.js';
import { riskOf, type ActionKind } from './risk.js';
import type { Rule } from './rule.js';
import { isUnderCeiling, ruleCovers } from './rules.js';

export { riskOf };

interface MemberAuthority {
  id: string;
  /** A deputy or an admin who may decide this shared bill. */
  standsIn: boolean;
}

export interface GateRequest {
  kind: ActionKind;
  bill: BillSummary;
  /** A null rule has since been revoked. */
  authority: { member: MemberAuthority } | { rule: Rule | null };
  mode: 'act' | 'advise';
  recipient: Contact | null;
  hasMailbox: boolean;
  sentToday: number;
  dailyCap: number;
}

export type Verdict =
  | { verdict: 'run' }
  | { verdict: 'draft' }
  | { verdict: 'manual'; reason: 'no_address' | 'no_mailbox' | 'by_post' | 'confirm_address' }
  | { verdict: 'wait'; why: string }
  | { verdict: 'refuse'; why: string };

/** Asked when an action is planned, and again just before it runs. */
export function gate(request: GateRequest): Verdict {
  const { kind, bill, authority } = request;
  const why =
    'member' in authority ? objectToMember(authority.member, kind, bill) : objectToRule(authority.rule, kind, bill);
  if (why !== null) return { verdict: 'refuse', why };
  const risk = riskOf(kind, bill);
  return risk === 'silent' || risk === 'notify' ? { verdict: 'run' } : gateMail(request);
}

function objectToMember(member: MemberAuthority, kind: ActionKind, bill: BillSummary): string | null {
  if (member.id === bill.ownerId) return null;
  if (!member.standsIn || bill.isPrivate) return "Only the bill's owner can decide this.";
  return riskOf(kind, bill) === 'never_auto'
    ? "This needs the word of the bill's owner. Ask them, or reassign the bill first."
    : null;
}

function objectToRule(rule: Rule | null, kind: ActionKind, bill: BillSummary): string | null {
  if (rule === null) return 'The rule that planned this has been revoked.';
  const risk = riskOf(kind, bill);
  if (risk === 'never_auto') return "No rule can do this: it needs the word of the bill's owner.";
  // A trial shows as `cancelling` once its cancellation is planned, and the rule that planned it still covers it.
  const asPlanned: BillSummary =
    rule.effect === 'cancel' && bill.status === 'cancelling' ? { ...bill, status: 'trial' } : bill;
  if (!ruleCovers(rule, asPlanned)) return 'The rule does not cover this bill.';
  if (risk === 'notify') return null;
  if (kind !== rule.effect) return `The rule allows only to ${rule.effect}.`;
  if (kind === 'keep') {
    return isUnderCeiling(rule, comingPrice(bill), bill.interval)
      ? null
      : "The price is not within the rule's ceiling.";
  }
  return bill.status === 'cancelled' || bill.status === 'ended' ? 'The bill has already stopped.' : null;
}

function gateMail({ kind, bill, authority, mode, recipient, hasMailbox, sentToday, dailyCap }: GateRequest): Verdict {
  if (kind === 'cancel' && bill.term.noticeBy === 'post') return { verdict: 'manual', reason: 'by_post' };
  if (recipient === null || !mightReachAPerson(recipient.address)) return { verdict: 'manual', reason: 'no_address' };
  if (!hasMailbox) return { verdict: 'manual', reason: 'no_mailbox' };
  if (mode !== 'act') return { verdict: 'draft' };
  if (recipient.trust === 'unconfirmed' || ('rule' in authority && !bill.verified)) {
    return { verdict: 'manual', reason: 'confirm_address' };
  }
  if (sentToday >= dailyCap) {
    return {
      verdict: 'wait',
      why: `The daily cap on mail to vendors (${dailyCap}) is reached. It waits for tomorrow.`,
    };
  }
  return { verdict: 'run' };
}
