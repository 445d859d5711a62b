import type { Queries, Rows, Transaction } from '../database/database.js';

/** Every subject whose last run failed, the longest failing first. */
export async function listFailedJobs(db: Queries): Promise<Rows.JobFailure[]> {
  return db.jobFailure.findMany({ orderBy: [{ failingSince: 'asc' }, { name: 'asc' }, { subject: 'asc' }] });
}

/** Ends the pause of every failed job, or of one kind, and returns how many. Each stays listed until it succeeds. */
export async function retryFailedJobs(
  { db, enqueue }: Pick<Transaction, 'db' | 'enqueue'>,
  name?: string,
): Promise<number> {
  const where = name === undefined ? {} : { name };
  const failures = await db.jobFailure.findMany({ where });
  await db.jobFailure.updateMany({ where, data: { retryAt: new Date() } });
  for (const failure of failures) await enqueue(failure.name, failure.subject);
  return failures.length;
}
