import { recordEvent } from '../ledger/history/events.js';
import type { Writing } from '../ledger/ledger.js';
import { recordInstruction, type Author } from '../ledger/evidence/instructions.js';
import type { BillSummary } from '../policy/bill-summary.js';
import { addDays, type CalendarDate } from '../values/dates.js';
import { moveAction, SEND_JOB, unfinishedActions, type Action } from './action.js';
import { closeCorrespondence } from './hand-over.js';
import { planMail, type Plan } from './plan.js';

/** Leaves time for the vendor to answer, for one follow-up, and for the owner to step in. */
const DAYS_AHEAD_OF_DEADLINE = 7;

export async function startCancellation(
  writing: Writing,
  bill: BillSummary,
  plan: Omit<Plan, 'request' | 'step'>,
): Promise<Action> {
  // Haggling over a bill that is being cancelled would send the vendor two minds.
  for (const other of await unfinishedActions(writing, bill.id)) {
    if (other.request === 'negotiate' || other.request === 'downgrade')
      await closeCorrespondence(writing, other, 'stopped');
  }
  const action = await planMail(writing, bill, { ...plan, request: 'cancel', step: 'opening' });
  if (bill.status !== 'cancelling' && bill.status !== 'cancelled')
    await recordInstruction(writing, bill.id, { kind: 'cancel_requested' }, plan);
  return action;
}

function dayToSend(actBy: CalendarDate | null, today: CalendarDate): CalendarDate | null {
  const day = actBy && addDays(actBy, -DAYS_AHEAD_OF_DEADLINE);
  return day && day > today ? day : null;
}

/** A cancellation that waits for its day follows a deadline that has moved earlier. */
export async function keepAheadOfDeadline(writing: Writing, action: Action, { cancelBy }: BillSummary): Promise<void> {
  if (action.state !== 'planned' || !action.notBefore || !cancelBy || cancelBy >= (action.details.actBy ?? '')) return;
  await moveAction(writing, action, { notBefore: dayToSend(cancelBy, writing.today), details: { actBy: cancelBy } });
  await writing.enqueue(SEND_JOB, action.id);
}

/** A rule's cancellation waits until the deadline is near, so that a trial is not cut short and the owner can stop it. */
export async function cancelByRule(
  writing: Writing,
  bill: BillSummary,
  ruleId: string | null,
  actBy: CalendarDate | null,
): Promise<void> {
  if ((await unfinishedActions(writing, bill.id)).some(({ request }) => request === 'cancel')) return;
  const notBefore = dayToSend(actBy, writing.today);
  await startCancellation(writing, bill, {
    memberId: null,
    ruleId,
    standsIn: false,
    recipient: bill.contact,
    decisionId: null,
    actBy,
    notBefore,
  });
}

export async function confirmCancellation(writing: Writing, action: Action, author: Author): Promise<void> {
  await closeCorrespondence(writing, action, 'done');
  await recordInstruction(writing, action.billId, { kind: 'cancel_confirmed' }, author);
}

function settleRuleFindings({ db }: Writing, billId: string, state: 'answered' | 'withdrawn'): Promise<unknown> {
  return db.finding.updateMany({ where: { billId, tier: 'cancel', state: 'silent' }, data: { state } });
}

/** Calls a correspondence off. A bill that was being cancelled runs on, and whatever a rule acted on is judged anew. */
export async function abandonCorrespondence(
  writing: Writing,
  action: Action,
  author: Author,
  why: string,
): Promise<void> {
  const { billId, request } = action;
  await closeCorrespondence(writing, action, 'stopped');
  await recordEvent(writing, {
    type: 'action.stopped',
    billId,
    ...author,
    summary: `Stopped the request to ${request}: ${why}.`,
  });
  if (request !== 'cancel') return;
  await settleRuleFindings(writing, billId, 'withdrawn');
  await recordInstruction(writing, billId, { kind: 'cancel_abandoned' }, author);
}

/** The same as the owner's answer, so that no rule plans it again. */
export async function overrule(writing: Writing, action: Action, memberId: string, why: string): Promise<void> {
  if (action.request === 'cancel') await settleRuleFindings(writing, action.billId, 'answered');
  await abandonCorrespondence(writing, action, { memberId }, why);
}

/** Whoever says that a bill stays also calls off its cancellation, however far that has come. */
export async function overruleCancellation(writing: Writing, billId: string, memberId: string): Promise<void> {
  const action = (await unfinishedActions(writing, billId)).findLast(({ request }) => request === 'cancel');
  if (action) await overrule(writing, action, memberId, 'the bill is kept');
}

/** Drops a request that has not left, and puts the question that it answered back to the bill's owner. */
export async function takeBack(writing: Writing, action: Action, author: Author, why: string): Promise<void> {
  await abandonCorrespondence(writing, action, author, why);
  const { decisionId } = action;
  if (decisionId) await writing.db.finding.updateMany({ where: { decisionId }, data: { state: 'withdrawn' } });
}
