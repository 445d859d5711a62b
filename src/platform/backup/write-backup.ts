import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { writeWhole, type FileKind } from '../files/write-whole.js';
import { FORMAT, FORMAT_VERSION, type Header } from './format.js';
import { headerOfBackup } from './read-backup.js';
import type { Snapshot } from './snapshot.js';

const CHUNK_LENGTH = 64 * 1024;

const BACKUP: FileKind = { name: 'a backup', recognises: async (file) => (await headerOfBackup(file)) !== null };

/** Returns the number of rows in each table. */
export async function writeBackup(
  { dataDir, file }: { dataDir: string; file: string },
  { migrations, tables }: Snapshot,
  about: Pick<Header, 'release' | 'madeAt' | 'dailyOn'>,
): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  const hash = createHash('sha256');
  function lineOf(value: unknown): string {
    const line = `${JSON.stringify(value)}\n`;
    hash.update(line);
    return line;
  }
  async function* chunks(): AsyncGenerator<string> {
    let chunk = lineOf({ format: FORMAT, version: FORMAT_VERSION, ...about, migrations });
    for (const { name, columns, rows } of tables) {
      chunk += lineOf({ table: name, columns });
      let count = 0;
      for await (const row of rows) {
        chunk += lineOf(row);
        count += 1;
        if (chunk.length < CHUNK_LENGTH) continue;
        yield chunk;
        chunk = '';
      }
      counts[name] = count;
    }
    yield `${chunk}${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
  }

  const source = chunks();
  try {
    await writeWhole({ dataDir, file, kind: BACKUP }, (draft) =>
      pipeline(source, createGzip(), createWriteStream(draft, { flush: true })),
    );
    return counts;
  } finally {
    // A database cannot be closed while a table is still being read.
    await source.return(undefined);
  }
}
