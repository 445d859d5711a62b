import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Database, openDatabase } from '../../src/platform/database/database.js';
import { Prisma } from '../../src/platform/generated/sqlite/client.js';
import { ledgerEnv, postgresUrl, testDatabase, testDatabaseEnv } from './database.js';

interface OpenLedger {
  env: Record<string, string>;
  database: Database;
}

/** A story of many days would else write one for each. */
const NO_BACKUPS = { RENEWALS_DAILY_BACKUP: 'false' };

const idle: OpenLedger[] = [];

async function openLedger(): Promise<OpenLedger> {
  const where = { dataDir: mkdtempSync(join(tmpdir(), 'renewals-test-')), databaseUrl: null };
  return { env: { ...ledgerEnv(where), ...NO_BACKUPS }, database: await openDatabase(where) };
}

async function empty({ env, database }: OpenLedger) {
  await database.write(async ({ db }) => {
    for (const table of [...Object.keys(Prisma.ModelName), 'sqlite_sequence'])
      await db.$executeRawUnsafe(`DELETE FROM "${table}"`);
  });
  const folder = env['RENEWALS_DATA_DIR']!;
  for (const name of readdirSync(folder).filter((entry) => !/^(ledger\.db|secret\.key)/.test(entry)))
    rmSync(join(folder, name), { recursive: true });
}

/**
 * An empty ledger, open, for one test. On SQLite it then serves the next, because a new Prisma client compiles each of
 * its queries again. Where `chosen` names a data folder, the ledger there is opened instead.
 */
export async function borrowLedger(chosen: Record<string, string>): Promise<OpenLedger> {
  if (chosen['RENEWALS_DATA_DIR'] || postgresUrl) {
    const env = { ...(await testDatabaseEnv()), ...NO_BACKUPS, ...chosen };
    return { env, database: await testDatabase(env) };
  }
  const ledger = idle.pop() ?? (await openLedger());
  // One that its test has broken is given up.
  onTestFinished(() =>
    empty(ledger).then(
      () => void idle.push(ledger),
      () => ledger.database.close(),
    ),
  );
  return ledger;
}
