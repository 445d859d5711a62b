import { setTimeout as pause } from 'node:timers/promises';
import type { Database } from '../database/database.js';
import type { JobKind } from './job.js';
import { isHeld, LEASE_MS } from './lease.js';
import type { Log } from '../log.js';
import { beginRun, describeFailure, leaseKeyOf, listRuns, runJob, type Outcome, type Worker } from './run-job.js';

export interface DrainFailure {
  name: string;
  /** Empty where the kind could not even list its subjects. */
  subject: string;
  error: string;
}

/** Past these, jobs are waking each other in a circle. */
const MAX_FAILED_RUNS = 3;
const MAX_RUNS = 10_000;

/** One kind's progress through a drain. */
class Drain {
  readonly woken = new Set<string>();
  readonly errors = new Map<string, string>();
  /** Still pending after their own run, so that being pending is no news. */
  private stuck = new Set<string>();
  private readonly tallies = new Map<string, { runs: number; failed: number }>();

  constructor(
    readonly kind: JobKind,
    private readonly worker: Worker,
  ) {}

  /** False where there was nothing new. */
  async round(): Promise<boolean> {
    const pending = await this.pending();
    this.stuck = new Set(pending.filter((subject) => this.stuck.has(subject)));
    const fresh = new Set([...this.woken, ...pending.filter((subject) => !this.stuck.has(subject))]);
    let ran = false;
    for (const subject of fresh) ran = (await this.run(subject)) || ran;
    if (ran)
      this.stuck = new Set((await this.pending()).filter((subject) => fresh.has(subject) || this.stuck.has(subject)));
    return ran;
  }

  private async pending(): Promise<string[]> {
    try {
      return await this.kind.pending();
    } catch (error) {
      this.errors.set('', describeFailure(error));
      return [];
    }
  }

  private async run(subject: string): Promise<boolean> {
    this.woken.delete(subject);
    const tally = this.tallies.get(subject) ?? { runs: 0, failed: 0 };
    this.tallies.set(subject, tally);
    if (tally.runs >= MAX_RUNS) this.errors.set(subject, `It was still not finished after ${MAX_RUNS} runs.`);
    if (tally.runs >= MAX_RUNS || tally.failed >= MAX_FAILED_RUNS) return false;
    tally.runs++;
    const outcome = await this.runInTurn(subject);
    if (outcome.result === 'done') this.errors.delete(subject);
    if (outcome.result === 'interrupted') this.woken.add(subject);
    if (outcome.result === 'failed') {
      tally.failed++;
      this.errors.set(subject, outcome.error);
      this.woken.delete(subject);
    }
    return true;
  }

  /** Waits long enough for a dead process's lease to run out. A holder that outlasts that is alive, and keeps the work. */
  private async runInTurn(subject: string): Promise<Outcome | { result: 'busy' }> {
    const { database } = this.worker;
    const id = { name: this.kind.name, subject };
    const deadline = Date.now() + LEASE_MS + 1000;
    for (;;) {
      const job = await database.bookkeep(async (db) => {
        const lease = await db.lease.findUnique({ where: { key: leaseKeyOf(id) } });
        if (lease && isHeld(lease)) return null;
        await database.queue.claim(db, id);
        return beginRun(db, id);
      });
      if (job) return runJob(this.worker, this.kind, job);
      if (Date.now() > deadline) return { result: 'busy' };
      await pause(50);
    }
  }
}

/**
 * Does now, through the same queue as the service, all that is pending, due or waiting for a retry, and whatever that
 * leads to. Delayed wake-ups are left for later. `failures` holds the subjects whose last run failed.
 */
export async function drainJobs(database: Database, kinds: JobKind[], log: Log): Promise<{ failures: DrainFailure[] }> {
  const worker = { database, log, stopping: new AbortController().signal, askedToPause: new Set<string>() };
  const drains = new Map(kinds.map((kind) => [kind.name, new Drain(kind, worker)]));
  const wake = (name: string, subject: string): void => void drains.get(name)?.woken.add(subject);
  const stopListening = database.onEnqueued(({ name, subject, isDelayed }) => {
    if (!isDelayed) wake(name, subject);
  });
  try {
    const dead = (await listRuns(database.read)).filter(({ isAlive }) => !isAlive);
    const due = await database.queue.due(database.read, new Date());
    for (const { name, subject } of [...dead, ...due, ...(await database.read.jobFailure.findMany())])
      wake(name, subject);
    // Round and round, until every kind in a row has had nothing new.
    const ring = [...drains.values()];
    for (let turn = 0, idle = 0; idle < ring.length; turn += 1)
      idle = (await ring[turn % ring.length]?.round()) ? 0 : idle + 1;
  } finally {
    stopListening();
  }
  return {
    failures: [...drains].flatMap(([name, { errors }]) =>
      [...errors].map(([subject, error]) => ({ name, subject, error })),
    ),
  };
}
