import type Sqlite from 'better-sqlite3';
import { messageOf } from '../../values/refusal.js';
import { asFault, isDamage } from '../database/faults.js';
import { readMigrations, type Migration } from '../database/migrations.js';
import { openSqlite } from '../database/sqlite/driver.js';
import { appliedTo, migrateSqlite } from '../database/sqlite/migrate.js';
import { codeOf } from '../error-code.js';
import type { Header } from './format.js';
import { damaged, madeByNewerRelease, readBackup, type Entry } from './read-backup.js';
import { quoted } from './snapshot.js';
import { tablesOf, type SqliteTable } from './sqlite-tables.js';

/** Stages a SQLite ledger itself, such as the copy that is kept before each migration. */
export async function stageLedgerCopy(file: string, scratch: string): Promise<void> {
  const source = openSqlite(file, { readonly: true });
  try {
    if (appliedTo(source).length === 0) throw damaged('it is a SQLite file, but holds no ledger');
    source.prepare('VACUUM INTO ?').run(scratch);
  } catch (error) {
    throw isDamage(asFault(error)) ? damaged('SQLite cannot read it, so it may be cut off') : error;
  } finally {
    source.close();
  }
  await migrateSqlite(scratch, readMigrations('sqlite'), { backUp: false });
}

type Insert = (row: unknown[]) => void;

/** What a column of each type may hold. SQLite itself would take anything. */
const FITS: Record<string, (cell: unknown) => boolean> = {
  TEXT: (cell) => typeof cell === 'string',
  INTEGER: Number.isSafeInteger,
  REAL: Number.isFinite,
  BOOLEAN: (cell) => typeof cell === 'boolean',
  BIGINT: (cell) => typeof cell === 'string' && /^-?\d{1,19}$/.test(cell),
  DATETIME: (cell) => typeof cell === 'string' && !Number.isNaN(Date.parse(cell)),
};

function inserterFor(db: Sqlite.Database, table: SqliteTable, columns: string[]): Insert {
  const checks = columns.map((column) => {
    const fits = FITS[table.columns.find(({ name }) => name === column)?.type ?? ''];
    if (!fits) throw madeByNewerRelease(`column ${table.name}.${column}`);
    return fits;
  });
  const statement = db.prepare(
    `INSERT INTO ${quoted(table.name)} (${columns.map(quoted).join()}) VALUES (${columns.map(() => '?').join()})`,
  );
  return (row) => {
    if (row.length !== columns.length || !row.every((cell, index) => cell === null || checks[index]?.(cell)))
      throw damaged(`a row does not fit the table ${table.name}`);
    statement.run(row.map((cell) => (typeof cell === 'boolean' ? Number(cell) : cell)));
  };
}

async function fill(scratch: string, entries: AsyncIterable<Entry>): Promise<void> {
  const db = openSqlite(scratch);
  try {
    db.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; BEGIN');
    const tables = tablesOf(db);
    // A migration may have put rows in, and the backup has them too.
    for (const { name } of tables) db.exec(`DELETE FROM ${quoted(name)}`);
    let insert: Insert | null = null;
    for await (const entry of entries) {
      if ('table' in entry) {
        const table = tables.find(({ name }) => name === entry.table);
        // Another program's table, in a PostgreSQL database that it shared, is not ours to restore.
        insert = table ? inserterFor(db, table, entry.columns) : (): void => {};
      } else if (insert && 'row' in entry) insert(entry.row);
      else throw damaged('a row belongs to no table');
    }
    if (db.prepare('PRAGMA foreign_key_check').get()) throw damaged('a row refers to one that is missing');
    db.exec('COMMIT');
  } catch (error) {
    throw String(codeOf(error)).startsWith('SQLITE_CONSTRAINT') ? damaged(messageOf(error)) : error;
  } finally {
    db.close();
  }
}

/**
 * Unpacks a backup into a scratch SQLite ledger of the release that made it, and then migrates that like any other.
 * So an old backup needs no code of its own, and a bad one is found before the real ledger is touched.
 */
export async function stageBackup(
  file: string,
  scratch: string,
  migrations: Migration[] = readMigrations('sqlite'),
): Promise<Header> {
  const entries = readBackup(file);
  try {
    const first = await entries.next();
    if (first.done || !('header' in first.value)) throw damaged('it has no header');
    const { header } = first.value;
    const unknown = header.migrations.find((name, index) => name !== migrations[index]?.name);
    if (unknown) throw madeByNewerRelease(`${header.release}, with migration ${unknown}`);
    await migrateSqlite(scratch, migrations.slice(0, header.migrations.length), { backUp: false });
    await fill(scratch, entries);
    await migrateSqlite(scratch, migrations, { backUp: false });
    return header;
  } finally {
    await entries.return(undefined);
  }
}
