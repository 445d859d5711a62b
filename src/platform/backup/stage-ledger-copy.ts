import { asFault, isDamage } from '../database/faults.js';
import { readMigrations } from '../database/migrations.js';
import { openSqlite } from '../database/sqlite-driver.js';
import { appliedTo, migrateSqlite } from '../database/sqlite-migrate.js';
import { damaged } from './read-backup.js';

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
