import type { Ledger, Writing } from '../ledger/ledger.js';
import type { Envelope } from '../readers/mail/mail.js';
import type { Provenance } from '../bills/evidence.js';
import { standingOf } from '../bills/senders/standing.js';
import { senderOf } from '../values/addresses.js';
import { actionOf, correspondenceOf, moveAction, type Action } from './action.js';

/** The mail of ours that an incoming one answers. */
export interface Answered {
  action: Action;
  /** It is in the thread, which only a recipient can join. Otherwise it has the subject, which anybody can guess. */
  inThread: boolean;
  /** It could as well answer another mail with that subject. */
  isAmbiguous: boolean;
}

/** The mails from this mailbox whose answer is still of interest, newest first. A follow-up counts before it has left. */
export async function awaitingAnswer({ db }: Ledger, sourceId: string): Promise<Action[]> {
  const rows = await db.action.findMany({
    where: {
      sourceId,
      OR: [
        { state: { in: ['sent', 'manual'] }, claimedAt: { not: null } },
        { state: { in: ['planned', 'manual'] }, step: 'follow_up' },
      ],
    },
    orderBy: { plannedAt: 'desc' },
  });
  return rows.map(actionOf);
}

export function comesFromVendor({ recipient }: Action, { from }: Envelope): boolean {
  return recipient !== null && from !== null && senderOf(from.address) === senderOf(recipient);
}

/** Outside the thread, a reply must stand as well as the address that it answers for. */
function isKnownSender({ recipient, details }: Action, { from, authentication, couriers }: Envelope): boolean {
  const mail: Provenance = {
    sender: from?.address ?? null,
    authentication: authentication === 'pass' ? 'pass' : 'unknown',
    courier: (couriers.forwarder ?? couriers.group)?.address ?? null,
    isVouched: false,
  };
  const senders = [{ id: senderOf(recipient ?? ''), isProven: details.trust === 'authenticated' }];
  return standingOf(mail, { names: [], senders }) === 'known';
}

/** Ticket systems often answer in a thread of their own, but repeat the subject. */
export function answeredAction(awaiting: readonly Action[], threadId: string, envelope: Envelope): Answered | null {
  const threaded = awaiting.find((action) => action.threadId === threadId);
  if (threaded) return { action: threaded, inThread: true, isAmbiguous: false };
  const [action, another] = awaiting.filter(
    (each) => each.subject && envelope.subject.includes(each.subject) && isKnownSender(each, envelope),
  );
  return action ? { action, inThread: false, isAmbiguous: another !== undefined } : null;
}

/** News in the thread overtakes a follow-up that has yet to leave. Returns the mail that awaits an answer now. */
export async function recallFollowUp(writing: Writing, action: Action): Promise<Action> {
  if (action.state !== 'planned') return action;
  const earlier = (await correspondenceOf(writing, action)).findLast(({ sentAt }) => sentAt !== null);
  if (!earlier) return action;
  await moveAction(writing, action, { state: 'stopped' });
  await moveAction(writing, earlier, { state: 'sent' });
  return { ...earlier, state: 'sent' };
}
