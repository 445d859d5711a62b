import PostalMime, { type Email } from 'postal-mime';
import { Refusal } from '../../../values/refusal.js';
import {
  MAX_BODY_LENGTH,
  MAX_HEADER_BYTES,
  MAX_MAIL_BYTES,
  MAX_MAIL_LINES,
  MAX_PART_DEPTH,
  MAX_PARTS,
  MEGABYTE,
  TOO_LARGE,
} from '../../limits.js';
import { MailHeaders, mendWindowsSigns, printable } from './headers.js';
import { asBuffer, withoutUtf16 } from './sniff.js';

export interface Attachment {
  filename: string;
  bytes: Buffer;
}

/** A mail's parts, sorted by what they are good for. */
export interface Message {
  headers: MailHeaders;
  plain: string;
  html: string;
  pdfs: Attachment[];
  mails: Attachment[];
  /** Whatever else has a name. */
  files: Attachment[];
}

const [LF, CR] = [10, 13];
const SMALL_MAIL_BYTES = 20_000;
const PART_HEAD_BYTES = 1000;
const MEDIA_PART = /^content-type: *(?:image|video|audio)\//im;
const OUTLOOK_SIGNATURE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const ENCRYPTED = 'The mail is encrypted. Save a decrypted copy from your mail program and import that.';
const PAST_A_LIMIT: Partial<Record<string, string>> = {
  EMAXHEADERSIZE: `The mail's headers are larger than ${MAX_HEADER_BYTES / MEGABYTE} MB.`,
  EMAXPARTCOUNT: `The mail has more than ${MAX_PARTS} parts.`,
  EMAXNESTINGDEPTH: `The mail's parts are nested more than ${MAX_PART_DEPTH} deep.`,
};
// oxlint-disable-next-line no-control-regex -- ISO-2022-JP opens with ESC, and undecoded it is full of dollars and digits
const UNDECODED_JAPANESE = /\x1b\$[^\x1b]*/g;

/** Undoes what saving a mail does to it: UTF-16, a byte order mark, old Mac line ends, a line left from an mbox. */
function asSent(raw: Buffer): Buffer {
  let bytes = withoutUtf16(raw);
  if (!bytes.includes(LF)) bytes = asBuffer(bytes.map((byte) => (byte === CR ? LF : byte)));
  // The line of digits is how Apple Mail starts an .emlx file.
  const preface = /^(?:\xef\xbb\xbf)?\s*(?:From [^\n]*\n|\d+ *\n)?/.exec(bytes.toString('latin1', 0, 1024));
  return bytes.subarray(preface?.[0].length);
}

/** Pictures and films are most of a mailbox's bytes, and nothing is read from them. Their parts stay, empty. */
function withoutMedia(bytes: Buffer): Buffer {
  if (bytes.length < SMALL_MAIL_BYTES) return bytes;
  const kept: Buffer[] = [];
  let from = 0;
  for (let at = bytes.indexOf('\n--'); at >= 0;) {
    const next = bytes.indexOf('\n--', at + 1);
    const head =
      /^\n--.+\r?\n(?:.+\r?\n){1,12}?\r?\n/.exec(bytes.toString('latin1', at, at + PART_HEAD_BYTES))?.[0] ?? '';
    if (next > at + head.length && MEDIA_PART.test(head) && !/pdf|\.eml/i.test(head)) {
      kept.push(bytes.subarray(from, at + head.length));
      from = next;
    }
    at = next;
  }
  return from === 0 ? bytes : Buffer.concat([...kept, bytes.subarray(from)]);
}

function hasTooManyLines(bytes: Buffer): boolean {
  if (bytes.length < MAX_MAIL_LINES) return false;
  for (let at = bytes.indexOf(LF), lines = 1; at >= 0; at = bytes.indexOf(LF, at + 1), lines++) {
    if (lines > MAX_MAIL_LINES) return true;
  }
  return false;
}

async function parse(bytes: Buffer): Promise<Email> {
  if (hasTooManyLines(bytes)) throw new Refusal(`The mail has more than ${MAX_MAIL_LINES / 1e6} million lines.`);
  return PostalMime.parse(withoutMedia(bytes), {
    forceRfc822Attachments: true,
    maxHeadersSize: MAX_HEADER_BYTES,
    maxPartCount: MAX_PARTS,
    maxNestingDepth: MAX_PART_DEPTH,
  }).catch((error: unknown) => {
    const cause = error instanceof Error && 'code' in error && PAST_A_LIMIT[String(error.code)];
    throw cause ? new Refusal(cause) : error;
  });
}

function bodyOf(text: string): string {
  return mendWindowsSigns(text.slice(0, MAX_BODY_LENGTH)).replace(UNDECODED_JAPANESE, '\uFFFD');
}

function sorted(headers: MailHeaders, { text = '', html = '', attachments }: Email): Message {
  const message: Message = {
    headers,
    plain: bodyOf(text).replace(/\r+\n?/g, '\n'),
    html: bodyOf(html),
    pdfs: [],
    mails: [],
    files: [],
  };
  for (const { filename: name, mimeType: type, content } of attachments) {
    if (/^application\/(?:pgp-encrypted|(?:x-)?pkcs7-mime)$/.test(type)) throw new Refusal(ENCRYPTED);
    const filename = printable(name ?? '').slice(0, 120);
    const bytes = content instanceof ArrayBuffer ? Buffer.from(content) : Buffer.from(content);
    const isUnnamedPdf = type === 'application/octet-stream' && bytes.subarray(0, 64).includes('%PDF-');
    if (type.endsWith('pdf') || /\.pdf$/i.test(filename) || isUnnamedPdf) message.pdfs.push({ filename, bytes });
    else if (/^message\/(?:rfc822|global)$/.test(type) || /\.eml$/i.test(filename))
      message.mails.push({ filename, bytes });
    else if (type === 'text/html')
      message.html = bodyOf(`${message.html}\n${bytes.toString('utf8', 0, MAX_BODY_LENGTH)}`);
    else if (filename && bytes.length > 0) message.files.push({ filename, bytes });
  }
  return message;
}

export async function parseMessage(raw: Uint8Array): Promise<Message> {
  if (raw.length > MAX_MAIL_BYTES) throw new Refusal(TOO_LARGE);
  const bytes = asSent(asBuffer(raw));
  if (bytes.length === 0) throw new Refusal('The mail is empty.');
  if (bytes.subarray(0, 8).equals(OUTLOOK_SIGNATURE)) {
    throw new Refusal('This is an Outlook .msg or Office file. Save the mail as .eml instead.');
  }
  const email = await parse(bytes);
  const headers = new MailHeaders(email.headers);
  if (!['from', 'subject', 'message-id'].some((name) => headers.has(name))) {
    throw new Refusal('This is not a mail: it has no From, Subject or Message-ID header. Save the original as .eml.');
  }
  const type = headers.token('content-type');
  if (/smime-type="?signed-data/i.test(headers.get('content-type')))
    throw new Refusal('The mail is sealed inside an S/MIME signature. Forward it as text instead.');
  if (type === 'multipart/encrypted' || /^\s*-----BEGIN PGP MESSAGE-----/.test(email.text ?? ''))
    throw new Refusal(ENCRYPTED);
  if (!type.startsWith('multipart/') || email.text || email.html || email.attachments.length > 0)
    return sorted(headers, email);

  // Under a wrong boundary the parser finds no part at all. The first line that looks like one serves.
  const boundary = /^--([!#-~]{1,200})\r?\ncontent-/im.exec(bytes.toString('latin1', 0, MAX_HEADER_BYTES))?.[1];
  const header = Buffer.from(`Content-Type: ${type}; boundary="${boundary}"\n`);
  return sorted(headers, boundary ? await parse(Buffer.concat([header, bytes])) : email);
}
