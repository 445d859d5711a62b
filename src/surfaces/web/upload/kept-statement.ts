import type { z } from 'zod';
import type { Call } from '../../../commands/command.js';
import type { importFlags } from '../../../commands/files/import.js';
import { checkedFlags } from '../../../commands/files/statement-flags.js';
import { fileError, sniff, statementBytes, type InputFile } from '../../../intake/files/input-file.js';
import type { Preview } from '../../../intake/files/preview-statement.js';
import { readLedger } from '../../../ledger/ledger.js';
import { newId } from '../../../platform/ids.js';
import { MAX_PREVIEW_BYTES, MAX_PREVIEWS } from '../limits.js';

export type ImportFlags = z.output<typeof importFlags>;

/** A statement that stays in memory for a while, and never on the disk, so that it can be read again another way. */
export interface KeptStatement {
  id: string;
  file: InputFile;
  bytes: Uint8Array;
  flags: ImportFlags;
  preview: Preview;
  /** What it brought into the ledger, which reading it again replaces. */
  importId: string | null;
}

export async function previewOf(
  { services }: Call,
  name: string,
  bytes: Uint8Array,
  flags: ImportFlags,
): Promise<Preview | null> {
  const { previewStatement } = await import('../../../intake/files/preview-statement.js');
  return previewStatement(await readLedger(services), name, bytes, checkedFlags(flags));
}

export async function keepStatements(
  call: Call,
  files: readonly InputFile[],
  flags: ImportFlags,
): Promise<KeptStatement[]> {
  const kept: KeptStatement[] = [];
  let tried = 0;
  for (const file of files) {
    // The import tells of a file that cannot be opened.
    const sniffed = await sniff(file).catch(fileError);
    if (typeof sniffed === 'string' || sniffed.kind !== 'statement' || sniffed.size > MAX_PREVIEW_BYTES) continue;
    const bytes = await statementBytes(sniffed);
    const preview = await previewOf(call, file.name, bytes, flags);
    if (preview) kept.push({ id: newId(), file, bytes, flags, preview, importId: null });
    if ((tried += 1) === MAX_PREVIEWS) break;
  }
  return kept;
}
