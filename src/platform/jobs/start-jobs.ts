import { EventEmitter, once, setMaxListeners } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import type { Database } from '../database/database.js';
import type { Log } from '../log.js';
import type { JobKind } from './job.js';
import {
  beginRun,
  describeFailure,
  leaseKeyOf,
  listRuns,
  putBack,
  runJob,
  type ClaimedJob,
  type Worker,
} from './run-job.js';

export interface JobsHealth {
  ok: boolean;
  /** Why jobs cannot run at all. A job that fails is not this: see `listFailedJobs`. */
  problem: string | null;
  running: number;
  waiting: number;
}

export interface RunningJobs {
  health(): JobsHealth;
  /** Aborts the signal of each run and waits for them. What has not started stays queued. */
  stop(): Promise<void>;
}

const LOOK_EVERY_MS = 500;
const SWEEP_EVERY_MS = 60_000;
const TROUBLE_LASTS_MS = 3000;
const STALLED_AFTER_MS = 90_000;

function claimNext({ database, askedToPause }: Worker, name: string): Promise<ClaimedJob | null> {
  return database.bookkeep(async (db) => {
    const running = (await listRuns(db)).filter((run) => run.name === name).map(({ subject }) => subject);
    for (;;) {
      const subject = await database.queue.claimNext(db, name, running);
      if (subject === null) return null;
      const job = await beginRun(db, { name, subject });
      const pausedUntil = askedToPause.has(job.lease.key) && job.lastFailure?.retryAt;
      if (!pausedUntil || pausedUntil <= new Date()) return job;
      await putBack(database, db, job.id, pausedUntil);
    }
  });
}

/** Adds a job for each subject that has work left, unless it runs or pauses after a failure. False where none has. */
async function sweep(database: Database, kind: JobKind): Promise<boolean> {
  const { name } = kind;
  const overdue = await database.read.jobFailure.findMany({ where: { name, retryAt: { lte: new Date() } } });
  const subjects = new Set([...(await kind.pending()), ...overdue.map(({ subject }) => subject)]);
  if (subjects.size === 0) return false;
  await database.bookkeep(async (db) => {
    const runAt = new Date();
    const pausing = await db.jobFailure.findMany({ where: { name, retryAt: { gt: runAt } } });
    for (const job of [...pausing, ...(await listRuns(db))]) if (job.name === name) subjects.delete(job.subject);
    const jobs = [...subjects].map((subject) => ({ name, subject, runAt }));
    await database.queue.add(db, jobs);
  });
  return true;
}

/** It writes nothing while every run is alive. */
async function putBackDeadRuns(database: Database): Promise<void> {
  if ((await listRuns(database.read)).every(({ isAlive }) => isAlive)) return;
  await database.bookkeep(async (db) => {
    for (const { isAlive, ...id } of await listRuns(db)) if (!isAlive) await putBack(database, db, id);
  });
}

export async function startJobs(database: Database, kinds: JobKind[], log: Log): Promise<RunningJobs> {
  const names = new Set(kinds.map(({ name }) => name));
  if (names.size < kinds.length) throw new Error('Two kinds of job have the same name.');
  const controller = new AbortController();
  const stopping = controller.signal;
  const worker: Worker = { database, log, stopping, askedToPause: new Set() };
  /** Emits the name of a kind that may have a job to claim. */
  const wakeUps = new EventEmitter();
  setMaxListeners(0, stopping, wakeUps);
  const counts = { running: 0, waiting: 0 };
  let trouble = { message: '', at: 0 };
  let lookedAt = Date.now();

  function onTrouble(error: unknown): void {
    const message = describeFailure(error);
    // An outage is logged once, not twice a second.
    if (message !== trouble.message || Date.now() - trouble.at > SWEEP_EVERY_MS)
      log.error({ err: error }, 'Jobs cannot use the database');
    trouble = { message, at: Date.now() };
  }

  async function runWhatIsDue(kind: JobKind): Promise<void> {
    while (!stopping.aborted) {
      const job = await claimNext(worker, kind.name);
      if (!job) return;
      counts.running += 1;
      await runJob(worker, kind, job).finally(() => (counts.running -= 1));
    }
  }

  async function work(kind: JobKind): Promise<void> {
    const nextWakeUp = (): Promise<unknown> => once(wakeUps, kind.name, { signal: stopping }).catch(() => null);
    for (let wakeUp = nextWakeUp(); await wakeUp;) {
      // It listens before it claims, so that no wake-up falls in between.
      wakeUp = nextWakeUp();
      await runWhatIsDue(kind).catch(onTrouble);
    }
  }

  /** For retries, delayed jobs, and those that another process added or left. */
  async function look(): Promise<void> {
    await putBackDeadRuns(database);
    const due = (await database.queue.due(database.read, new Date())).filter(({ name }) => names.has(name));
    const running = new Set(due.length > 0 ? (await listRuns(database.read)).map(leaseKeyOf) : []);
    for (const job of due) if (!running.has(leaseKeyOf(job))) wakeUps.emit(job.name);
    counts.waiting = due.length;
    lookedAt = Date.now();
  }

  async function sweepAndWake(kind: JobKind): Promise<void> {
    try {
      if (await sweep(database, kind)) wakeUps.emit(kind.name);
    } catch (error) {
      log.error({ job: kind.name, err: error }, 'A sweep for unfinished work failed');
    }
  }

  async function repeat(everyMs: number, step: () => Promise<void>): Promise<void> {
    while (!stopping.aborted) {
      await step();
      await pause(everyMs, null, { signal: stopping }).catch(() => null);
    }
  }

  const stopListening = database.onEnqueued(({ name, isDelayed }) => isDelayed || wakeUps.emit(name));
  const loops = [
    ...kinds.flatMap((kind) => Array.from({ length: kind.concurrency ?? 1 }, () => work(kind))),
    ...kinds.map((kind) => repeat(kind.sweepEveryMs ?? SWEEP_EVERY_MS, () => sweepAndWake(kind))),
    repeat(LOOK_EVERY_MS, () => look().catch(onTrouble)),
  ];

  return {
    health(): JobsHealth {
      let problem: string | null = null;
      if (Date.now() - lookedAt > STALLED_AFTER_MS) problem = 'The database has stopped answering.';
      if (Date.now() - trouble.at < TROUBLE_LASTS_MS) problem = trouble.message;
      if (stopping.aborted) problem = 'The service is stopping.';
      return { ok: problem === null, problem, ...counts };
    },
    async stop(): Promise<void> {
      controller.abort();
      stopListening();
      await Promise.all(loops);
    },
  };
}
