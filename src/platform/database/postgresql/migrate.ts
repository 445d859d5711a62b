import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import {
  type AppliedMigration,
  createHistoryTable,
  type Migration,
  recordMigration,
  SELECT_APPLIED,
  unapplied,
} from '../migrations.js';

/** Advisory locks are named by number. The first is "RENW", which keeps ours apart from another program's. */
export const LOCKS = { ledger: '1380273751, 1', bookkeeping: '1380273751, 2' };

export async function appliedTo(client: pg.ClientBase): Promise<AppliedMigration[]> {
  const history = await client.query(
    `SELECT 1 FROM pg_tables WHERE schemaname = 'public' AND tablename = '_prisma_migrations'`,
  );
  return history.rowCount ? (await client.query<AppliedMigration>(SELECT_APPLIED)).rows : [];
}

export async function migratePostgresql(pool: pg.Pool, migrations: Migration[]): Promise<void> {
  const client = await pool.connect();
  try {
    if (unapplied(migrations, await appliedTo(client)).length > 0) {
      await client.query(`BEGIN READ WRITE; SELECT pg_advisory_xact_lock(${LOCKS.ledger})`);
      // Asked again under the lock: another process may have been first.
      for (const migration of unapplied(migrations, await appliedTo(client))) {
        await client.query(createHistoryTable('TIMESTAMPTZ'));
        await client.query(migration.sql);
        await client.query(recordMigration('$1, $2, $3'), [randomUUID(), migration.checksum, migration.name]);
      }
      await client.query('COMMIT');
    }
    client.release();
  } catch (error) {
    // Closing the connection rolls back.
    client.release(true);
    throw error;
  }
}
