import type { Ledger, Writing } from '../ledger/ledger.js';
import { parseStored } from '../ledger/stored.js';
import { REDRAW_JOB } from '../outbox/messages.js';
import type { Rows } from '../platform/database/database.js';
import type { StepReason, VendorRequest } from '../policy/finding.js';
import type { Contact } from '../bills/bill.js';
import type { BillStatus } from '../bills/instructions.js';
import type { CalendarDate } from '../values/dates.js';
import type { Money } from '../values/money.js';

export const SEND_JOB = 'action.send';

/**
 * planned -> sending -> sent -> done. A send that ends without an answer is `unknown`, and never planned again.
 * `manual` waits for the owner, and `stopped` was called off.
 */
export type ActionState = 'planned' | 'sending' | 'unknown' | 'sent' | 'manual' | 'done' | 'stopped';

export const UNFINISHED: ActionState[] = ['planned', 'sending', 'unknown', 'sent', 'manual'];

export interface ActionDetails {
  /** A cancellation changes the bill's status, and a rule must still be judged by what it was. */
  statusWhenPlanned: BillStatus;
  trust: Contact['trust'] | null;
  standsIn: boolean;
  /** The last day on which the request can still be settled. */
  actBy: CalendarDate | null;
  target: Money | null;
  /** For a dispute: the charge that it is about, or the days of several that must all come back. */
  charge?: { on: CalendarDate; price: Money | null; unrefunded?: readonly CalendarDate[] };
  /** The owner has disputed it by hand, and is asked again on this day. */
  refundDueOn?: CalendarDate;
  /** Set once the text is final. */
  writtenBy?: 'member' | 'model' | 'template';
  /** The Message-ID of the vendor's last reply. */
  lastReplyId?: string | null;
  /** The day on which the owner last wrote in its thread by hand. */
  ownerWroteOn?: CalendarDate;
  reason?: StepReason;
}

/** One mail to a vendor. The opening mail and those that follow it in its thread make up a correspondence. */
export interface Action extends Omit<Rows.Action, 'request' | 'step' | 'state' | 'details'> {
  request: VendorRequest;
  step: 'opening' | 'follow_up' | 'counter' | 'accept';
  state: ActionState;
  details: ActionDetails;
}

export function actionOf(row: Rows.Action): Action {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- only this folder writes these columns
  return { ...row, details: parseStored<ActionDetails>(row.details) } as Action;
}

export async function actionById({ db }: Ledger, id: string): Promise<Action | null> {
  const row = await db.action.findUnique({ where: { id } });
  return row && actionOf(row);
}

/** Oldest first. */
export async function correspondenceOf({ db }: Ledger, { id, openingId }: Action): Promise<Action[]> {
  const first = openingId ?? id;
  const rows = await db.action.findMany({
    where: { OR: [{ id: first }, { openingId: first }], NOT: RECALLED },
    orderBy: { plannedAt: 'asc' },
  });
  return rows.map(actionOf);
}

/** A follow-up that was overtaken before it left, and so is no part of its correspondence. */
export const RECALLED = { step: 'follow_up', state: 'stopped', claimedAt: null } as const;

export async function unfinishedActions({ db }: Ledger, billId: string): Promise<Action[]> {
  return (
    await db.action.findMany({ where: { billId, state: { in: UNFINISHED } }, orderBy: { plannedAt: 'asc' } })
  ).map(actionOf);
}

type Change = Partial<
  Pick<
    Action,
    | 'state'
    | 'sourceId'
    | 'subject'
    | 'body'
    | 'notBefore'
    | 'claimedAt'
    | 'lookups'
    | 'sentAt'
    | 'externalId'
    | 'threadId'
  >
> & {
  details?: Partial<ActionDetails>;
};

/** One conditional update: false, and no change, if the action has left the state in which it was read. */
export async function moveAction(writing: Writing, action: Action, { details, ...change }: Change): Promise<boolean> {
  const { count } = await writing.db.action.updateMany({
    where: { id: action.id, state: action.state },
    data: { ...change, ...(details ? { details: JSON.stringify({ ...action.details, ...details }) } : {}) },
  });
  if (count > 0 && action.decisionId) await writing.enqueue(REDRAW_JOB, action.decisionId);
  return count > 0;
}
