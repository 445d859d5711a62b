import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { countOf, plainCard } from '../../cards/blocks.js';
import type { Reply } from '../../commands/command.js';
import { withSnapshot } from '../../platform/backup/take-snapshot.js';
import { writeBackup } from '../../platform/backup/write-backup.js';
import type { Config } from '../../platform/config/config.js';
import { keyFileOf } from '../../platform/secrets/key-file.js';
import { releaseVersion } from '../../platform/release.js';
import { Refusal } from '../../values/refusal.js';

/** Returns the number of rows in each table. */
export async function backUpTo(
  config: Config,
  file: string,
  now: Date,
  dailyOn?: string,
): Promise<Record<string, number>> {
  const about = { release: releaseVersion(), madeAt: now.toISOString(), dailyOn };
  const counts = await withSnapshot(config, (snapshot) =>
    writeBackup({ dataDir: config.dataDir, file }, snapshot, about),
  );
  if (counts) return counts;
  const where = config.databaseUrl ? 'the database that DATABASE_URL names' : config.dataDir;
  throw new Refusal(`There is no ledger in ${where} to back up. Check RENEWALS_DATA_DIR and DATABASE_URL.`);
}

export async function backUp(config: Config, typed: string, now: Date): Promise<Reply> {
  const file = resolve(typed);
  const counts = await backUpTo(config, file, now);
  const rows = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const { size: bytes } = await stat(file);
  const key = config.secretKey || config.databaseUrl ? 'RENEWALS_SECRET_KEY' : keyFileOf(config.dataDir);
  return {
    card: plainCard(
      `Backed up to ${file}`,
      `It holds ${countOf(rows, 'row')}, private bills included, and is not encrypted.`,
      ...(counts['Connection'] || counts['Setting']
        ? [`The secret key is not in it. Keep a copy of ${key} elsewhere, or everything must be connected again.`]
        : []),
    ),
    data: { file, madeAt: now.toISOString(), rows, bytes },
  };
}
