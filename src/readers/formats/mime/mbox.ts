import { open } from 'node:fs/promises';
import { Refusal } from '../../../values/refusal.js';
import { MAX_MAIL_BYTES, MEGABYTE, TOO_LARGE } from '../../limits.js';
import { isMbox, MBOX_SEPARATOR, utf16Of } from './sniff.js';

export { isMbox, looksLikeMail } from './sniff.js';

export type MboxEntry = { raw: Uint8Array; bytesRead: number } | { error: string; bytesRead: number };

const [LF, CR, QUOTE] = [10, 13, 62];
const FROM = Buffer.from('From ');
/** How much must follow a "From " before it can be judged: its own line and the start of the next. */
const LOOKAHEAD = 1024;

function isSeparator(bytes: Buffer, at: number): boolean {
  if (bytes[at - 1] !== LF) return false;
  const [line = '', next = ''] = bytes.toString('latin1', at, at + LOOKAHEAD).split('\n', 2);
  // Some programs leave "From " in a body unescaped, so a header must follow.
  return MBOX_SEPARATOR.test(line) && (/^[!-9;-~]{1,100}:/.test(next) || /\d\d:\d\d:\d\d.{0,12}\d{4}\s*$/.test(line));
}

/** The mail between two separators, as a copy: without its separator line and mboxrd's one added ">". */
function mailIn(entry: Buffer, escapes: number[]): Buffer {
  let start = entry.indexOf(LF) + 1 || entry.length;
  const pieces = escapes.map((at) => entry.subarray(start, (start = at + 1) - 1));
  const blankLine = /\n(\r?\n)$/.exec(entry.toString('latin1', entry.length - 3))?.[1]?.length ?? 0;
  return Buffer.concat([...pieces, entry.subarray(start, entry.length - blankLine)]);
}

function isEscaped(bytes: Buffer, at: number): boolean {
  let before = at - 1;
  while (bytes[before] === QUOTE) before--;
  return before < at - 1 && bytes[before] === LF;
}

/** Each mail of an mbox in turn. Memory follows the largest mail, not the file. `bytesRead` is for a progress bar. */
export async function* mboxMessages(path: string, chunkBytes: number = MEGABYTE): AsyncGenerator<MboxEntry> {
  const file = await open(path);
  try {
    // One buffer is reused. It holds the current mail from `start`, and `offset` is its place in the file.
    let buffer = Buffer.allocUnsafe(2 * chunkBytes + 2 * LOOKAHEAD);
    let filled = (await file.read(buffer, 0, buffer.length, null)).bytesRead;
    checkStart(buffer.subarray(0, filled));
    let start = buffer.indexOf(FROM);
    let searched = start + FROM.length;
    let offset = 0;
    let escapes: number[] = [];
    let tooLarge = false;

    for (let ended = false; ;) {
      const bytes = buffer.subarray(0, filled);
      const safeEnd = ended ? filled : filled - LOOKAHEAD;
      for (let at = bytes.indexOf(FROM, searched); at >= 0 && at < safeEnd; at = bytes.indexOf(FROM, at + 1)) {
        if (isEscaped(bytes, at)) escapes.push(at - 1 - start);
        if (!isSeparator(bytes, at)) continue;
        yield entryOf(tooLarge ? null : bytes.subarray(start, at), escapes, offset + at);
        [start, escapes, tooLarge] = [at, [], false];
      }
      if (ended) return yield entryOf(tooLarge ? null : bytes.subarray(start), escapes, offset + filled);

      searched = Math.max(searched, safeEnd);
      if (tooLarge || filled - start > MAX_MAIL_BYTES + 2 * LOOKAHEAD)
        [start, escapes, tooLarge] = [searched - 1, [], true];
      const needed = filled - start + chunkBytes;
      const isFull = needed > buffer.length;
      if (isFull) buffer = Buffer.allocUnsafe(Math.min(4 * needed, MAX_MAIL_BYTES + 2 * MEGABYTE + chunkBytes));
      if (start > 0 || isFull) bytes.copy(buffer, 0, start);
      [offset, filled, searched, start] = [offset + start, filled - start, searched - start, 0];
      const { bytesRead } = await file.read(buffer, filled, chunkBytes, null);
      filled += bytesRead;
      ended = bytesRead === 0;
    }
  } finally {
    await file.close();
  }
}

function checkStart(head: Buffer): void {
  if (head.length === 0) throw new Refusal('The mbox file is empty.');
  if (utf16Of(head)) throw new Refusal('The mbox file was saved as UTF-16. Export it again, or save it as UTF-8.');
  if (!isMbox(head)) throw new Refusal('This is not an mbox file: it does not start with a "From " line.');
  if (!head.includes(LF) && head.includes(CR)) {
    throw new Refusal('The mbox file has old Mac line ends (CR). Export it again, or convert them to LF.');
  }
}

function entryOf(entry: Buffer | null, escapes: number[], bytesRead: number): MboxEntry {
  const raw = entry && mailIn(entry, escapes);
  return raw && raw.length <= MAX_MAIL_BYTES ? { raw, bytesRead } : { error: TOO_LARGE, bytesRead };
}
