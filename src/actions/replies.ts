import { billById } from '../ledger/bills/bills.js';
import { recordEvent } from '../ledger/history/events.js';
import type { Writing } from '../ledger/ledger.js';
import { comingPrice } from '../policy/coming-price.js';
import type { Envelope } from '../readers/mail/mail.js';
import { readReply } from '../readers/mail/replies/read-reply.js';
import { dateInZone } from '../values/time-zones.js';
import { correspondenceOf, moveAction, type Action } from './action.js';
import { confirmCancellation } from './cancel.js';
import { settleByReply } from './dispute.js';
import { handToOwner } from './hand-over.js';
import { raiseOffer } from './negotiate.js';
import { comesFromVendor, recallFollowUp, type Answered } from './threads.js';

export interface IncomingReply {
  externalId: string;
  envelope: Envelope;
  text: string;
}

/** What closes a correspondence must be from the vendor, and plainly belong to it. */
function isConclusive({ action, inThread, isAmbiguous }: Answered, envelope: Envelope): boolean {
  return comesFromVendor(action, envelope) && !isAmbiguous && (inThread || envelope.authentication === 'pass');
}

/** A reply can close a cancellation or put a question to the owner. It can do nothing else, and is never answered by itself. */
export async function takeReply(
  writing: Writing,
  answered: Answered,
  { externalId, envelope, text }: IncomingReply,
): Promise<void> {
  const bill = await billById(writing, 'system', answered.action.billId);
  if (!bill || envelope.authentication === 'fail') return;
  const reply = readReply(text, {
    currency: bill.currency,
    currentAmountMinor: comingPrice(bill)?.amountMinor ?? null,
  });
  const kind = envelope.automatic === 'bounce' ? 'bounced' : reply.kind;
  await recordEvent(writing, {
    type: 'action.reply',
    billId: bill.id,
    summary: `A reply came from ${envelope.from?.address ?? 'an unknown sender'}, read as "${kind.replace('_', ' ')}".`,
    facts: { actionId: answered.action.id, kind, automatic: envelope.automatic },
  });
  const conclusive = kind !== 'bounced' && isConclusive(answered, envelope);
  if (conclusive && (await settleByReply(writing, answered.action, text))) return;
  if (
    kind === 'acknowledged' ||
    (envelope.automatic === 'auto_reply' && kind !== 'use_website' && kind !== 'confirmed')
  )
    return;

  const awaited = await recallFollowUp(writing, answered.action);
  const details = { lastReplyId: envelope.messageId };
  if (!(await moveAction(writing, awaited, { details }))) return;
  const action = { ...awaited, details: { ...awaited.details, ...details } };
  if (kind === 'bounced') await handToOwner(writing, action, 'bounced');
  else if (kind === 'use_website') await handToOwner(writing, action, 'use_website', reply.quote);
  else if (!comesFromVendor(action, envelope)) await handToOwner(writing, action, 'unclear_reply', reply.quote);
  else if (kind === 'confirmed' && action.request === 'cancel' && conclusive)
    await confirmCancellation(writing, action, { memberId: null });
  else if (kind === 'offer' && action.request !== 'dispute')
    await raiseOffer(writing, action, { id: externalId, ...reply });
  else await handToOwner(writing, action, 'unclear_reply', reply.quote);
}

/** What the owner writes in the thread by hand takes the place of the follow-up, and the vendor's time starts anew. */
export async function takeOwnersMail(writing: Writing, awaited: Action, writtenAt: Date): Promise<void> {
  const correspondence = await correspondenceOf(writing, awaited);
  // A rescan also finds what they wrote before.
  if (correspondence.some(({ claimedAt }) => claimedAt !== null && claimedAt > writtenAt)) return;
  const ownerWroteOn = dateInZone(writtenAt, writing.household.timezone);
  if ((awaited.details.ownerWroteOn ?? '') >= ownerWroteOn) return;
  await moveAction(writing, await recallFollowUp(writing, awaited), { details: { ownerWroteOn } });
  await recordEvent(writing, {
    type: 'action.reply',
    billId: awaited.billId,
    summary: 'A mail was written in the thread by hand, so I send no follow-up.',
    facts: { actionId: awaited.id, kind: 'by_hand' },
  });
}
