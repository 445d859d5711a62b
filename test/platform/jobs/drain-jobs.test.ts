import { expect, test } from 'vitest';
import { drainJobs } from '../../../src/platform/jobs/drain-jobs.js';
import { silentLog } from '../../../src/platform/log.js';
import { testDatabase } from '../../support/database.js';
import { gate, recording, serveJobs, waitingJobs, wake } from './job-kinds.js';

test('it follows a chain against the order of the kinds, and leaves delayed wake-ups', async () => {
  const database = await testDatabase();
  const post = recording('post', { run: (subject) => wake(database, 'post', subject, 1) });
  const read = recording('read', {
    run: () => (read.runs.length < 3 ? wake(database, 'read', 'box') : wake(database, 'post', 'card')),
  });
  await wake(database, 'read', 'box');
  await wake(database, 'read', 'tomorrow', 86_400_000);
  expect(await drainJobs(database, [post, read], silentLog)).toEqual({ failures: [] });
  expect([read.runs, post.runs]).toEqual([['box', 'box', 'box'], ['card']]);
});

test('a subject that stays pending runs once, and one that becomes pending anew runs again', async () => {
  const database = await testDatabase();
  const waiting = new Set(['card']);
  const post = recording('post', {
    pending: async () => [...waiting],
    run: async (subject) => void waiting.delete(subject),
  });
  const stuck = recording('stuck', { pending: async () => ['a'], run: async () => void waiting.add('card') });
  await drainJobs(database, [post, stuck], silentLog);
  expect([post.runs, stuck.runs]).toEqual([['card', 'card'], ['a']]);
});

test('a failure is returned and blocks nothing, and the next drain retries it at once', async () => {
  const database = await testDatabase();
  let down = true;
  const post = recording('post', {
    pending: async () => (down ? ['bad', 'good'] : []),
    run: async (subject) => {
      if (subject === 'good' || !down) return;
      await wake(database, 'post', subject);
      throw Object.assign(new Error('Slack is down'), { retryAfterMs: 3_600_000 });
    },
  });
  const blind = recording('blind', { pending: () => Promise.reject(new Error('No list')) });
  expect((await drainJobs(database, [post, blind], silentLog)).failures).toEqual([
    { name: 'post', subject: 'bad', error: 'Slack is down' },
    { name: 'blind', subject: '', error: 'No list' },
  ]);
  down = false;
  expect(await drainJobs(database, [post], silentLog)).toEqual({ failures: [] });
  expect(post.runs).toEqual(['bad', 'good', 'bad']);
  expect([await database.read.jobFailure.count(), await waitingJobs(database)]).toEqual([0, []]);
});

test('it ends when two failing jobs keep waking each other', async () => {
  const database = await testDatabase();
  const failing = (name: string, other: string) =>
    recording(name, {
      pending: async () => ['a'],
      run: () => wake(database, other, 'a').then(() => Promise.reject(new Error('No'))),
    });
  const { failures } = await drainJobs(database, [failing('ping', 'pong'), failing('pong', 'ping')], silentLog);
  expect(failures.map(({ name }) => name)).toEqual(['ping', 'pong']);
});

test('it waits for a subject that the service is running', async () => {
  const database = await testDatabase();
  const { open, opened } = gate();
  const order: string[] = [];
  const served = recording('sync', { run: () => opened.then(() => void order.push('service')) });
  await serveJobs(database, served);
  await wake(database, 'sync', 'a');
  await expect.poll(() => served.runs).toEqual(['a']);
  const drained = recording('sync', { pending: async () => ['a'], run: async () => void order.push('drain') });
  setTimeout(open, 100);
  await drainJobs(database, [drained], silentLog);
  expect(order).toEqual(['service', 'drain']);
});

test('each subject that fails keeps its own retry, which the service then runs', async () => {
  const database = await testDatabase();
  const failing = recording('post', { pending: async () => ['a', 'b'], run: () => Promise.reject(new Error('No')) });
  await drainJobs(database, [failing], silentLog);
  expect((await waitingJobs(database)).map(({ subject }) => subject).toSorted()).toEqual(['a', 'b']);
  const mended = recording('post');
  await serveJobs(database, mended);
  await expect.poll(() => database.read.jobFailure.count()).toBe(0);
  expect(mended.runs.toSorted()).toEqual(['a', 'b']);
});
