import type { Config } from '../config/config.js';
import type { Enqueue } from '../jobs/job.js';
import type { Connection, WriteKind } from './connection.js';
import type { Provider, Queries, Transaction } from './queries.js';
import type { Job, Queue } from './queue.js';
import { WriteTurns } from './write-turns.js';

export { explainDatabaseError } from './faults.js';
export { insertMany } from './insert-many.js';
export type { Prisma, Queries, Rows, Transaction } from './queries.js';

interface Enqueued extends Job {
  isDelayed: boolean;
}

export interface Database {
  provider: Provider;
  /** Sees only what is committed, and refuses to write. */
  read: Queries;
  /**
   * The only way to change the ledger: one writer at a time, across processes, and on the disk when it returns.
   * Make no network call and start no other write inside. A failed statement fails the whole of it, even if its error is caught.
   */
  write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;
  /** For the queue, its leases and its failures only. It does not wait for the disk, since a sweep mends what a power cut loses. */
  bookkeep<T>(work: (db: Queries) => Promise<T>): Promise<T>;
  queue: Queue;
  /** Tells of the jobs that this process enturns, once they are committed. Returns the way to stop listening. */
  onEnqueued(listener: (job: Enqueued) => void): () => void;
  /** Waits for writes that are under way. */
  close(): Promise<void>;
}

/** Creates the ledger if need be, and brings it up to this release. */
export async function openDatabase(config: Pick<Config, 'dataDir' | 'databaseUrl'>): Promise<Database> {
  const connection = config.databaseUrl
    ? await (await import('./postgresql/connect.js')).connectPostgresql(config.databaseUrl)
    : await (await import('./sqlite/connect.js')).connectSqlite(config.dataDir);
  return databaseOn(connection);
}

function databaseOn(connection: Connection): Database {
  const listeners = new Set<(job: Enqueued) => void>();
  const ledger = new WriteTurns();
  // SQLite has one lock for both kinds.
  const turns = { ledger, bookkeeping: connection.provider === 'sqlite' ? ledger : new WriteTurns() };
  let closing: Promise<void> | undefined;

  async function transact<T>(kind: WriteKind, work: (db: Queries) => Promise<T>): Promise<T> {
    if (closing) throw new Error('The database is closed.');
    return turns[kind].run(() => connection.transact(kind, async (db) => await work(db)));
  }

  return {
    provider: connection.provider,
    read: connection.read,
    async write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
      const jobs = new Map<string, Enqueued>();
      const enqueue: Enqueue = async (name, rawSubject, delayMs = 0) => {
        const subject = rawSubject.replaceAll('\0', '');
        const key = `${name}\0${subject}`;
        const runAt = new Date(Date.now() + Math.max(0, Math.ceil(delayMs)));
        const known = jobs.get(key);
        if (!known || runAt < known.runAt) jobs.set(key, { name, subject, runAt, isDelayed: delayMs > 0 });
      };
      const result = await transact('ledger', async (db) => {
        const value = await work({ db, enqueue, provider: connection.provider });
        if (jobs.size > 0) await connection.queue.add(db, [...jobs.values()]);
        return value;
      });
      for (const job of jobs.values()) for (const listener of listeners) listener(job);
      return result;
    },
    bookkeep: (work) => transact('bookkeeping', work),
    queue: connection.queue,
    onEnqueued(listener: (job: Enqueued) => void): () => void {
      listeners.add(listener);
      return (): void => void listeners.delete(listener);
    },
    close(): Promise<void> {
      closing ??= Promise.all(Object.values(turns).map((each) => each.ended())).then(() => connection.close());
      return closing;
    },
  };
}
