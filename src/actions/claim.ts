import { billById } from '../ledger/bills/bills.js';
import type { ConnectedMailbox } from '../ledger/evidence/mailboxes.js';
import { mayHaveLeftBeforeRestore } from '../ledger/history/restores.js';
import type { Ledger, Writing } from '../ledger/ledger.js';
import { memberById } from '../ledger/members/members.js';
import type { OutgoingMail } from '../ports/mailbox.js';
import { actionById, moveAction, type Action } from './action.js';
import { askGate } from './ask-gate.js';
import { closeCorrespondence, handToOwner } from './hand-over.js';
import { intentOf, writeLetter } from './plan.js';

export interface ClaimedMail {
  action: Action;
  mailbox: ConnectedMailbox;
  mail: OutgoingMail;
  draftOnly: boolean;
}

export async function outgoingMail(
  ledger: Ledger,
  action: Action,
  { source }: ConnectedMailbox,
): Promise<OutgoingMail> {
  const sender = await memberById(ledger, source.ownerId);
  return {
    actionId: action.id,
    from: { name: sender.isPlaceholder ? '' : sender.name, address: source.key },
    to: action.recipient ?? '',
    subject: action.subject ?? '',
    text: action.body ?? '',
    replyTo: action.threadId ? { threadId: action.threadId, messageId: action.details.lastReplyId ?? null } : undefined,
  };
}

/** Passes the gate once more and, if the mail may leave, marks it as leaving. Only one caller ever gets the claim. */
export async function claimMail(writing: Writing, id: string): Promise<ClaimedMail | null> {
  const action = await actionById(writing, id);
  if (action?.state !== 'planned') return null;
  const bill = await billById(writing, 'system', action.billId);
  const { statusWhenPlanned } = action.details;
  if (!bill || (action.request !== 'dispute' && bill.status === 'cancelled' && statusWhenPlanned !== 'cancelled')) {
    await closeCorrespondence(writing, action, 'stopped');
    return null;
  }
  const { verdict, mailbox } = await askGate(writing, { ...bill, status: statusWhenPlanned }, intentOf(action));
  if (verdict.verdict === 'manual') await handToOwner(writing, action, verdict.reason);
  const isLastDay = action.details.actBy !== null && action.details.actBy <= writing.today;
  if (verdict.verdict === 'wait' && isLastDay)
    await handToOwner(writing, action, 'send_refused', 'The daily cap on mail to vendors is reached.');
  if (verdict.verdict === 'refuse') await handToOwner(writing, action, 'send_refused', verdict.why);
  if (verdict.verdict !== 'run' && verdict.verdict !== 'draft') return null;
  if (!mailbox) {
    await handToOwner(writing, action, 'no_mailbox');
    return null;
  }
  const { sourceId } = mailbox;
  // A cancellation names the day on which it is given, and that may not be the day that it was planned for.
  const isDated = action.request === 'cancel' && action.step === 'opening' && !action.details.writtenBy;
  const { body } = isDated
    ? await writeLetter(writing, { ...bill, status: statusWhenPlanned }, { purpose: 'cancel' })
    : action;
  const here = { ...action, body, sourceId, threadId: sourceId === action.sourceId ? action.threadId : null };
  const mail = await outgoingMail(writing, here, mailbox);
  // A draft made twice harms nobody, so it needs no claim.
  if (verdict.verdict === 'draft') return { action, mailbox, mail, draftOnly: true };
  if (await mayHaveLeftBeforeRestore(writing, action)) {
    await handToOwner(writing, action, 'outcome_unknown');
    return null;
  }
  const claimed = await moveAction(writing, action, {
    state: 'sending',
    body,
    sourceId,
    threadId: here.threadId,
    claimedAt: writing.now,
  });
  return claimed ? { action: { ...here, state: 'sending' }, mailbox, mail, draftOnly: false } : null;
}
