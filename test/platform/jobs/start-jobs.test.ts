import { once } from 'node:events';
import { expect, test } from 'vitest';
import { backoffMs } from '../../../src/platform/jobs/backoff.js';
import { listFailedJobs, retryFailedJobs } from '../../../src/platform/jobs/failed-jobs.js';
import { testDatabase, testLedger } from '../../support/database.js';
import { gate, recording, serveJobs, waitingJobs, wake } from './job-kinds.js';

test('a slow kind blocks no other, and wake-ups during its run give exactly one more', async () => {
  const database = await testDatabase();
  const { open, opened } = gate();
  const slow = recording('slow', { run: () => opened, concurrency: 2 });
  const quick = recording('quick');
  const jobs = await serveJobs(database, slow, quick);
  await wake(database, 'slow', 'a');
  await expect.poll(() => slow.runs).toEqual(['a']);
  for (const subject of ['a', 'a', 'b', 'c']) await wake(database, 'slow', subject);
  await wake(database, 'quick', 'q');
  await expect.poll(() => quick.runs).toEqual(['q']);
  expect(slow.runs).toEqual(['a', 'b']);
  await expect.poll(() => jobs.health()).toMatchObject({ running: 2, waiting: 2 });
  open();
  await expect.poll(() => jobs.health()).toEqual({ ok: true, problem: null, running: 0, waiting: 0 });
  expect(slow.runs.toSorted()).toEqual(['a', 'a', 'b', 'c']);
  expect([await waitingJobs(database), await database.read.lease.count()]).toEqual([[], 0]);
});

test("it notices another connection's wake-up, and sweeps for work that had none", async () => {
  const where = await testLedger();
  const stranded = new Set(['old']);
  const kind = recording('post', {
    sweepEveryMs: 20,
    pending: async () => [...stranded],
    run: async (subject) => void stranded.delete(subject),
  });
  await serveJobs(await testDatabase(where), kind);
  await wake(await testDatabase(where), 'post', 'elsewhere');
  stranded.add('new');
  await expect.poll(() => kind.runs.toSorted()).toEqual(['elsewhere', 'new', 'old']);
});

test('a job that enqueues itself with a delay waits for it', async () => {
  const database = await testDatabase();
  const kind = recording('poll', { run: () => wake(database, 'poll', 'a', kind.runs.length === 1 ? 30 : 3_600_000) });
  const jobs = await serveJobs(database, kind);
  await wake(database, 'poll', 'a');
  await expect.poll(() => [kind.runs.length, jobs.health().running]).toEqual([2, 0]);
  expect([await waitingJobs(database, 3_000_000), await waitingJobs(database)]).toMatchObject([[], [{ subject: 'a' }]]);
});

test('a failure is recorded without its token, reported, retried and then forgotten', async () => {
  const database = await testDatabase();
  const reports: unknown[] = [];
  const kind = recording('post', {
    run: async () => {
      if (kind.runs.length === 1) throw new Error('Slack refused xoxb-123-abc');
    },
    onFailure: async (subject, failure) =>
      void reports.push([subject, failure.attempts, await listFailedJobs(database.read)]),
  });
  await serveJobs(database, kind);
  await wake(database, 'post', 'a');
  await expect.poll(() => kind.runs).toEqual(['a', 'a']);
  expect(reports).toMatchObject([['a', 1, [{ name: 'post', subject: 'a', error: 'Slack refused [redacted]' }]]]);
  await expect.poll(() => listFailedJobs(database.read)).toEqual([]);
});

test('a pause that was asked for outlasts sweeps, wake-ups and a restart, but not a retry by hand', async () => {
  const database = await testDatabase();
  let sweeps = 0;
  const kind = recording('post', {
    sweepEveryMs: 5,
    pending: async () => {
      sweeps++;
      return ['a'];
    },
    run: async () => {
      await wake(database, 'post', 'a');
      throw Object.assign(new Error('Slow down'), { retryAfterMs: 3_600_000 });
    },
  });
  const moreSweeps = (goal = sweeps + 15) => expect.poll(() => sweeps).toBeGreaterThan(goal);
  const first = await serveJobs(database, kind);
  await expect.poll(() => listFailedJobs(database.read)).toHaveLength(1);
  await moreSweeps();
  await first.stop();
  await serveJobs(database, kind);
  await moreSweeps();
  expect(kind.runs).toEqual(['a']);
  const [failure] = await listFailedJobs(database.read);
  expect(await retryFailedJobs(database, 'other')).toBe(0);
  expect(await retryFailedJobs(database)).toBe(1);
  await expect
    .poll(() => listFailedJobs(database.read))
    .toMatchObject([{ attempts: 2, failingSince: failure?.failingSince }]);
  await wake(database, 'post', 'a');
  await moreSweeps();
  expect(kind.runs).toEqual(['a', 'a']);
});

test('pauses start near a second, double, and stop at 15 minutes', () => {
  for (const [attempts, ms] of [
    [1, 1000],
    [2, 2000],
    [6, 32_000],
    [11, 900_000],
    [5000, 900_000],
  ] as const) {
    expect(backoffMs(attempts)).toBeLessThanOrEqual(ms);
    expect(backoffMs(attempts)).toBeGreaterThanOrEqual(ms * 0.9);
  }
});

test('stopping aborts a run and waits for it, and the next start takes up all that was left', async () => {
  const database = await testDatabase();
  let finished = false;
  const before = recording('scan', {
    run: async (_, signal) => {
      await once(signal, 'abort');
      await database.write(async () => (finished = true));
      signal.throwIfAborted();
    },
  });
  const jobs = await serveJobs(database, before);
  await wake(database, 'scan', 'a');
  await wake(database, 'scan', 'b');
  await expect.poll(() => before.runs).toEqual(['a']);
  await jobs.stop();
  expect([finished, jobs.health().ok, await listFailedJobs(database.read)]).toEqual([true, false, []]);
  const after = recording('scan');
  await serveJobs(database, after);
  await expect.poll(() => after.runs.toSorted()).toEqual(['a', 'b']);
});

test('health names a database that cannot be used', async () => {
  const database = await testDatabase();
  await database.write(({ db }) => db.$executeRaw`DROP TABLE "Lease"`);
  const jobs = await serveJobs(database, recording('post'));
  await expect.poll(() => jobs.health()).toMatchObject({ ok: false, problem: expect.stringContaining('Lease') });
});
