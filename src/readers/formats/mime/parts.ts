import { Refusal } from '../../../values/refusal.js';
import { MAX_HEADER_BYTES, MAX_PART_DEPTH, MAX_PARTS, MEGABYTE } from '../../limits.js';
import { MailHeaders } from './headers.js';
import { undoTransferEncoding } from './transfer-encoding.js';

/**
 * A view on a mail's bytes, of which nothing is decoded until asked for. The MIME libraries decode every part up front,
 * photos included, and hand over text only after trusting its charset label.
 */
export interface Part {
  headers: MailHeaders;
  type: string;
  body: Buffer;
  children: Part[];
}

/** Shared by a mail and the mails attached to it. */
export interface PartBudget {
  parts: number;
}

const [TAB, LF, CR, SPACE, DASH] = [9, 10, 13, 32, 45];

function splitHeaders(bytes: Buffer): { headers: MailHeaders; body: Buffer } {
  let at = 0;
  while (at < bytes.length) {
    let end = at;
    while (bytes[end] === CR) end++;
    if (bytes[end] === LF)
      return { headers: new MailHeaders(bytes.toString('latin1', 0, at)), body: bytes.subarray(end + 1) };
    at = bytes.indexOf(LF, end) + 1 || bytes.length;
    if (at > MAX_HEADER_BYTES)
      throw new Refusal(`The mail's headers are larger than ${MAX_HEADER_BYTES / MEGABYTE} MB.`);
  }
  return { headers: new MailHeaders(bytes.toString('latin1')), body: bytes.subarray(at) };
}

/** A missing last boundary ends the last part at the end of the mail. */
function* sections(body: Buffer, boundary: string): Generator<Buffer> {
  const delimiter = Buffer.from(`--${boundary}`, 'latin1');
  let start = -1;
  for (let at = body.indexOf(delimiter); at >= 0; at = body.indexOf(delimiter, at + delimiter.length)) {
    if (at > 0 && body[at - 1] !== LF) continue;
    let end = at + delimiter.length;
    const isLast = body[end] === DASH && body[end + 1] === DASH;
    if (isLast) end += 2;
    while (body[end] === SPACE || body[end] === TAB || body[end] === CR) end++;
    if (end < body.length && body[end] !== LF) continue;
    if (start >= 0) yield body.subarray(start, Math.max(start, at - (body[at - 2] === CR ? 2 : 1)));
    if (isLast) return;
    start = end + 1;
  }
  if (start >= 0) yield body.subarray(start);
}

export function splitParts(
  bytes: Buffer,
  budget: PartBudget,
  depth: number = 0,
  usualType: string = 'text/plain',
): Part {
  if (depth > MAX_PART_DEPTH) throw new Refusal(`The mail's parts are nested more than ${MAX_PART_DEPTH} deep.`);
  if (++budget.parts > MAX_PARTS) throw new Refusal(`The mail has more than ${MAX_PARTS} parts.`);
  const { headers, body } = splitHeaders(bytes);
  const declared = headers.token('content-type');
  const type = declared.includes('/') ? declared : usualType;
  if (!type.startsWith('multipart/')) return { headers, type, body, children: [] };

  const children: Part[] = [];
  const childType = type === 'multipart/digest' ? 'message/rfc822' : 'text/plain';
  const declaredBoundary = headers.parameter('content-type', 'boundary').slice(0, 200);
  // Where the declared boundary is missing or wrong, the first line that looks like one serves.
  const boundary =
    declaredBoundary && body.includes(`--${declaredBoundary}`, 0, 'latin1')
      ? declaredBoundary
      : /^--(\S{1,200})\r?\ncontent-/im.exec(body.toString('latin1', 0, 4096))?.[1];
  for (const section of boundary ? sections(body, boundary) : []) {
    children.push(splitParts(section, budget, depth + 1, childType));
  }
  return { headers, type: children.length > 0 ? type : 'text/plain', body, children };
}

export function bytesOf({ headers, body }: Part, limit: number = body.length): Buffer {
  return undoTransferEncoding(body.subarray(0, limit), headers.token('content-transfer-encoding'));
}
