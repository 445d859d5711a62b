import { recordEvent } from '../ledger/history/events.js';
import type { Writing } from '../ledger/ledger.js';
import { findAmounts } from '../readers/language/amounts.js';
import { findRefund } from '../readers/mail/replies/read-reply.js';
import { addDays } from '../values/dates.js';
import { moveAction, type Action } from './action.js';
import { closeCorrespondence } from './hand-over.js';

const DAYS_FOR_A_REFUND = 30;

/** After the owner has disputed a charge by hand. False where no money is known to have left, or they say it is back. */
export async function awaitRefund(writing: Writing, action: Action): Promise<boolean> {
  const { billId, request, details } = action;
  if (request !== 'dispute' || !details.charge || details.reason === 'not_refunded') return false;
  if ((await writing.db.charge.count({ where: { billId, date: details.charge.on } })) === 0) return false;
  const refundDueOn = addDays(writing.today, DAYS_FOR_A_REFUND);
  return moveAction(writing, action, { state: 'manual', details: { reason: undefined, refundDueOn } });
}

/** Closes a dispute if the vendor's reply says that the charge is paid back. Part of it is for the owner to judge. */
export async function settleByReply(writing: Writing, action: Action, text: string): Promise<boolean> {
  const sentence = findRefund(text);
  if (action.request !== 'dispute' || sentence === null) return false;
  const disputed = action.details.charge?.price?.amountMinor ?? 0;
  const amounts = findAmounts(sentence);
  if (amounts.length > 0 && amounts.every(({ amountMinor }) => amountMinor < disputed)) return false;
  await closeCorrespondence(writing, action, 'done');
  await recordEvent(writing, {
    type: 'action.done',
    billId: action.billId,
    summary: 'Closed the dispute: the vendor says it has refunded the charge.',
  });
  return true;
}
