import { setMaxListeners } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import type { Database } from '../database/database.js';
import type { JobKind } from './job.js';
import type { Log } from '../log.js';
import { describeFailure } from './attempt.js';
import { findDueWork } from './due-work.js';
import { Lane } from './lane.js';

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

export async function startJobs(database: Database, kinds: JobKind[], log: Log): Promise<RunningJobs> {
  const controller = new AbortController();
  const stopping = controller.signal;
  setMaxListeners(0, stopping);
  let trouble = { message: '', at: 0 };
  let lookedAt = Date.now();

  function onTrouble(error: unknown): void {
    const message = describeFailure(error);
    // An outage is logged once, not twice a second.
    if (message !== trouble.message || Date.now() - trouble.at > SWEEP_EVERY_MS)
      log.error({ err: error }, 'Jobs cannot use the database');
    trouble = { message, at: Date.now() };
  }

  const lanes = new Map(kinds.map((kind) => [kind.name, new Lane(kind, { database, log, stopping }, onTrouble)]));
  if (lanes.size < kinds.length) throw new Error('Two kinds of job have the same name.');

  async function repeat(everyMs: number, step: () => Promise<void>): Promise<void> {
    while (!stopping.aborted) {
      await step();
      await pause(everyMs, null, { signal: stopping }).catch(() => null);
    }
  }

  async function look(): Promise<void> {
    // A lane with a backlog is looked at again once it is through it.
    const free = [...lanes.values()].filter((lane) => lane.waiting.size <= lane.running.size);
    for (const { kind, subject, busy } of await findDueWork(
      database,
      free.map((lane) => lane.kind),
    )) {
      if (!busy) lanes.get(kind.name)?.offer(subject, 'woken');
    }
    lookedAt = Date.now();
  }

  async function sweep(lane: Lane): Promise<void> {
    try {
      for (const subject of await lane.kind.pending()) lane.offer(subject, 'swept');
    } catch (error) {
      log.error({ job: lane.kind.name, err: error }, 'A sweep for unfinished work failed');
    }
  }

  const stopListening = database.onWakeUp(({ name, subject, runAt, delayed }) => {
    const offer = (): void => lanes.get(name)?.offer(subject, 'woken');
    if (!delayed) offer();
    // A longer delay is left to the regular look.
    else if (runAt - Date.now() < 2 * LOOK_EVERY_MS) setTimeout(offer, Math.max(0, runAt - Date.now()) + 2).unref();
  });
  const loops = [
    repeat(LOOK_EVERY_MS, () => look().catch(onTrouble)),
    ...[...lanes.values()].map((lane) => repeat(lane.kind.sweepEveryMs ?? SWEEP_EVERY_MS, () => sweep(lane))),
  ];

  return {
    health(): JobsHealth {
      let problem: string | null = null;
      if (Date.now() - lookedAt > STALLED_AFTER_MS) problem = 'The database has stopped answering.';
      if (Date.now() - trouble.at < TROUBLE_LASTS_MS) problem = trouble.message;
      if (stopping.aborted) problem = 'The service is stopping.';
      const count = (part: 'running' | 'waiting'): number =>
        [...lanes.values()].reduce((sum, lane) => sum + lane[part].size, 0);
      return { ok: problem === null, problem, running: count('running'), waiting: count('waiting') };
    },
    async stop(): Promise<void> {
      controller.abort();
      stopListening();
      await Promise.all([...loops, ...[...lanes.values()].flatMap((lane) => [...lane.running.values()])]);
    },
  };
}
