import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { isHeld } from '../../../src/platform/jobs/lease.js';
import { testDatabase, testLedger, type TestLedger } from '../../support/database.js';
import { wake } from './job-kinds.js';

async function startWorker(where: TestLedger) {
  const child = fork(fileURLToPath(new URL('worker-process.ts', import.meta.url)), [JSON.stringify(where)], {
    execArgv: ['--import', 'tsx'],
  });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  expect((await Promise.race([once(child, 'message'), exited]))[0]).toBe('ready');
  return child;
}

test('three processes migrate one ledger together, share its work, and take over from one that is killed', async () => {
  const where = await testLedger({ migrated: false });
  const workers = await Promise.all([1, 2, 3].map(() => startWorker(where)));
  const database = await testDatabase(where);
  const marksOf = (summary: string) => database.read.event.findMany({ where: { summary }, orderBy: { id: 'asc' } });

  await wake(database, 'work', 'hang');
  await expect.poll(() => marksOf('hang')).toHaveLength(1);
  const hung = (await marksOf('hang'))[0]?.facts;

  const subjects = Array.from({ length: 30 }, (_, index) => `s${index}`);
  await database.write(async ({ enqueue }) => {
    for (const subject of subjects) await enqueue('work', subject);
  });
  await expect.poll(() => database.read.event.count({ where: { type: 'end' } })).toBe(30);
  expect(await marksOf('hang')).toHaveLength(1);

  const { holder } = await database.read.lease.findUniqueOrThrow({ where: { key: 'job:work:hang' } });
  const unexpired = { holder, expiresAt: new Date(Date.now() + 3_600_000) };
  expect(isHeld(unexpired)).toBe(true);
  workers.find((worker) => String(worker.pid) === hung)?.kill('SIGKILL');
  await expect.poll(() => isHeld(unexpired)).toBe(false);
  await expect
    .poll(async () => (await marksOf('hang')).map(({ type, facts }) => [type, facts === hung]))
    .toEqual([
      ['start', true],
      ['start', false],
      ['end', false],
    ]);
  for (const subject of subjects) expect((await marksOf(subject)).map(({ type }) => type)).toEqual(['start', 'end']);
  expect(await database.read.jobFailure.count()).toBe(0);
});
