import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Refusal } from '../../values/refusal.js';
import { codeOf } from '../error-code.js';
import { anyHeader, ending, FORMAT_VERSION, header, heading, type Header } from './format.js';

const LONGEST_LINE_MB = 64;

const NOT_A_BACKUP = 'This is not a Renewals backup. Give a file that "renewals backup" made.';
const CUT_OFF = 'The backup is cut off: it ends before its checksum. Copy the file again, or use an earlier one.';

export type Entry = { header: Header } | { table: string; columns: string[] } | { row: unknown[] };

export function damaged(how: string): Refusal {
  return new Refusal(`The backup is damaged: ${how}. Copy the file again, or use an earlier one.`);
}

export function madeByNewerRelease(sign: string): Refusal {
  return new Refusal(`The backup was made by a newer release of Renewals (${sign}). Upgrade Renewals first.`);
}

/** By its first bytes. */
export async function kindOfFile(file: string): Promise<'empty' | 'gzip' | 'sqlite' | 'other'> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(16), 0, 16, 0).finally(() => handle.close());
  if (bytesRead === 0) return 'empty';
  if (buffer[0] === 0x1f && (buffer[1] === 0x8b || bytesRead === 1)) return 'gzip';
  return buffer.toString('latin1') === 'SQLite format 3\0' ? 'sqlite' : 'other';
}

async function* linesOf(file: string): AsyncGenerator<string> {
  const kind = await kindOfFile(file);
  if (kind !== 'gzip') throw new Refusal(kind === 'empty' ? CUT_OFF : NOT_A_BACKUP);
  // An error reaches the loop below through the last stream.
  const text: AsyncIterable<string> = pipeline(createReadStream(file), createGunzip(), () => {}).setEncoding('utf8');
  let rest = '';
  try {
    for await (const chunk of text) {
      const [first = '', ...others] = chunk.split('\n');
      const lines = [rest + first, ...others];
      rest = lines.pop() ?? '';
      yield* lines;
      if (rest.length > LONGEST_LINE_MB * 1024 ** 2) throw damaged(`a line is longer than ${LONGEST_LINE_MB} MB`);
    }
  } catch (error) {
    if (codeOf(error) === 'Z_BUF_ERROR') throw new Refusal(CUT_OFF);
    throw String(codeOf(error)).startsWith('Z_') ? damaged('it cannot be unpacked') : error;
  }
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function headerOf(value: unknown): Header {
  const { data: start } = anyHeader.safeParse(value);
  if (!start) throw new Refusal(NOT_A_BACKUP);
  if (start.version > FORMAT_VERSION) throw madeByNewerRelease(`format ${start.version}`);
  const { data } = header.safeParse(value);
  if (!data) throw damaged('its header cannot be read');
  return data;
}

/** The header comes first. Trust none of it until the last entry has come with no error. */
export async function* readBackup(file: string): AsyncGenerator<Entry> {
  const hash = createHash('sha256');
  let [number, ended] = [0, false];
  for await (const line of linesOf(file)) {
    const value = parsed(line);
    number += 1;
    if (ended) throw damaged('something follows its checksum');
    if (number === 1) yield { header: headerOf(value) };
    else if (Array.isArray(value)) yield { row: value };
    else {
      const { data } = heading.or(ending).safeParse(value);
      if (!data) throw damaged(`line ${number} cannot be read`);
      if ('table' in data) yield data;
      else if (data.sha256 === hash.copy().digest('hex')) ended = true;
      else throw damaged('its checksum is wrong');
    }
    hash.update(`${line}\n`);
  }
  if (!ended) throw new Refusal(CUT_OFF);
}

/** Null for any file that is no backup that this release knows. */
export async function headerOfBackup(file: string): Promise<Header | null> {
  const entries = readBackup(file);
  const first = await entries.next().catch(() => null);
  await entries.return(undefined);
  return first && !first.done && 'header' in first.value ? first.value.header : null;
}

/** Reads it to its checksum, and throws what a restore would. */
export async function checkBackup(file: string): Promise<void> {
  const entries = readBackup(file);
  while (!(await entries.next()).done);
}
