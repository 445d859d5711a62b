import { messageOf, Refusal } from '../../../values/refusal.js';
import type { Sender } from '../../formats/mime/headers.js';
import { parseMessage, type Message } from '../../formats/mime/message.js';
import { bytesOf, type PartBudget } from '../../formats/mime/parts.js';
import { MAX_ATTACHED_MAILS, MAX_FORWARD_DEPTH } from '../../limits.js';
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

function unpack(original: Original, budget: PartBudget, depth: number): Original[] {
  const { message, envelope, problems } = original;
  // A bounce or a reply attaches the mail that it answers.
  if (message.mails.length === 0 || envelope.automatic || REPLY_SUBJECT.test(envelope.subject)) return [original];
  if (isSpamTrashOrDraft(message.headers)) return [original];
  if (depth >= MAX_FORWARD_DEPTH) throw new Refusal(TOO_MANY_FORWARDS);

  const inner = message.mails.flatMap((part): Original[] => {
    try {
      const attached = parseMessage(bytesOf(part), budget);
      return [{ message: attached, envelope: forwardedEnvelope(envelope, envelopeOf(attached.headers)), problems }];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(
        `The attached mail ${part.headers.filename() || 'without a name'} was not read. ${messageOf(error)}`,
      );
      return [];
    }
  });
  return inner.length > 0 ? inner.flatMap((one) => unpack(one, budget, depth + 1)) : [original];
}

export function originalsIn(raw: Uint8Array, receiver?: string): [Original, ...Original[]] {
  const budget = { parts: 0 };
  const message = parseMessage(raw, budget);
  const received = { message, envelope: envelopeOf(message.headers, receiver), problems: [] };
  const [first = received, ...rest] = unpack(received, budget, 0);
  if (rest.length >= MAX_ATTACHED_MAILS) {
    throw new Refusal(`The mail has more than ${MAX_ATTACHED_MAILS} mails attached. Forward them in smaller groups.`);
  }
  return [first, ...rest];
}
