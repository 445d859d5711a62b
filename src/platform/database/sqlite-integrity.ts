import { asFault, DAMAGED, DatabaseFault } from './faults.js';
import { openSqlite } from './sqlite-driver.js';

/** Reads every page, and so finds damage that no query has met yet. */
export function checkIntegrity(file: string): void {
  const db = openSqlite(file, { fileMustExist: true, timeout: 5000 });
  try {
    if (db.pragma('integrity_check(1)', { simple: true }) !== 'ok') throw new DatabaseFault(DAMAGED);
  } catch (error) {
    throw asFault(error);
  } finally {
    db.close();
  }
}
