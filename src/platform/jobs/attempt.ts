import { messageOf } from '../../values/refusal.js';
import type { Database, Queries, Rows } from '../database/database.js';
import type { JobKind } from './job.js';
import { isHeld } from './lease-holder.js';
import { type Lease, releaseLease, takeLease, whileRenewing } from './lease.js';
import type { Log } from '../log.js';
import { redact } from '../redact.js';
import { askedPauseMs, backoffMs } from './backoff.js';

/**
 * - `woken`: runs if a wake-up is due, or if a run died with its process.
 * - `swept`: also runs without one, unless the subject is pausing after a failure.
 * - `drained`: runs regardless.
 */
export type Reason = 'woken' | 'swept' | 'drained';

export type Outcome =
  | { result: 'done' | 'not_due' | 'busy' | 'interrupted' }
  | { result: 'failed'; error: string; pauseWasAsked: boolean };

export interface Worker {
  database: Database;
  log: Log;
  stopping: AbortSignal;
}

interface HeldJob {
  id: { name: string; subject: string };
  lease: Lease;
  lastFailure: Rows.JobFailure | null;
}

const MAX_ERROR_LENGTH = 1000;

export function leasePrefixOf(kind: JobKind): string {
  return `job:${kind.name}:`;
}

export function describeFailure(error: unknown): string {
  return redact(messageOf(error)).slice(0, MAX_ERROR_LENGTH);
}

/** Trades the wake-up for a lease. So one that arrives during the run is a new row, and a dead run leaves its lease. */
async function claim(
  db: Queries,
  kind: JobKind,
  subject: string,
  reason: Reason,
): Promise<HeldJob | 'busy' | 'not_due'> {
  const id = { name: kind.name, subject };
  const key = leasePrefixOf(kind) + subject;
  const abandoned = await db.lease.findUnique({ where: { key } });
  if (abandoned && isHeld(abandoned)) return 'busy';
  const now = new Date();
  const woken = (await db.job.deleteMany({ where: { ...id, runAt: { lte: now } } })).count > 0;
  const lastFailure = await db.jobFailure.findUnique({ where: { name_subject: id } });
  const pausing = lastFailure !== null && lastFailure.retryAt > now;
  const due = woken || abandoned || reason === 'drained' || (reason === 'swept' && !pausing);
  return due ? { id, lease: await takeLease(db, key), lastFailure } : 'not_due';
}

async function wakeAt(db: Queries, id: HeldJob['id'], runAt: Date): Promise<void> {
  await db.job.upsert({ where: { name_subject: id }, create: { ...id, runAt }, update: { runAt } });
}

async function recordFailure(
  { database, log }: Worker,
  kind: JobKind,
  { id, lease, lastFailure }: HeldJob,
  thrown: unknown,
): Promise<Outcome> {
  const attempts = (lastFailure?.attempts ?? 0) + 1;
  const asked = askedPauseMs(thrown);
  const retryAt = new Date(Date.now() + Math.max(backoffMs(attempts), asked));
  const failure = {
    attempts,
    retryAt,
    error: describeFailure(thrown),
    failingSince: lastFailure?.failingSince ?? new Date(),
  };
  log.warn({ job: id.name, subject: id.subject, attempts, retryAt, err: thrown }, 'A job failed and will be retried');
  await database.bookkeep(async (db) => {
    // Wake-ups sent during the run wait too, or a job that enqueues itself and then fails would spin.
    await database.receiveWakeUps(db);
    if (!(await releaseLease(db, lease))) return;
    await db.jobFailure.upsert({ where: { name_subject: id }, create: { ...id, ...failure }, update: failure });
    await wakeAt(db, id, retryAt);
  });
  try {
    await kind.onFailure?.(id.subject, { attempts, since: failure.failingSince, error: failure.error });
  } catch (error) {
    log.error({ job: id.name, subject: id.subject, err: error }, "A job's failure could not be reported");
  }
  return { result: 'failed', error: failure.error, pauseWasAsked: asked > 0 };
}

/** One run of one subject, under its lease. It throws only when the database does. */
export async function attempt(worker: Worker, kind: JobKind, subject: string, reason: Reason): Promise<Outcome> {
  const { database, stopping } = worker;
  const claimed = await database.bookkeep(async (db) => {
    await database.receiveWakeUps(db);
    return claim(db, kind, subject, reason);
  });
  if (typeof claimed === 'string') return { result: claimed };

  const controller = new AbortController();
  const stop = (): void => controller.abort(stopping.reason);
  stopping.addEventListener('abort', stop);
  if (stopping.aborted) stop();
  try {
    controller.signal.throwIfAborted();
    await whileRenewing(database, claimed.lease, controller, () => kind.run(subject, controller.signal));
  } catch (error) {
    if (!controller.signal.aborted) return await recordFailure(worker, kind, claimed, error);
  } finally {
    stopping.removeEventListener('abort', stop);
  }

  // A run that was told to stop may have returned with work left, so it is woken again.
  const interrupted = controller.signal.aborted;
  await database.bookkeep(async (db) => {
    await releaseLease(db, claimed.lease);
    if (interrupted) return wakeAt(db, claimed.id, new Date());
    if (!claimed.lastFailure) return;
    await db.jobFailure.deleteMany({ where: claimed.id });
    await db.job.deleteMany({ where: { ...claimed.id, runAt: claimed.lastFailure.retryAt } });
  });
  return { result: interrupted ? 'interrupted' : 'done' };
}
