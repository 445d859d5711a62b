import { messageOf } from '../../values/refusal.js';
import type { Database, Queries, Rows } from '../database/database.js';
import type { JobId } from '../database/queue.js';
import type { Log } from '../log.js';
import { redact } from '../redact.js';
import { askedPauseMs, backoffMs, DOUBLINGS } from './backoff.js';
import type { JobKind } from './job.js';
import { isHeld, type Lease, releaseLease, takeLease, whileRenewing } from './lease.js';

export interface Worker {
  database: Database;
  log: Log;
  stopping: AbortSignal;
  /** The lease keys of jobs that the other side asked to pause, which a fresh wake-up must not cut short. */
  askedToPause: Set<string>;
}

export interface ClaimedJob {
  id: JobId;
  lease: Lease;
  lastFailure: Rows.JobFailure | null;
}

export type Outcome = { result: 'done' | 'interrupted' } | { result: 'failed'; error: string };

const MAX_ERROR_LENGTH = 1000;

export function describeFailure(error: unknown): string {
  return redact(messageOf(error)).slice(0, MAX_ERROR_LENGTH);
}

export function leaseKeyOf({ name, subject }: JobId): string {
  return `job:${name}:${subject}`;
}

/** The runs of every process, with those that died with theirs. */
export async function listRuns(db: Queries): Promise<(JobId & { isAlive: boolean })[]> {
  return (await db.lease.findMany()).map((lease) => {
    const [, name = '', ...subject] = lease.key.split(':');
    return { name, subject: subject.join(':'), isAlive: isHeld(lease) };
  });
}

/** Call it in the transaction that claims the job. */
export async function beginRun(db: Queries, id: JobId): Promise<ClaimedJob> {
  const lastFailure = await db.jobFailure.findUnique({ where: { name_subject: id } });
  return { id, lease: await takeLease(db, leaseKeyOf(id)), lastFailure };
}

/** Ends a run that did not do its work, which then waits again. */
export async function putBack({ queue }: Database, db: Queries, id: JobId, runAt: Date = new Date()): Promise<void> {
  await db.lease.deleteMany({ where: { key: leaseKeyOf(id) } });
  await queue.finish(db, id);
  await queue.add(db, [{ ...id, runAt }]);
}

async function recordFailure(
  { database, log, askedToPause }: Worker,
  kind: JobKind,
  { id, lease, lastFailure }: ClaimedJob,
  thrown: unknown,
): Promise<Outcome> {
  const attempts = (lastFailure?.attempts ?? 0) + 1;
  const failure = { attempts, error: describeFailure(thrown), failingSince: lastFailure?.failingSince ?? new Date() };
  const asked = askedPauseMs(thrown);
  if (asked > 0) askedToPause.add(lease.key);
  const runAt = new Date(Date.now() + Math.max(backoffMs(attempts), asked));
  log.warn({ job: id.name, subject: id.subject, attempts, err: thrown }, 'A job failed and will be retried');
  await database.bookkeep(async (db) => {
    if (!(await releaseLease(db, lease))) return;
    // pg-boss's own pauses take no Retry-After, and would grow to a day.
    const retryAt = await database.queue.retry(db, { ...id, runAt }, { isFixed: asked > 0 || attempts > DOUBLINGS });
    const row = { ...id, ...failure, retryAt };
    await db.jobFailure.upsert({ where: { name_subject: id }, create: row, update: row });
  });
  try {
    await kind.onFailure?.(id.subject, { attempts, since: failure.failingSince, error: failure.error });
  } catch (error) {
    log.error({ job: id.name, subject: id.subject, err: error }, "A job's failure could not be reported");
  }
  return { result: 'failed', error: failure.error };
}

/** It throws only when the database does. */
export async function runJob(worker: Worker, kind: JobKind, job: ClaimedJob): Promise<Outcome> {
  const { database, stopping } = worker;
  const { id, lease } = job;
  worker.askedToPause.delete(lease.key);
  const controller = new AbortController();
  const stop = (): void => controller.abort(stopping.reason);
  stopping.addEventListener('abort', stop);
  if (stopping.aborted) stop();
  try {
    controller.signal.throwIfAborted();
    await whileRenewing(database, lease, controller, () => kind.run(id.subject, controller.signal));
  } catch (error) {
    if (!controller.signal.aborted) return await recordFailure(worker, kind, job, error);
  } finally {
    stopping.removeEventListener('abort', stop);
  }

  // A run that was told to stop may have returned with work left.
  const isInterrupted = controller.signal.aborted;
  await database.bookkeep(async (db) => {
    // Whoever took it for dead has put it back.
    if (!(await releaseLease(db, lease))) return;
    if (isInterrupted) return putBack(database, db, id);
    await database.queue.finish(db, id);
    if (job.lastFailure) await db.jobFailure.deleteMany({ where: id });
  });
  return { result: isInterrupted ? 'interrupted' : 'done' };
}
