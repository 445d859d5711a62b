import type Sqlite from 'better-sqlite3';
import { openSqlite } from '../database/sqlite/driver.js';
import type { Transaction } from '../database/database.js';
import { insertInto } from '../database/insert-many.js';
import { quoted } from './snapshot.js';
import { rowsOf, tablesOf, type SqliteTable } from './sqlite-tables.js';

const ROWS_AT_ONCE = 250;

async function copyTable(transaction: Transaction, source: Sqlite.Database, table: SqliteTable): Promise<void> {
  const batch: object[] = [];
  for (const row of rowsOf(source, table)) {
    batch.push(Object.fromEntries(table.columns.map(({ name }, index) => [name, row[index]])));
    if (batch.length === ROWS_AT_ONCE) await insertInto(transaction, table.name, batch.splice(0));
  }
  await insertInto(transaction, table.name, batch);
}

/** PostgreSQL's counters take no notice of rows that bring their own id. They never go back, in case of a rollback. */
async function advanceCounters({ db }: Transaction): Promise<void> {
  const counted = await db.$queryRaw<{ table: string; column: string; counter: string }[]>`
    SELECT table_name::text AS "table", column_name::text AS "column",
      pg_get_serial_sequence(quote_ident(table_name), column_name) AS counter
    FROM information_schema.columns WHERE table_schema = 'public' AND column_default LIKE 'nextval(%'`;
  for (const { table, column, counter } of counted) {
    await db.$executeRawUnsafe(
      `SELECT setval($1::text::regclass, GREATEST(nextval($1::text::regclass), MAX(${quoted(column)}))) FROM ${quoted(table)}`,
      counter,
    );
  }
}

/** Makes the ledger hold just what the SQLite ledger in `staged` holds. Both must have had every migration. */
export async function replaceRows(transaction: Transaction, staged: string): Promise<void> {
  const { db, provider } = transaction;
  const source = openSqlite(staged, { fileMustExist: true });
  try {
    const tables = tablesOf(source);
    for (const { name } of tables.toReversed()) await db.$executeRawUnsafe(`DELETE FROM ${quoted(name)}`);
    await db.jobFailure.deleteMany();
    for (const table of tables) await copyTable(transaction, source, table);
    if (provider === 'postgresql') await advanceCounters(transaction);
  } finally {
    source.close();
  }
}
