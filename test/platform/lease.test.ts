import { setTimeout as pause } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isHeld } from '../../src/platform/jobs/lease-holder.js';
import { withLease } from '../../src/platform/jobs/lease.js';
import { postgresUrl, testDatabase } from '../support/database.js';

test('holders of one key take turns, and a failure frees it', async () => {
  const database = await testDatabase();
  const steps: string[] = [];
  const hold = () =>
    withLease(database, 'daily', async () => {
      steps.push('in');
      await pause(20);
      steps.push('out');
      throw new Error('No');
    });
  await Promise.allSettled([hold(), hold()]);
  expect([steps, await database.read.lease.count()]).toEqual([['in', 'out', 'in', 'out'], 0]);
});

test("another machine's lease holds until it expires, whatever its process id means here", async () => {
  const holder = 'elsewhere:4194303:x';
  expect(isHeld({ holder, expiresAt: new Date(Date.now() + 60_000) })).toBe(true);
  const database = await testDatabase();
  await database.bookkeep((db) =>
    db.lease.create({ data: { key: 'daily', holder, expiresAt: new Date(Date.now() + 60) } }),
  );
  expect(await withLease(database, 'daily', async () => 'taken over')).toBe('taken over');
});

test('the heartbeat renews a lease, and aborts the work once it has passed to somebody else', async () => {
  const database = await testDatabase();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const beat = () => {
    vi.advanceTimersToNextTimer();
    return database.bookkeep((db) => db.lease.findFirstOrThrow());
  };
  await withLease(database, 'daily', async (signal) => {
    await database.bookkeep((db) => db.lease.updateMany({ data: { expiresAt: new Date(0) } }));
    expect([isHeld(await beat()), signal.aborted]).toEqual([true, false]);
    await database.bookkeep((db) => db.lease.updateMany({ data: { holder: 'usurper' } }));
    await beat();
    expect(signal.aborted).toBe(true);
  });
  expect(await database.read.lease.findMany()).toMatchObject([{ holder: 'usurper' }]);
});

test.skipIf(postgresUrl)('a long write on SQLite, which holds up every renewal, costs nobody their lease', async () => {
  const database = await testDatabase();
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  await withLease(database, 'daily', async () => {
    await database.write(async () => vi.setSystemTime(Date.now() + 600_000));
    expect(isHeld(await database.read.lease.findFirstOrThrow())).toBe(true);
  });
});
