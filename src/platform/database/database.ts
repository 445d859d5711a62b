import type { Config } from '../config/config.js';
import type { Connection, WakeUp, WriteKind } from './connection.js';
import { WriteQueue } from './write-queue.js';
import type { Prisma } from '../generated/sqlite/client.js';
import type { Enqueue } from '../jobs/job.js';

export type * as Rows from '../generated/sqlite/client.js';
export type { Prisma };
export { explainDatabaseError } from './faults.js';
export { insertMany } from './insert-many.js';

export type Queries = Prisma.TransactionClient;

export interface Transaction {
  db: Queries;
  enqueue: Enqueue;
  provider: Database['provider'];
}

export interface Database {
  provider: 'sqlite' | 'postgresql';
  /** Sees only what is committed, and refuses to write. */
  read: Queries;
  /**
   * The only way to change the ledger: one writer at a time, across processes, and on the disk when it returns.
   * Make no network call and start no other write inside. A failed statement fails the whole of it, even if its error is caught.
   */
  write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;
  /** For leases and the job tables only. It does not wait for the disk, since a sweep mends what a power cut loses. */
  bookkeep<T>(work: (db: Queries) => Promise<T>): Promise<T>;
  /** Moves wake-ups that are still on their way into the Job table. Call it inside `bookkeep`. */
  receiveWakeUps: (db: Queries) => Promise<void>;
  hasWakeUpsToReceive(): Promise<boolean>;
  /** Tells of this process's wake-ups once they are committed. Returns the way to stop listening. */
  onWakeUp(listener: (wakeUp: WakeUp) => void): () => void;
  /** Waits for writes that are under way. */
  close(): Promise<void>;
}

/** Creates the ledger if need be, and brings it up to this release. */
export async function openDatabase(config: Pick<Config, 'dataDir' | 'databaseUrl'>): Promise<Database> {
  const connection = config.databaseUrl
    ? await (await import('./postgresql.js')).connectPostgresql(config.databaseUrl)
    : await (await import('./sqlite.js')).connectSqlite(config.dataDir);
  return databaseOn(connection);
}

function databaseOn(connection: Connection): Database {
  const listeners = new Set<(wakeUp: WakeUp) => void>();
  const ledger = new WriteQueue();
  // SQLite has one lock for both kinds.
  const queues = { ledger, bookkeeping: connection.provider === 'sqlite' ? ledger : new WriteQueue() };
  let closing: Promise<void> | undefined;

  async function transact<T>(kind: WriteKind, work: (db: Queries) => Promise<T>): Promise<T> {
    if (closing) throw new Error('The database is closed.');
    return queues[kind].run(() => connection.transact(kind, async (db) => await work(db)));
  }

  return {
    provider: connection.provider,
    read: connection.read,
    async write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
      const wakeUps = new Map<string, WakeUp>();
      const enqueue: Enqueue = async (name, rawSubject, delayMs = 0) => {
        const subject = rawSubject.replaceAll('\0', '');
        const key = `${name}\0${subject}`;
        const runAt = Date.now() + Math.max(0, Math.ceil(delayMs));
        if (runAt < (wakeUps.get(key)?.runAt ?? Infinity))
          wakeUps.set(key, { name, subject, runAt, delayed: delayMs > 0 });
      };
      const result = await transact('ledger', async (db) => {
        const value = await work({ db, enqueue, provider: connection.provider });
        if (wakeUps.size > 0) await connection.sendWakeUps(db, [...wakeUps.values()]);
        return value;
      });
      for (const wakeUp of wakeUps.values()) for (const listener of listeners) listener(wakeUp);
      return result;
    },
    bookkeep: (work) => transact('bookkeeping', work),
    receiveWakeUps: connection.receiveWakeUps,
    hasWakeUpsToReceive: connection.hasWakeUpsToReceive,
    onWakeUp(listener: (wakeUp: WakeUp) => void): () => void {
      listeners.add(listener);
      return (): void => void listeners.delete(listener);
    },
    close(): Promise<void> {
      closing ??= Promise.all(Object.values(queues).map((queue) => queue.ended())).then(() => connection.close());
      return closing;
    },
  };
}
