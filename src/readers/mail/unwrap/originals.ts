import { messageOf, Refusal } from '../../../values/refusal.js';
import type { Sender } from '../../formats/mime/headers.js';
import { parseMessage, type Message } from '../../formats/mime/message.js';
import { MAX_ATTACHED_MAILS, MAX_FORWARD_DEPTH, MAX_MAIL_BYTES, TOO_LARGE } from '../../limits.js';
import { envelopeOf } from '../envelope.js';
import type { Envelope } from '../mail.js';
import { isSpamTrashOrDraft, REPLY_SUBJECT } from './mail-programs.js';

/** A mail that holds no other: the one received, or one that was forwarded inside it as an attachment. */
export interface Original {
  message: Message;
  envelope: Envelope;
  /** What could not be read, in words. */
  problems: string[];
}

type Forwarded = Pick<Envelope, 'from' | 'replyTo' | 'subject' | 'sentAt'>;

export const TOO_MANY_FORWARDS = `The mail is forwarded more than ${MAX_FORWARD_DEPTH} times over. Import the original instead.`;

/** The forward's own ids stay, and its headers now prove nothing about the sender, though they can still disprove. */
export function forwardedEnvelope(outer: Envelope, original: Forwarded & Partial<Envelope>): Envelope {
  const { from, replyTo, subject, sentAt } = original;
  const failed = outer.authentication === 'fail' || original.authentication === 'fail';
  const forwardedBy: Sender = outer.forwardedBy ?? outer.from ?? { name: '', address: '' };
  return {
    ...outer,
    from,
    replyTo,
    to: original.to ?? null,
    subject,
    sentAt: sentAt ?? outer.sentAt,
    authentication: failed ? 'fail' : 'unknown',
    forwardedBy,
    couriers: { ...outer.couriers, forwarder: { address: forwardedBy.address, isProven: outer.isFromCredible } },
  };
}

/** What a mail and all those inside it have used. Each is parsed whole, so a forward counts its bytes again. */
interface Budget {
  mails: number;
  bytes: number;
}

function spend(budget: Budget, bytes: number): void {
  if (++budget.mails > MAX_ATTACHED_MAILS)
    throw new Refusal(`The mail has more than ${MAX_ATTACHED_MAILS} mails attached. Forward them in smaller groups.`);
  if ((budget.bytes += bytes) > MAX_MAIL_BYTES) throw new Refusal(TOO_LARGE);
}

async function unpack(original: Original, budget: Budget, depth: number): Promise<Original[]> {
  const { message, envelope, problems } = original;
  // A bounce or a reply attaches the mail that it answers.
  if (message.mails.length === 0 || envelope.automatic || REPLY_SUBJECT.test(envelope.subject)) return [original];
  if (isSpamTrashOrDraft(message.headers)) return [original];
  if (depth >= MAX_FORWARD_DEPTH) throw new Refusal(TOO_MANY_FORWARDS);

  const originals: Original[] = [];
  for (const { filename, bytes } of message.mails) {
    spend(budget, bytes.length);
    const attached = await parseMessage(bytes).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      problems.push(`The attached mail ${filename || 'without a name'} was not read. ${messageOf(error)}`);
    });
    if (!attached) continue;
    const inner = { message: attached, envelope: forwardedEnvelope(envelope, envelopeOf(attached.headers)), problems };
    originals.push(...(await unpack(inner, budget, depth + 1)));
  }
  return originals.length > 0 ? originals : [original];
}

export async function originalsIn(raw: Uint8Array, receiver?: string): Promise<[Original, ...Original[]]> {
  const message = await parseMessage(raw);
  const received = { message, envelope: envelopeOf(message.headers, receiver), problems: [] };
  const [first = received, ...rest] = await unpack(received, { mails: 0, bytes: 0 }, 0);
  return [first, ...rest];
}
