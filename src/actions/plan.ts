import { pricesOf } from '../ledger/bills/bill-history.js';
import { mailboxForBill } from '../ledger/evidence/mailboxes.js';
import { vendorAddresses } from '../ledger/evidence/vendor-addresses.js';
import { recordEvent } from '../ledger/history/events.js';
import type { Ledger, Writing } from '../ledger/ledger.js';
import { memberById } from '../ledger/members/members.js';
import { newId } from '../platform/ids.js';
import type { BillSummary } from '../policy/bill-summary.js';
import type { StepReason } from '../policy/finding.js';
import type { Verdict } from '../policy/gate.js';
import { formatDate, type CalendarDate } from '../values/dates.js';
import type { Money } from '../values/money.js';
import { Refusal } from '../values/refusal.js';
import { dateInZone } from '../values/time-zones.js';
import { actionOf, SEND_JOB, type Action, type ActionDetails } from './action.js';
import { askGate, type Intent } from './ask-gate.js';
import { askOwner } from './hand-over.js';
import { composeLetter, type Letter, type LetterRequest } from './letters/compose-letter.js';

export type LetterTopic = Pick<LetterRequest, 'purpose' | 'target' | 'charge' | 'earlier'>;

/** From a template, and signed by the person whom the vendor knows. */
export async function writeLetter(ledger: Ledger, bill: BillSummary, topic: LetterTopic): Promise<Letter> {
  const mailbox = await mailboxForBill(ledger, bill);
  const member = await memberById(ledger, mailbox?.source.ownerId ?? bill.ownerId);
  const address = (await vendorAddresses(ledger, bill)).account ?? mailbox?.source.key ?? member.email;
  const name = member.isPlaceholder ? (address ?? '') : member.name;
  const prices = await pricesOf(ledger, 'system', bill.id);
  return composeLetter({ ...topic, bill, prices, writer: { name, address }, today: ledger.today });
}

export interface Plan extends Intent {
  decisionId: string | null;
  actBy: CalendarDate | null;
  target?: Money | null;
  charge?: LetterTopic['charge'];
  /** The member's own words, in place of the template's. */
  wording?: Partial<Letter>;
  notBefore?: CalendarDate | null;
  /** No mail is meant: the step goes straight to the owner, for this reason. */
  byHand?: StepReason;
  /** The mail that this one follows in its thread. */
  after?: Action;
}

/** Why no mail can do it, if none can. */
function obstacleTo({ byHand }: Plan, verdict: Verdict): { reason: StepReason; quote: string | null } | null {
  if (byHand) return { reason: byHand, quote: null };
  if (verdict.verdict === 'manual') return { reason: verdict.reason, quote: null };
  return verdict.verdict === 'refuse' ? { reason: 'send_refused', quote: verdict.why } : null;
}

/** Stores one mail to a vendor if the gate allows it, or hands the step to the owner if no mail can do it. */
export async function planMail(writing: Writing, bill: BillSummary, plan: Plan): Promise<Action> {
  const { request, step, memberId, ruleId, recipient, after, wording, charge, target = null, notBefore = null } = plan;
  const { verdict, mailbox } = await askGate(writing, bill, plan);
  // Somebody is there to hear a refusal only when they have just asked.
  if (verdict.verdict === 'refuse' && memberId !== null && step !== 'follow_up') throw new Refusal(verdict.why);

  const earlier =
    after?.subject && after.sentAt
      ? { subject: after.subject, sentOn: dateInZone(after.sentAt, writing.household.timezone) }
      : undefined;
  const letter = await writeLetter({ ...writing, today: notBefore ?? writing.today }, bill, {
    purpose: step === 'opening' ? request : step,
    target,
    charge,
    earlier,
  });
  const obstacle = obstacleTo(plan, verdict);
  const details: ActionDetails = {
    statusWhenPlanned: bill.status,
    trust: recipient?.trust ?? null,
    standsIn: plan.standsIn,
    actBy: plan.actBy,
    target,
    charge: charge ? { on: charge.on, price: charge.price, unrefunded: charge.unrefunded } : after?.details.charge,
    writtenBy: wording?.body ? 'member' : undefined,
    lastReplyId: after?.details.lastReplyId,
    reason: obstacle?.reason,
  };
  const row = await writing.db.action.create({
    data: {
      id: newId(),
      billId: bill.id,
      decisionId: plan.decisionId,
      request,
      step,
      openingId: after ? (after.openingId ?? after.id) : null,
      state: obstacle ? 'manual' : 'planned',
      memberId,
      ruleId,
      sourceId: mailbox?.sourceId,
      recipient: recipient?.address,
      // Mail providers keep a thread together only under one subject.
      subject: after?.subject ?? wording?.subject ?? letter.subject,
      body: wording?.body ?? letter.body,
      threadId: after?.sourceId === mailbox?.sourceId ? after?.threadId : null,
      details: JSON.stringify(details),
      notBefore,
      plannedAt: writing.now,
    },
  });
  const action = actionOf(row);
  const what = step === 'opening' ? `to ${request}` : `the ${step.replace('_', '-')} mail`;
  await recordEvent(writing, {
    type: 'action.planned',
    billId: bill.id,
    memberId,
    ruleId,
    summary: `Planned ${what}${notBefore ? `, for ${formatDate(notBefore)}` : ''}.`,
    facts: { actionId: action.id, request, step, recipient, verdict },
  });
  if (obstacle) await askOwner(writing, action, obstacle.reason, obstacle.quote);
  else await writing.enqueue(SEND_JOB, action.id);
  return action;
}

/** The authority and address of an earlier mail, for the one that follows it. */
export function intentOf({ request, step, memberId, ruleId, recipient, details }: Action): Intent {
  const contact = recipient && details.trust ? { address: recipient, trust: details.trust } : null;
  return { request, step, memberId, ruleId, standsIn: details.standsIn, recipient: contact };
}
