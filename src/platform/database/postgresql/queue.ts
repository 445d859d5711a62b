import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import PgBoss from 'pg-boss';
import type { Queries } from '../queries.js';
import type { Job, JobId, Queue } from '../queue.js';
import { LOCKS } from './migrate.js';

/** Each kind of job is a queue. `stately` allows a subject, which is its singleton key, one job in each state. */
const QUEUE = { policy: 'stately', retryLimit: 1000, retryDelay: 1, retryBackoff: true } as const;

/**
 * pg-boss fetches nothing while the job at the head of a queue is for a subject that runs. So such a job is parked far
 * ahead, with its own time in its data, until that run ends.
 */
const PARKED_SECONDS = 365 * 86_400;

/** pg-boss has no call that lists jobs, so they are read from its documented table. */
const JOBS = `SELECT id::text, name, singleton_key AS subject, state = 'active' AS "isRunning",
  CASE WHEN state = 'retry' THEN start_after ELSE (data->>'runAt')::timestamptz END AS "runAt"
  FROM pgboss.job WHERE state <= 'active'`;

interface StoredJob extends Job {
  id: string;
  isRunning: boolean;
}

function inside(db: Queries): { db: PgBoss.Db } {
  return { db: { executeSql: async (sql, values) => ({ rows: await db.$queryRawUnsafe<object[]>(sql, ...values) }) } };
}

function jobsOf(db: Queries, name: string, subjects: string[]): Promise<StoredJob[]> {
  return db.$queryRawUnsafe(`${JOBS} AND name = $1 AND singleton_key = ANY($2)`, name, subjects);
}

/** Held until the commit. Without it, a job that a change finds waiting could run before that change shows. */
async function lockQueue(db: Queries): Promise<void> {
  await db.$executeRawUnsafe(`SELECT pg_advisory_xact_lock(${LOCKS.bookkeeping})`);
}

export async function openBossQueue(pool: pg.Pool): Promise<Queue> {
  // A finished job is deleted and a dead run is known by its lease, so there is nothing to supervise.
  const boss = new PgBoss({
    db: { executeSql: (sql, values) => pool.query(sql, values) },
    supervise: false,
    schedule: false,
  });
  await boss.start();
  const queues = new Set((await boss.getQueues()).map(({ name }) => name));

  async function insert(
    db: Queries,
    name: string,
    jobs: (Job & { isParked?: boolean })[],
    priority = 0,
  ): Promise<void> {
    if (jobs.length === 0) return;
    if (!queues.has(name)) await boss.createQueue(name, { name, ...QUEUE });
    queues.add(name);
    const rows = jobs.map(({ subject, runAt, isParked }, index) => ({
      // The jobs of one transaction are fetched in the order of their ids.
      id: index.toString(16).padStart(8, '0') + randomUUID().slice(8),
      name,
      singletonKey: subject,
      data: { runAt },
      priority,
      // In seconds from now, since the server's clock may differ from ours.
      startAfter: String(isParked ? PARKED_SECONDS : Math.max(0, runAt.getTime() - Date.now()) / 1000),
    }));
    await boss.insert(rows, inside(db));
  }

  async function remove(db: Queries, name: string, jobs: StoredJob[]): Promise<void> {
    const ids = jobs.map(({ id }) => id);
    if (ids.length > 0) await boss.deleteJob(name, ids, inside(db));
  }

  async function addOfKind(db: Queries, name: string, jobs: Job[]): Promise<void> {
    const subjects = jobs.map(({ subject }) => subject);
    const stored = await jobsOf(db, name, subjects);
    const running = new Set(stored.filter((job) => job.isRunning).map((job) => job.subject));
    const waiting = new Map(stored.filter((job) => !job.isRunning).map((job) => [job.subject, job]));
    const earlier = jobs.filter(
      ({ subject, runAt }) => runAt.getTime() < (waiting.get(subject)?.runAt.getTime() ?? Infinity),
    );
    const replaced = earlier.flatMap(({ subject }) => waiting.get(subject) ?? []);
    const added = earlier.map((job) => ({ ...job, isParked: running.has(job.subject) }));
    await remove(db, name, replaced);
    await insert(db, name, added);
  }

  return {
    async add(db, jobs) {
      await lockQueue(db);
      for (const name of new Set(jobs.map((job) => job.name))) {
        const ofKind = jobs.filter((job) => job.name === name);
        await addOfKind(db, name, ofKind);
      }
    },
    due: (db, by) =>
      db.$queryRawUnsafe<JobId[]>(
        `SELECT name, subject FROM (${JOBS}) AS job WHERE NOT "isRunning" AND "runAt" <= $1 ORDER BY "runAt", id`,
        by,
      ),
    async claimNext(db, name) {
      const [job] = await boss.fetch(name, inside(db));
      if (!job) return null;
      const [claimed] = await db.$queryRawUnsafe<JobId[]>(`${JOBS} AND name = $1 AND id = $2::uuid`, name, job.id);
      return claimed?.subject ?? null;
    },
    // pg-boss only gives out the head of a queue, so the job is put there: above even the retry of one that was before.
    async claim(db, { name, subject }) {
      await remove(db, name, await jobsOf(db, name, [subject]));
      const [top] = await db.$queryRaw<
        { priority: number | null }[]
      >`SELECT max(priority) AS priority FROM pgboss.job WHERE name = ${name}`;
      await insert(db, name, [{ name, subject, runAt: new Date() }], (top?.priority ?? 0) + 1);
      await boss.fetch(name, { ...inside(db), ignoreStartAfter: true });
    },
    async finish(db, { name, subject }) {
      const stored = await jobsOf(db, name, [subject]);
      const parked = stored.filter((job) => !job.isRunning);
      await remove(db, name, stored);
      await insert(db, name, parked);
    },
    async retry(db, job, { isFixed }) {
      const { name, subject } = job;
      const stored = await jobsOf(db, name, [subject]);
      const failed = isFixed ? undefined : stored.find(({ isRunning }) => isRunning);
      const others = stored.filter((each) => each !== failed);
      await remove(db, name, others);
      await (failed ? boss.fail(name, failed.id, {}, inside(db)) : insert(db, name, [job]));
      return (await jobsOf(db, name, [subject]))[0]?.runAt ?? job.runAt;
    },
    async clear(db) {
      await lockQueue(db);
      await db.$executeRaw`DELETE FROM pgboss.job`;
    },
  };
}
