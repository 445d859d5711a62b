import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { findHousehold } from '../../ledger/household.js';
import { replaceRows } from '../../platform/backup/replace-rows.js';
import type { Clock } from '../../platform/clock.js';
import type { Config } from '../../platform/config/config.js';
import { openDatabase, type Queries } from '../../platform/database/database.js';
import { isDamage } from '../../platform/database/faults.js';
import { ForeignLedger } from '../../platform/database/migrations.js';
import { ledgerFileOf } from '../../platform/database/sqlite/connect.js';
import { backupsFolderOf, makeDataFolder } from '../../platform/files/data-folder.js';
import { syncFolderOf } from '../../platform/files/write-whole.js';
import { newId } from '../../platform/ids.js';
import { isHeld, LEASE_MS } from '../../platform/jobs/lease.js';
import { Refusal } from '../../values/refusal.js';
import { dateInZone } from '../../values/time-zones.js';
import { backUpTo } from './back-up.js';
import { settleRestored, type Settled } from './settle-restored.js';

export interface Replacement {
  config: Config;
  clock: Clock;
  /** A scratch SQLite ledger that holds the backup. */
  staged: string;
  madeAt: string | null;
  force: boolean;
}

export interface Replaced extends Settled {
  /** Where the ledger that was overwritten is kept. */
  kept: string | null;
}

/** One that has only been started holds nothing that anybody would miss. */
async function isInUse(db: Queries): Promise<boolean> {
  const counts = [
    db.event.count(),
    db.bill.count(),
    db.source.count(),
    db.member.count({ where: { isPlaceholder: false } }),
  ];
  return (await Promise.all(counts)).some((count) => count > 0);
}

async function refuseOverwriting(db: Queries): Promise<void> {
  if (await isInUse(db))
    throw new Refusal('There is already a ledger here, and restoring would overwrite it. To do that, add --force.');
}

/** A job in hand would write what it learned from the old ledger, such as a mailbox's cursor, into the new one. */
async function waitForJobs(db: Queries): Promise<void> {
  const deadline = Date.now() + LEASE_MS + 2000;
  while ((await db.lease.findMany()).some(isHeld)) {
    if (Date.now() > deadline)
      throw new Refusal('Renewals is at work on this ledger. Stop the service, and restore again.');
    await pause(100);
  }
}

function placeToKeep({ config, clock }: Replacement, ending: string): string {
  const folder = backupsFolderOf(config.dataDir);
  makeDataFolder(config.dataDir);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return join(folder, `before-restore-${clock().toISOString().slice(0, 10)}-${newId().slice(0, 4)}.${ending}`);
}

async function replaceInPlace(replacement: Replacement): Promise<Replaced> {
  const { config, clock, staged, madeAt, force } = replacement;
  const database = await openDatabase(config);
  try {
    if (!force) await refuseOverwriting(database.read);
    const kept = (await isInUse(database.read)) ? placeToKeep(replacement, 'backup') : null;
    if (kept) await backUpTo(config, kept, clock());
    await waitForJobs(database.read);
    return await database.write(async (transaction) => {
      if (!force) await refuseOverwriting(transaction.db);
      await database.queue.clear(transaction.db);
      await replaceRows(transaction, staged);
      const household = await findHousehold(transaction.db);
      if (!household) throw new Refusal('The backup holds no household, so there is nothing to restore.');
      const now = clock();
      const writing = { ...transaction, id: newId(), household, now, today: dateInZone(now, household.timezone) };
      return { kept, ...(await settleRestored(writing, madeAt)) };
    });
  } finally {
    await database.close();
  }
}

function moveLedger(from: string, to: string): void {
  for (const suffix of ['-wal', '-shm', '']) if (existsSync(from + suffix)) renameSync(from + suffix, to + suffix);
}

/** In one transaction. A SQLite ledger that cannot be opened is set aside, once the one to replace it is complete. */
export async function replaceLedger(replacement: Replacement, scratchFolder: string): Promise<Replaced> {
  const { config, force } = replacement;
  try {
    return await replaceInPlace(replacement);
  } catch (error) {
    if (!force || config.databaseUrl || !(isDamage(error) || error instanceof ForeignLedger)) throw error;
  }
  const settled = await replaceInPlace({ ...replacement, config: { ...config, dataDir: scratchFolder } });
  const kept = placeToKeep(replacement, 'db');
  moveLedger(ledgerFileOf(config.dataDir), kept);
  moveLedger(ledgerFileOf(scratchFolder), ledgerFileOf(config.dataDir));
  syncFolderOf(ledgerFileOf(config.dataDir));
  return { ...settled, kept };
}
