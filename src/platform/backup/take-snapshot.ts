import { existsSync } from 'node:fs';
import type { Config } from '../config/config.js';
import { asFault } from '../database/faults.js';
import { ledgerFileOf } from '../database/sqlite/connect.js';
import type { Snapshot } from './snapshot.js';
import { sqliteSnapshot } from './sqlite-snapshot.js';

async function openSnapshot({
  dataDir,
  databaseUrl,
}: Pick<Config, 'dataDir' | 'databaseUrl'>): Promise<Snapshot | null> {
  if (databaseUrl) return (await import('./postgresql-snapshot.js')).postgresqlSnapshot(databaseUrl);
  return existsSync(ledgerFileOf(dataDir)) ? sqliteSnapshot(ledgerFileOf(dataDir)) : null;
}

/** Neither makes nor migrates the ledger, so it serves before an upgrade too. Null where there is no ledger. */
export async function withSnapshot<T>(
  where: Pick<Config, 'dataDir' | 'databaseUrl'>,
  work: (snapshot: Snapshot) => Promise<T>,
): Promise<T | null> {
  let snapshot: Snapshot | null = null;
  try {
    snapshot = await openSnapshot(where);
    return snapshot && snapshot.migrations.length > 0 ? await work(snapshot) : null;
  } catch (error) {
    throw asFault(error);
  } finally {
    await snapshot?.close();
  }
}
