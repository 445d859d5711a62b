import { Refusal } from '../../../values/refusal.js';
import { MAX_BODY_BYTES, MAX_MAIL_BYTES, TOO_LARGE } from '../../limits.js';
import { decodeText, utf16Of } from './charset.js';
import type { MailHeaders } from './headers.js';
import { bytesOf, splitParts, type Part, type PartBudget } from './parts.js';
import { asBuffer } from './sniff.js';

/** A mail's parts, sorted by what they are good for and still encoded. */
export interface Message {
  headers: MailHeaders;
  plain: Part[];
  html: Part[];
  pdfs: Part[];
  mails: Part[];
}

const ENCRYPTED = 'The mail is encrypted. Save a decrypted copy from your mail program and import that.';
const OUTLOOK_SIGNATURE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

/** Undoes what saving a mail does to it: UTF-16, a byte order mark, old Mac line ends, a line left from an mbox. */
function asSent(raw: Buffer): Buffer {
  let bytes = utf16Of(raw) ? Buffer.from(decodeText(raw)) : raw;
  if (!bytes.includes(0x0a)) bytes = asBuffer(bytes.map((byte) => (byte === 0x0d ? 0x0a : byte)));
  // The line of digits is how Apple Mail starts an .emlx file.
  const preface = /^(?:\xef\xbb\xbf)?\s*(?:From [^\n]*\n|\d+ *\n)?/.exec(bytes.toString('latin1', 0, 1024));
  return bytes.subarray(preface?.[0].length);
}

function sortPart(part: Part, message: Message): void {
  const { type, headers, children } = part;
  if (type === 'multipart/encrypted') throw new Refusal(ENCRYPTED);
  if (/^application\/(?:x-)?pkcs7-mime$/.test(type)) {
    const isSigned = headers.parameter('content-type', 'smime-type') === 'signed-data';
    throw new Refusal(
      isSigned ? 'The mail is sealed inside an S/MIME signature. Forward it as text instead.' : ENCRYPTED,
    );
  }
  for (const child of children) sortPart(child, message);
  if (children.length > 0 || type.startsWith('image/')) return;

  const filename = headers.filename().toLowerCase();
  if (type.endsWith('pdf') || filename.endsWith('.pdf')) message.pdfs.push(part);
  else if (/^message\/(?:rfc822|global)$/.test(type) || filename.endsWith('.eml')) message.mails.push(part);
  else if (type === 'text/html') message.html.push(part);
  else if (type === 'text/plain' && headers.token('content-disposition') !== 'attachment') message.plain.push(part);
  else if (type === 'application/octet-stream' && bytesOf(part, 64).includes('%PDF-')) message.pdfs.push(part);
}

export function parseMessage(raw: Uint8Array, budget: PartBudget): Message {
  if (raw.length > MAX_MAIL_BYTES) throw new Refusal(TOO_LARGE);
  const bytes = asSent(asBuffer(raw));
  if (bytes.length === 0) throw new Refusal('The mail is empty.');
  if (bytes.subarray(0, 8).equals(OUTLOOK_SIGNATURE)) {
    throw new Refusal('This is an Outlook .msg or Office file. Save the mail as .eml instead.');
  }
  const root = splitParts(bytes, budget);
  if (!['from', 'subject', 'message-id'].some((name) => root.headers.has(name))) {
    throw new Refusal('This is not a mail: it has no From, Subject or Message-ID header. Save the original as .eml.');
  }
  const message: Message = { headers: root.headers, plain: [], html: [], pdfs: [], mails: [] };
  sortPart(root, message);
  return message;
}

/** RFC 3676: a line that ends in a space runs on, within one depth of quoting. */
function unflow(text: string, dropSpace: boolean): string {
  const lines: string[] = [];
  let openQuote: string | null = null;
  for (const line of text.split('\n')) {
    const quote = /^>*/.exec(line)?.[0] ?? '';
    const words = line.slice(quote.length).replace(/^ /, '');
    const runsOn = words.endsWith(' ') && words !== '-- ';
    const start = openQuote === quote ? (lines.pop() ?? '') : quote && `${quote} `;
    lines.push(start + (runsOn && dropSpace ? words.slice(0, -1) : words));
    openQuote = runsOn ? quote : null;
  }
  return lines.join('\n');
}

/** The parts as one text, cut at the size limit. */
export function textOf(parts: Part[]): string {
  let room = MAX_BODY_BYTES;
  const texts = parts.map((part) => {
    const { headers, type } = part;
    const text = decodeText(bytesOf(part, room), headers.parameter('content-type', 'charset'));
    room = Math.max(0, room - part.body.length);
    if (type === 'text/html') return text;
    if (/^\s*-----BEGIN PGP MESSAGE-----/.test(text)) throw new Refusal(ENCRYPTED);
    const lines = text.replace(/\r\r?\n?/g, '\n');
    if (headers.parameter('content-type', 'format').toLowerCase() !== 'flowed') return lines;
    return unflow(lines, headers.parameter('content-type', 'delsp').toLowerCase() === 'yes');
  });
  return texts.join('\n');
}
