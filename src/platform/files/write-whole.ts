import { closeSync, fsyncSync, openSync } from 'node:fs';
import { open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, basename } from 'node:path';
import { Refusal } from '../../values/refusal.js';
import { newId } from '../ids.js';
import { asFileFault } from './file-faults.js';
import { openScratch, type Scratch } from './scratch.js';

/** A new name survives a power cut only once its folder is on the disk. */
export function syncFolderOf(file: string): void {
  if (process.platform === 'win32') return;
  const folder = openSync(dirname(file), 'r');
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

/** These matter even while they are empty or absent. */
const RESERVED = /^(ledger\.db(-wal|-shm|-journal)?|secret\.key|\.env)$/;

export interface FileKind {
  /** Such as "a backup". */
  name: string;
  recognises(file: string): Promise<boolean>;
}

/** A slip of the hand must not put one kind of file in the place of the ledger, the key, or anything else. */
async function placeFor(file: string, kind: FileKind): Promise<string> {
  const existing = await stat(file).catch(() => null);
  if (existing && !existing.isFile()) throw new Refusal(`${file} is not an ordinary file. Name the file to write.`);
  const place = existing ? await realpath(file) : file;
  const isReserved = RESERVED.test(basename(place));
  if (existing && (isReserved || (existing.size > 0 && !(await kind.recognises(place)))))
    throw new Refusal(`${file} exists and is not ${kind.name}, so it was left alone. Choose another name.`);
  if (isReserved) throw new Refusal(`Renewals keeps the name ${basename(place)} for itself. Choose another name.`);
  return place;
}

/** Has the draft removed after a crash. With the data folder's disk full, the file is still worth writing. */
function watchDraft(dataDir: string, draft: string): Scratch | null {
  try {
    return openScratch(dataDir, { draft });
  } catch {
    return null;
  }
}

/** The file appears whole, private and on the disk, or not at all. It replaces only a file of its own kind. */
export async function writeWhole<T>(
  { dataDir, file, kind }: { dataDir: string; file: string; kind: FileKind },
  write: (draft: string) => Promise<T>,
): Promise<T> {
  let scratch: Scratch | null = null;
  try {
    const place = await placeFor(file, kind);
    const draft = `${place}.${newId()}.partial`;
    scratch = watchDraft(dataDir, draft);
    await (await open(draft, 'wx', 0o600)).close();
    try {
      const result = await write(draft);
      await rename(draft, place);
      syncFolderOf(place);
      return result;
    } finally {
      await rm(draft, { force: true });
    }
  } catch (error) {
    throw asFileFault(error, file, 'written');
  } finally {
    scratch?.remove();
  }
}

/** Its first bytes as text, to tell what it is. */
export async function startOfFile(file: string): Promise<string> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(1024), 0, 1024, 0).finally(() => handle.close());
  return new TextDecoder().decode(buffer.subarray(0, bytesRead));
}
