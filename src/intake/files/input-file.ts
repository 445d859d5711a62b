import { open, readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_MAIL_BYTES, TOO_LARGE } from '../../readers/limits.js';
import { isMbox, looksLikeMail, mboxMessages, type MboxEntry } from '../../readers/formats/mime/mbox.js';
import { MAX_STATEMENT_BYTES } from '../../readers/statements/read-statement.js';
import { messageOf, Refusal } from '../../values/refusal.js';

const HEAD_BYTES = 16_384;
const MOST_FILES = 200_000;
const DEEPEST_FOLDER = 20;

const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  ENOTDIR: 'There is no such file.',
  EACCES: 'There is no permission to read it.',
  ELOOP: 'Its links lead in a circle.',
};

/** A file on disk, and the name by which the member knows it. */
export interface InputFile {
  path: string;
  name: string;
}

export interface SniffedFile extends InputFile {
  kind: 'mail' | 'mbox' | 'statement';
  size: number;
}

/** A fault of the file's, as opposed to one of the program's or the database's, which is thrown again. */
export function fileError(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  if (!(error instanceof Error) || !('syscall' in error) || !('code' in error)) throw error;
  return FILE_ERRORS[String(error.code)] ?? `It could not be read: ${messageOf(error)}`;
}

async function filesIn(folder: string, found: InputFile[], depth: number): Promise<void> {
  if (depth > DEEPEST_FOLDER) throw new Refusal(`Folders are nested more than ${DEEPEST_FOLDER} deep at ${folder}.`);
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'));
  for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) await filesIn(path, found, depth + 1);
    else found.push({ path, name: path });
    if (found.length > MOST_FILES)
      throw new Refusal(`There are more than ${MOST_FILES} files. Give one folder at a time.`);
  }
}

/** Folders give their files, hidden ones left out. A path that is missing stays, to get an error of its own. */
export async function expandPaths(paths: readonly string[]): Promise<InputFile[]> {
  const found: InputFile[] = [];
  for (const path of paths) {
    const before = found.length;
    if ((await stat(path).catch(() => null))?.isDirectory()) await filesIn(path, found, 0);
    if (found.length === before) found.push({ path, name: path });
  }
  return found;
}

/** Goes by what is in the file. Its name only decides which error a broken one gets. */
export async function sniff(file: InputFile): Promise<SniffedFile> {
  const stats = await stat(file.path);
  if (stats.isDirectory()) throw new Refusal('The folder holds no files.');
  if (!stats.isFile()) throw new Refusal('It is not an ordinary file. Save it to the disk first.');
  const { size } = stats;
  if (size === 0) throw new Refusal('The file is empty.');
  const handle = await open(file.path);
  const { buffer, bytesRead } = await handle
    .read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0)
    .finally(() => handle.close());
  const head = buffer.subarray(0, bytesRead);
  if (isMbox(head)) return { ...file, size, kind: 'mbox' };
  if (looksLikeMail(head) || /\.(eml|mbox)$/i.test(file.name)) return { ...file, size, kind: 'mail' };
  return { ...file, size, kind: 'statement' };
}

export async function* mailsIn({ path, kind, size }: SniffedFile): AsyncGenerator<MboxEntry> {
  if (kind === 'mbox') yield* mboxMessages(path);
  else if (size > MAX_MAIL_BYTES) throw new Refusal(TOO_LARGE);
  else yield { raw: await readFile(path), bytesRead: size };
}

export async function statementBytes({ path, size }: SniffedFile): Promise<Uint8Array> {
  if (size > MAX_STATEMENT_BYTES) {
    throw new Refusal(
      `The file is no mail, and is larger than the ${MAX_STATEMENT_BYTES / 1024 / 1024} MB that a statement may have. Export a shorter period.`,
    );
  }
  return readFile(path);
}
