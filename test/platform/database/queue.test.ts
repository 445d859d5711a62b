import { expect, test } from 'vitest';
import { postgresUrl, testDatabase } from '../../support/database.js';
import { waitingJobs, wake } from '../jobs/job-kinds.js';

const A = { name: 'post', subject: 'a' };

async function openQueue() {
  const database = await testDatabase();
  const next = (...running: string[]) => database.bookkeep((db) => database.queue.claimNext(db, 'post', running));
  return { database, queue: database.queue, next };
}

test('jobs are claimed once each, in the order in which they were enqueued', async () => {
  const { database, next } = await openQueue();
  const subjects = ['q', 'z', 'a', 'm', 'b', 'y'];
  await database.write(async ({ enqueue }) => {
    for (const subject of subjects) await enqueue('post', subject);
  });
  for (const subject of [...subjects, null]) expect(await next()).toBe(subject);
});

test('a subject has one waiting job, and the earliest time holds', async () => {
  const { database, next } = await openQueue();
  await wake(database, 'post', 'a', 3_600_000);
  expect(await next()).toBeNull();
  for (const delayMs of [0, 0, 3_600_000]) await wake(database, 'post', 'a', delayMs);
  expect(await waitingJobs(database)).toEqual([A]);
  expect([await next(), await waitingJobs(database)]).toEqual(['a', []]);
});

test('a job for a subject that runs waits for that run, and holds up no other', async () => {
  const { database, queue, next } = await openQueue();
  await wake(database, 'post', 'a');
  await next();
  for (const subject of ['a', 'b']) await wake(database, 'post', subject);
  expect([await next('a'), await next('a', 'b')]).toEqual(['b', null]);
  await database.bookkeep((db) => queue.finish(db, A));
  expect(await next('b')).toBe('a');
});

test('a failed job pauses, until a fresh one for its subject comes', async () => {
  const { database, queue, next } = await openQueue();
  await wake(database, 'post', 'a');
  await next();
  const failedAt = Date.now();
  const runAt = new Date(failedAt + 1000);
  const retryAt = await database.bookkeep((db) => queue.retry(db, { ...A, runAt }, { isFixed: false }));
  expect(retryAt.getTime()).toBeGreaterThanOrEqual(failedAt + 990);
  expect([await queue.due(database.read, new Date(failedAt)), await waitingJobs(database)]).toEqual([[], [A]]);
  if (postgresUrl) {
    expect(await database.read.$queryRaw`SELECT state::text FROM pgboss.job`).toEqual([{ state: 'retry' }]);
    expect(await database.read.job.count()).toBe(0);
  }
  await wake(database, 'post', 'a');
  expect([await next(), await waitingJobs(database)]).toEqual(['a', []]);
});

test('clearing leaves no job', async () => {
  const { database, queue } = await openQueue();
  await wake(database, 'post', 'a');
  await database.write(({ db }) => queue.clear(db));
  expect(await waitingJobs(database)).toEqual([]);
});
