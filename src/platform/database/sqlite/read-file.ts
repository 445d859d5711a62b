import type Sqlite from 'better-sqlite3';
import { asFault, DAMAGED, DatabaseFault, isDiskFull } from '../faults.js';
import { openSqlite } from './driver.js';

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

/**
 * Even a reader needs room for the index of the write-ahead log, unless another process has made it already. A
 * connection that has the file to itself keeps that index in memory. This must come before its first read.
 */
export const READ_ALONE = 'PRAGMA locking_mode = EXCLUSIVE; PRAGMA query_only = ON';

function beginReading(file: string, settings: string): Sqlite.Database {
  const db = openSqlite(file, { fileMustExist: true, timeout: 5000 });
  try {
    return db.exec(`${settings}; BEGIN; SELECT COUNT(*) FROM sqlite_master`);
  } catch (error) {
    db.close();
    throw error;
  }
}

/** One view of the ledger, whatever is written meanwhile. It needs no free space. */
export function openToRead(file: string): Sqlite.Database {
  try {
    return beginReading(file, 'PRAGMA query_only = ON');
  } catch (error) {
    if (!isDiskFull(asFault(error))) throw error;
    return beginReading(file, READ_ALONE);
  }
}
