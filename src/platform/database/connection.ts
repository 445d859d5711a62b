import type { Provider, Queries } from './queries.js';
import type { Queue } from './queue.js';

export type WriteKind = 'ledger' | 'bookkeeping';

/** What differs between the two databases. */
export interface Connection {
  provider: Provider;
  read: Queries;
  /** Holds the lock for its kind, against every process. Called for one transaction of a kind at a time. */
  transact<T>(kind: WriteKind, work: (db: Queries) => Promise<T>): Promise<T>;
  queue: Queue;
  close(): Promise<void>;
}

export const LOCK_WAIT_MS = 60_000;

/** Long enough to restore a large backup on a slow machine. */
export const TRANSACTION_LIMITS = { maxWait: 2 * LOCK_WAIT_MS, timeout: 30 * 60_000 };
