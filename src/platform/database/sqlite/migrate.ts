import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { backupsFolderOf } from '../../files/data-folder.js';
import {
  createHistoryTable,
  recordMigration,
  SELECT_APPLIED,
  unapplied,
  type AppliedMigration,
  type Migration,
} from '../migrations.js';
import { whenUnlocked, openSqlite } from './driver.js';

import type Sqlite from 'better-sqlite3';

export function appliedTo(db: Sqlite.Database): AppliedMigration[] {
  const hasHistory = db.prepare(`SELECT 1 FROM sqlite_master WHERE name = '_prisma_migrations'`).get();
  return hasHistory ? db.prepare<[], AppliedMigration>(SELECT_APPLIED).all() : [];
}

/** On a second connection, since the first is inside the transaction that keeps other writers out. */
function keepCopy(file: string, migration: Migration): void {
  const backup = join(backupsFolderOf(dirname(file)), `before-${migration.name}.db`);
  const draft = `${backup}.partial`;
  mkdirSync(dirname(backup), { recursive: true, mode: 0o700 });
  const reader = openSqlite(file, { readonly: true });
  try {
    writeFileSync(draft, '', { mode: 0o600 });
    reader.pragma('synchronous = FULL');
    reader.prepare('VACUUM INTO ?').run(draft);
    renameSync(draft, backup);
  } finally {
    reader.close();
    rmSync(draft, { force: true });
  }
}

function applyNext(db: Sqlite.Database, migrations: Migration[], backUp: boolean): void {
  // Asked again under the lock: another process may have been first.
  const applied = appliedTo(db);
  const [next] = unapplied(migrations, applied);
  if (!next) return;
  if (backUp) keepCopy(db.name, next);
  db.exec(createHistoryTable('DATETIME'));
  db.exec(next.sql);
  if (db.prepare('PRAGMA foreign_key_check').get())
    throw new Error(`Migration ${next.name} would orphan rows, so it was undone.`);
  db.prepare(recordMigration('?, ?, ?')).run(randomUUID(), next.checksum, next.name);
}

export async function migrateSqlite(
  file: string,
  migrations: Migration[],
  { backUp }: { backUp: boolean } = { backUp: true },
): Promise<void> {
  const db = openSqlite(file, { timeout: 0 });
  try {
    await whenUnlocked(() => {
      db.pragma('journal_mode = WAL');
      db.pragma('synchronous = FULL');
      // A migration rebuilds a table by dropping it, which must not cascade. Inside a transaction this could not be set.
      db.pragma('foreign_keys = OFF');
      const step = db.transaction(applyNext);
      // One copy of an existing ledger is kept, from before the first step.
      for (let isFirst = appliedTo(db).length > 0; unapplied(migrations, appliedTo(db)).length > 0; isFirst = false)
        step.immediate(db, migrations, backUp && isFirst);
    });
  } finally {
    db.close();
  }
}
