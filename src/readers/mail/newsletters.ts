import { asBuffer } from '../formats/mime/sniff.js';
import { Body } from './body.js';
import { isBulk } from './envelope.js';
import { isWorthReading } from './first-look.js';
import { FORWARD_SUBJECT } from './unwrap/mail-programs.js';
import { originalsIn, type Original } from './unwrap/originals.js';

// Newsletters are most of a mailbox's bytes, so they get their first look before the costly work is done.

/** The headers, and a few thousand characters of text among their links. */
const OPENING_BYTES = 12_000;
/** Whatever may follow the opening and hold a bill: an attachment, or an invoice in markup. */
const MORE_THAN_TEXT = ['application/', 'message/', 'filename', 'Invoice'];

function saysNothingOfABill({ message, envelope }: Original, text: string | null): boolean {
  const { from, subject } = envelope;
  if (text === null || message.pdfs.length > 0 || FORWARD_SUBJECT.test(subject)) return false;
  return !isWorthReading({ from, subject, text, date: null, links: [], markup: [], bulk: true });
}

/** Before its HTML is parsed. */
export function isPlainlyNoBill(original: Original, body: Body): boolean {
  return isBulk(original.message.headers) && saysNothingOfABill(original, body.roughText());
}

/** Only the text part gets this look, so the HTML that says the same after it is not decoded. */
function withoutHtml(opening: Buffer): Buffer {
  const text = opening.indexOf('text/plain');
  const end = opening.lastIndexOf('\n--', Math.max(0, opening.indexOf('Content-Type: text/html', text)));
  return end > text && opening.includes('multipart/alternative') ? opening.subarray(0, end) : opening;
}

/** The opening of a long newsletter whose text part rules it out, so that the rest need not be decoded. Else null. */
export async function openingOfNewsletter(raw: Uint8Array, receiver?: string): Promise<Original | null> {
  const bytes = asBuffer(raw);
  if (bytes.length < 2 * OPENING_BYTES) return null;
  const opening = bytes.subarray(0, OPENING_BYTES);
  if (!opening.includes('\nList-Unsubscribe:') || !opening.includes('text/plain')) return null;
  if (MORE_THAN_TEXT.some((sign) => bytes.includes(sign))) return null;
  const [original] = await originalsIn(withoutHtml(opening), receiver).catch(() => []);
  if (!original || !isBulk(original.message.headers)) return null;
  return saysNothingOfABill(original, new Body(original.message).plainOpening()) ? original : null;
}
