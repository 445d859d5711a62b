import type { Queries } from './queries.js';

export interface JobId {
  name: string;
  subject: string;
}

export interface Job extends JobId {
  /** By the wall clock, even in a replay. */
  runAt: Date;
}

/**
 * Where jobs wait: in pg-boss on PostgreSQL, and in the Job table on SQLite. A subject has at most one job that waits
 * and one that runs. Each change is part of the transaction of `db`, which for all but `add` and `clear` is `bookkeep`.
 */
export interface Queue {
  /** Each names another subject. Where one waits already, the earlier time holds. */
  add(db: Queries, jobs: Job[]): Promise<void>;
  /** Those that wait and were due by then, oldest first. */
  due(db: Queries, by: Date): Promise<JobId[]>;
  /** Starts the oldest due job of a kind whose subject is not `running`, and returns its subject. */
  claimNext(db: Queries, name: string, running: string[]): Promise<string | null>;
  /** Starts a job for this subject now, in place of any that it has. */
  claim(db: Queries, job: JobId): Promise<void>;
  finish(db: Queries, job: JobId): Promise<void>;
  /**
   * Ends a failed run, and returns when it is tried again: at `runAt` or, unless that `isFixed`, after a doubling pause
   * of the queue's own. A job that was added during the run waits too, or one that adds itself and fails would spin.
   */
  retry(db: Queries, job: Job, options: { isFixed: boolean }): Promise<Date>;
  clear(db: Queries): Promise<void>;
}
