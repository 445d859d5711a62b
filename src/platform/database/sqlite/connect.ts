import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeDataFolder } from '../../files/data-folder.js';
import type { Queries } from '../queries.js';
import { PrismaBetterSqlite3 } from '../../generated/sqlite-adapter.js';
import { PrismaClient } from '../../generated/sqlite/client.js';
import { type Connection, TRANSACTION_LIMITS, type WriteKind } from '../connection.js';
import { asFault, isDiskFull } from '../faults.js';
import { abandon, type Adapter, type AdapterTransaction, guardAdapter, statement } from '../guarded-adapter.js';
import { sqliteQueue } from './queue.js';
import { readMigrations, unapplied } from '../migrations.js';
import { whenUnlocked } from './driver.js';
import { openToRead, READ_ALONE } from './read-file.js';
import { appliedTo, migrateSqlite } from './migrate.js';

const LONG_WRITE_MS = 1000;

export function ledgerFileOf(dataDir: string): string {
  return join(dataDir, 'ledger.db');
}

/** SQLite gives its other files the mode of this one. */
function createPrivately(file: string): void {
  try {
    // Never opens an existing ledger: closing any descriptor of a file drops this process's locks on it.
    writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
  } catch {
    // It exists, or SQLite is about to say why it cannot.
  }
}

async function beginWriting(writer: Adapter, kind: WriteKind): Promise<AdapterTransaction> {
  await writer.executeScript(`PRAGMA synchronous = ${kind === 'ledger' ? 'FULL' : 'NORMAL'}`);
  const transaction = await writer.startTransaction();
  try {
    // BEGIN is deferred, so a statement that changes nothing takes the write lock before anything is read.
    await transaction.executeRaw(statement('DELETE FROM "Lease" WHERE 0'));
    return transaction;
  } catch (error) {
    await abandon(transaction);
    throw error;
  }
}

/** No lease can be renewed while the one lock is held, so a long write gives them back the time that it took. */
async function withLeasesPaused<T>(db: Queries, work: (db: Queries) => Promise<T>): Promise<T> {
  const startedAt = Date.now();
  const result = await work(db);
  const took = Date.now() - startedAt;
  if (took < LONG_WRITE_MS) return result;
  for (const { key, expiresAt } of await db.lease.findMany()) {
    await db.lease.update({ where: { key }, data: { expiresAt: new Date(expiresAt.getTime() + took) } });
  }
  return result;
}

function isUpToDate(file: string): boolean {
  const db = openToRead(file);
  try {
    return unapplied(readMigrations('sqlite'), appliedTo(db)).length === 0;
  } finally {
    db.close();
  }
}

/** Null where the ledger can be written to. On a full disk one that needs no migration can still be read. */
async function whyOnlyReadable(file: string): Promise<unknown> {
  try {
    await migrateSqlite(file, readMigrations('sqlite'));
    return null;
  } catch (error) {
    const fault = asFault(error);
    if (isDiskFull(fault) && statSync(file).size > 0 && isUpToDate(file)) return fault;
    throw fault;
  }
}

export async function connectSqlite(dataDir: string): Promise<Connection> {
  const file = ledgerFileOf(dataDir);
  makeDataFolder(dataDir);
  createPrivately(file);
  const fullDisk = await whyOnlyReadable(file);

  const readers = new PrismaBetterSqlite3({ url: file, timeout: 5000 });
  let kindInHand: WriteKind = 'ledger';

  // On one connection a read would join whichever transaction was open. So one client gets two, and a serializable
  // transaction, which only `transact` asks for, goes to the one that may write.
  async function connect(): Promise<Adapter> {
    const reader = await readers.connect();
    if (fullDisk) return reader.executeScript(READ_ALONE).then(() => guardAdapter(reader));
    const writer = await new PrismaBetterSqlite3({ url: file, timeout: 0 }).connect();
    await reader.executeScript('PRAGMA query_only = ON');
    await whenUnlocked(() =>
      writer.executeScript('PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216'),
    );
    const begin: Adapter['startTransaction'] = (level) =>
      level === 'SERIALIZABLE' ? whenUnlocked(() => beginWriting(writer, kindInHand)) : reader.startTransaction();
    return { ...guardAdapter(reader, begin), dispose: () => reader.dispose().then(() => writer.dispose()) };
  }

  const client = new PrismaClient({
    adapter: { provider: readers.provider, adapterName: readers.adapterName, connect },
    errorFormat: 'minimal',
    transactionOptions: TRANSACTION_LIMITS,
  });
  return {
    provider: 'sqlite',
    read: client,
    transact(kind, work) {
      if (fullDisk) return Promise.reject(fullDisk);
      kindInHand = kind;
      return client.$transaction((db) => withLeasesPaused(db, work), { isolationLevel: 'Serializable' });
    },
    queue: sqliteQueue,
    close: () => client.$disconnect(),
  };
}
