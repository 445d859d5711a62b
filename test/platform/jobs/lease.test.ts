import { expect, onTestFinished, test, vi } from 'vitest';
import type { Database } from '../../../src/platform/database/database.js';
import { isHeld, takeLease, whileRenewing } from '../../../src/platform/jobs/lease.js';
import { postgresUrl, testDatabase } from '../../support/database.js';
import { recording, serveJobs } from './job-kinds.js';

async function withLease(database: Database, key: string, work: (signal: AbortSignal) => Promise<void>) {
  const controller = new AbortController();
  const lease = await database.bookkeep((db) => takeLease(db, key));
  await whileRenewing(database, lease, controller, () => work(controller.signal));
}

test("another machine's run is taken over once its lease expires, whatever its process id means here", async () => {
  const holder = 'elsewhere:4194303:x';
  expect(isHeld({ holder, expiresAt: new Date(Date.now() + 60_000) })).toBe(true);
  const database = await testDatabase();
  await database.bookkeep(async (db) => {
    await database.queue.claim(db, { name: 'daily', subject: 'a:b' });
    await db.lease.create({ data: { key: 'job:daily:a:b', holder, expiresAt: new Date(Date.now() + 60) } });
  });
  const daily = recording('daily');
  await serveJobs(database, daily);
  await expect.poll(() => daily.runs).toEqual(['a:b']);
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
