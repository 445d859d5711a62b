import type { Queries } from './database.js';

export type WriteKind = 'ledger' | 'bookkeeping';

export interface WakeUp {
  name: string;
  subject: string;
  /** Milliseconds since 1970, by the wall clock. */
  runAt: number;
  delayed: boolean;
}

/** What differs between the two databases. */
export interface Connection {
  provider: 'sqlite' | 'postgresql';
  read: Queries;
  /** Holds the lock for its kind, against every process. Called for one transaction of a kind at a time. */
  transact<T>(kind: WriteKind, work: (db: Queries) => Promise<T>): Promise<T>;
  sendWakeUps(db: Queries, wakeUps: WakeUp[]): Promise<void>;
  receiveWakeUps: (db: Queries) => Promise<void>;
  hasWakeUpsToReceive: () => Promise<boolean>;
  close(): Promise<void>;
}

export const LOCK_WAIT_MS = 60_000;

/** Long enough to restore a large backup on a slow machine. */
export const TRANSACTION_LIMITS = { maxWait: 2 * LOCK_WAIT_MS, timeout: 30 * 60_000 };
