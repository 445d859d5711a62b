import { unansweredCard } from '../cards/decisions/unanswered-card.js';
import { billById } from '../ledger/bills/bills.js';
import { workingMailbox } from '../ledger/evidence/mailboxes.js';
import { recordEvent } from '../ledger/history/events.js';
import type { Writing } from '../ledger/ledger.js';
import { tell } from '../outbox/messages.js';
import type { BillSummary } from '../policy/bill-summary.js';
import type { Bill } from '../bills/bill.js';
import { addDays, daysBetween } from '../values/dates.js';
import { dateInZone } from '../values/time-zones.js';
import { actionOf, correspondenceOf, moveAction, unfinishedActions, type Action } from './action.js';
import { keepAheadOfDeadline } from './cancel.js';
import { closeCorrespondence, handToOwner } from './hand-over.js';
import { intentOf, planMail } from './plan.js';

const DAYS_OF_SILENCE = 5;
/** The refund of a double charge may be booked against either of the two. */
const DAYS_BETWEEN_TWINS = 14;

function whySettled({ request, details }: Action, bill: Bill): string | null {
  if (request !== 'dispute')
    return bill.status === 'cancelled' && details.statusWhenPlanned !== 'cancelled' ? 'the bill is cancelled' : null;
  const { unrefunded } = details.charge ?? {};
  if (unrefunded) {
    const charges = bill.charges.filter(({ date }) => unrefunded.includes(date));
    const isRefunded = charges.length > 0 && charges.every((charge) => charge.refundedMinor >= charge.amountMinor);
    return isRefunded ? 'the charges are refunded' : null;
  }
  const since = addDays(details.charge?.on ?? bill.lastSeenOn, -DAYS_BETWEEN_TWINS);
  return bill.charges.some(({ date, amountMinor, refundedMinor }) => date >= since && refundedMinor >= amountMinor)
    ? 'the charge is refunded'
    : null;
}

/** A cancellation notice, a refund or an edit can settle, or hasten, what is being asked of the vendor. */
export async function settleByLedger(writing: Writing, bill: Bill): Promise<void> {
  for (const action of await unfinishedActions(writing, bill.id)) {
    await keepAheadOfDeadline(writing, action, bill);
    const why = whySettled(action, bill);
    if (!why || action.state === 'sending' || action.state === 'unknown') continue;
    await closeCorrespondence(writing, action, 'done');
    await recordEvent(writing, {
      type: 'action.done',
      billId: bill.id,
      summary: `Closed the request to ${action.request}: ${why}.`,
    });
  }
}

/** A bill that is `cancelling` is judged for no renewal, so with no cancellation under way it would renew unseen. */
export async function raiseUnattendedCancellation(writing: Writing, bill: Bill): Promise<void> {
  const { db, today } = writing;
  const { id: billId, cancelBy: actBy } = bill;
  if (bill.status !== 'cancelling' || !actBy || daysBetween(today, actBy) > DAYS_OF_SILENCE) return;
  if ((await unfinishedActions(writing, billId)).some(({ request }) => request === 'cancel')) return;
  // It may have been called off since this rebuild.
  const last = await db.instruction.findFirst({ where: { billId, undoneAt: null }, orderBy: { position: 'desc' } });
  if (last && !bill.instructions.some(({ id }) => id === last.id)) return;
  const nobody = { memberId: null, ruleId: null, standsIn: false, recipient: null, decisionId: null };
  await planMail(writing, bill, { ...nobody, request: 'cancel', step: 'opening', actBy, byHand: 'unconfirmed' });
}

async function chase(writing: Writing, bill: BillSummary, action: Action, silentDays: number): Promise<void> {
  const mailbox = await workingMailbox(writing.db, action.sourceId ?? '');
  // The answer may be lying in a mailbox that cannot be read just now.
  if (mailbox?.connection.failingSince && silentDays < 2 * DAYS_OF_SILENCE) return;
  const isFollowedUp = (await correspondenceOf(writing, action)).some(
    ({ step, details }) => step === 'follow_up' || details.ownerWroteOn,
  );
  if (isFollowedUp || !mailbox || mailbox.connection.failingSince) return handToOwner(writing, action, 'no_reply');
  await moveAction(writing, action, { state: 'done' });
  const { actBy, target, statusWhenPlanned } = action.details;
  const plan = {
    ...intentOf(action),
    step: 'follow_up' as const,
    decisionId: action.decisionId,
    actBy,
    target,
    after: action,
  };
  await planMail(writing, { ...bill, status: statusWhenPlanned }, plan);
}

/** A dispute that the owner made by hand stays open until the money is back or written off. */
export async function chaseRefunds(writing: Writing): Promise<void> {
  const disputes = await writing.db.action.findMany({ where: { state: 'manual', request: 'dispute' } });
  for (const action of disputes.map(actionOf)) {
    const { refundDueOn, reason } = action.details;
    if (refundDueOn && !reason && refundDueOn <= writing.today) await handToOwner(writing, action, 'not_refunded');
  }
}

/** Silence gets one follow-up, unless the owner has written it, and then goes to the owner. A near deadline gets a warning. */
export async function chaseSilentVendors(writing: Writing): Promise<void> {
  const { db, household, today } = writing;
  const sent = await db.action.findMany({ where: { state: 'sent' }, orderBy: { plannedAt: 'asc' } });
  for (const action of sent.map(actionOf)) {
    const bill = await billById(writing, 'system', action.billId);
    if (!bill || !action.sentAt) continue;
    const { actBy, ownerWroteOn } = action.details;
    const silentDays = daysBetween(ownerWroteOn ?? dateInZone(action.sentAt, household.timezone), today);
    if (silentDays > 0 && actBy && actBy >= today && daysBetween(today, actBy) <= 1) {
      const card = unansweredCard(bill, action.request, actBy, today);
      await tell(writing, {
        key: `unanswered:${action.openingId ?? action.id}`,
        to: bill.ownerId,
        alertsId: bill.ownerId,
        billId: bill.id,
        card,
      });
    }
    if (silentDays >= DAYS_OF_SILENCE) await chase(writing, bill, action, silentDays);
  }
}
