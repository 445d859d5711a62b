import { onTestFinished } from 'vitest';
import type { Database } from '../../../src/platform/database/database.js';
import type { JobKind } from '../../../src/platform/jobs/job.js';
import { startJobs } from '../../../src/platform/jobs/start-jobs.js';
import { silentLog } from '../../../src/platform/log.js';

/** A kind that lists the subjects it was run for. */
export function recording(name: string, parts: Partial<JobKind> = {}) {
  const runs: string[] = [];
  const run: JobKind['run'] = async (subject, signal) => {
    runs.push(subject);
    await parts.run?.(subject, signal);
  };
  return { name, pending: async () => [], ...parts, run, runs };
}

export function wake(database: Database, name: string, subject: string, delayMs?: number) {
  return database.write(({ enqueue }) => enqueue(name, subject, delayMs));
}

export async function serveJobs(database: Database, ...kinds: JobKind[]) {
  const jobs = await startJobs(database, kinds, silentLog);
  onTestFinished(() => jobs.stop());
  return jobs;
}

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

/** Those that are due within a day, or within `ms`. */
export function waitingJobs(database: Database, ms = 86_400_000) {
  return database.queue.due(database.read, new Date(Date.now() + ms));
}
