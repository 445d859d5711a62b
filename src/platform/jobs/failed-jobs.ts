import type { Database, Queries, Rows } from '../database/database.js';

/** Every subject whose last run failed, the longest failing first. */
export async function listFailedJobs(db: Queries): Promise<Rows.JobFailure[]> {
  return db.jobFailure.findMany({ orderBy: [{ failingSince: 'asc' }, { name: 'asc' }, { subject: 'asc' }] });
}

/** Ends the pause of every failed job, or of one kind, and returns how many. Each stays listed until it succeeds. */
export function retryFailedJobs(database: Database, name?: string): Promise<number> {
  return database.bookkeep(async (db) => {
    const where = name === undefined ? {} : { name };
    const runAt = new Date();
    const failed = await db.jobFailure.findMany({ where, select: { name: true, subject: true } });
    const jobs = failed.map((id) => ({ ...id, runAt }));
    await db.jobFailure.updateMany({ where, data: { retryAt: runAt } });
    await database.queue.add(db, jobs);
    return jobs.length;
  });
}
