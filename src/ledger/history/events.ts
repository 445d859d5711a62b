import type { Writing } from '../ledger.js';

export type EventType =
  | 'bill.found'
  | 'bill.said'
  | 'bill.assigned'
  | 'bill.privacy'
  | 'bill.split'
  | 'bill.usage'
  | 'bill.trust'
  | 'finding.raised'
  | 'finding.silent'
  | 'finding.withdrawn'
  | 'decision.opened'
  | 'decision.routed'
  | 'decision.decided'
  | 'decision.postponed'
  | 'decision.nudged'
  | 'decision.closed'
  | 'proposal.answered'
  | 'action.planned'
  | 'action.edited'
  | 'action.sent'
  | 'action.drafted'
  | 'action.reply'
  | 'action.stopped'
  | 'action.done'
  | 'calendar.reminder'
  | 'saving.expected'
  | 'saving.verified'
  | 'saving.withdrawn'
  | 'rule.granted'
  | 'rule.revoked'
  | 'import.completed'
  | 'import.undone'
  | 'mail.suspect'
  | 'mailbox.changed'
  | 'account.changed'
  | 'ledger.restored'
  | 'key.rotated'
  | 'member.changed'
  | 'settings.changed'
  | 'token.changed';

export interface NewEvent {
  type: EventType;
  /** One sentence: what happened, and why. It names no bill but its own, since another may turn private. */
  summary: string;
  /** Who did it. Nobody, where the product acted by itself or under a rule. */
  memberId?: string | null;
  /** The event is seen by those who may see this bill. */
  billId?: string;
  ruleId?: string | null;
  privateTo?: string | null;
  facts?: object;
}

export async function recordEvent({ db, now, today }: Writing, { facts = {}, ...event }: NewEvent): Promise<void> {
  await db.event.createMany({ data: [{ ...event, at: now, date: today, facts: JSON.stringify(facts) }] });
}
