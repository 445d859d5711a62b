// Threads for providers that have none to trust. Our Message-IDs carry their thread, so a reply that names any one of
// them finds it with nothing stored, and only a recipient can know one.
import { domainToASCII } from 'node:url';
import { hashOf } from '../platform/ids.js';
import type { OutgoingMail } from '../ports/mailbox.js';
import { composeMail } from './compose-mail.js';

const OUR_ID = /<renewals\.([0-9a-f]{32})\.[0-9a-f]{32}@/;
const MOST_HEADER_BYTES = 200_000;

/** The first value of a header, from a mail or from its headers alone. */
export function headerIn(raw: Uint8Array, name: string): string {
  const start = Buffer.from(raw.buffer, raw.byteOffset, Math.min(raw.length, MOST_HEADER_BYTES));
  const blank = start.indexOf('\r\n\r\n');
  const [head = ''] = start.toString('latin1', 0, blank < 0 ? undefined : blank).split('\n\n', 1);
  return new RegExp(`(?:^|\\n)${name}:(.*(?:\\r?\\n[ \\t].*)*)`, 'i').exec(head)?.[1]?.trim() ?? '';
}

export function threadOf(raw: Uint8Array, mailId: string): string {
  const ids = ['References', 'In-Reply-To', 'Message-ID'].map((name) => headerIn(raw, name)).join(' ');
  return OUR_ID.exec(ids)?.[1] ?? hashOf('foreign', /<[^<>]+>/.exec(ids)?.[0] ?? mailId);
}

/** The same for every try at one mail. */
export function idsOf({ actionId, replyTo, from }: OutgoingMail): {
  threadId: string;
  messageId: string;
  first: string;
} {
  const own = hashOf('action', actionId);
  const threadId = replyTo && /^[0-9a-f]{32}$/.test(replyTo.threadId) ? replyTo.threadId : own;
  const domain = domainToASCII(from.address.replace(/.*@/s, '')) || 'renewals.invalid';
  const idFor = (mail: string): string => `<renewals.${threadId}.${mail}@${domain}>`;
  return { threadId, messageId: idFor(own), first: idFor(threadId) };
}

export function composeInThread(mail: OutgoingMail, date: Date): Promise<Buffer> {
  const { messageId, first } = idsOf(mail);
  return composeMail(mail, date, first === messageId ? [] : [first], messageId);
}
