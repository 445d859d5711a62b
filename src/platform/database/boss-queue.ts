import type pg from 'pg';
import PgBoss from 'pg-boss';
import type { Queries } from './database.js';
import type { Connection, WakeUp } from './connection.js';
import { storeWakeUps } from './job-rows.js';

type WakeUpQueue = Pick<Connection, 'sendWakeUps' | 'receiveWakeUps' | 'hasWakeUpsToReceive'>;

const QUEUE = 'renewals-wake-ups';
const BATCH = 500;

function inside(db: Queries): PgBoss.Db {
  return { executeSql: async (sql, values) => ({ rows: await db.$queryRawUnsafe<object[]>(sql, ...values) }) };
}

/**
 * pg-boss carries a wake-up from the transaction that sent it to whichever process looks first, which files it in the
 * Job table and deletes it, in one transaction. Leases, delays and retries are then the same on both databases.
 */
export async function openBossQueue(pool: pg.Pool, read: Queries): Promise<WakeUpQueue> {
  // No job stays active or completed, so there is nothing to supervise, and pg-boss starts no timer.
  const boss = new PgBoss({
    db: { executeSql: (sql, values) => pool.query(sql, values) },
    supervise: false,
    schedule: false,
  });
  await boss.start();
  await boss.createQueue(QUEUE);
  return {
    async sendWakeUps(db: Queries, wakeUps: WakeUp[]): Promise<void> {
      await boss.send(QUEUE, { wakeUps }, { db: inside(db) });
    },
    async receiveWakeUps(db: Queries): Promise<void> {
      for (;;) {
        const jobs = await boss.fetch<{ wakeUps: WakeUp[] }>(QUEUE, {
          batchSize: BATCH,
          ignoreStartAfter: true,
          db: inside(db),
        });
        if (jobs.length === 0) return;
        await storeWakeUps(
          db,
          jobs.flatMap((job) => job.data.wakeUps),
        );
        await boss.deleteJob(
          QUEUE,
          jobs.map((job) => job.id),
          { db: inside(db) },
        );
        if (jobs.length < BATCH) return;
      }
    },
    async hasWakeUpsToReceive(): Promise<boolean> {
      return (await read.$queryRaw<unknown[]>`SELECT 1 FROM pgboss.job WHERE name = ${QUEUE} LIMIT 1`).length > 0;
    },
  };
}
