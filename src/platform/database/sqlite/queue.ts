import type { JobId, Queue } from '../queue.js';

/** A row is a job that waits. One that runs has only its lease. */
export const sqliteQueue: Queue = {
  async add(db, jobs) {
    for (const { name, subject, runAt } of jobs) {
      await db.$executeRaw`
        INSERT INTO "Job" ("name", "subject", "runAt") VALUES (${name}, ${subject}, ${runAt})
        ON CONFLICT ("name", "subject") DO UPDATE SET "runAt" = excluded."runAt" WHERE excluded."runAt" < "Job"."runAt"`;
    }
  },
  due: (db, by) => db.$queryRaw`SELECT "name", "subject" FROM "Job" WHERE "runAt" <= ${by} ORDER BY "runAt", rowid`,
  async claimNext(db, name, running) {
    const oldest = await db.$queryRaw<JobId[]>`
      SELECT "name", "subject" FROM "Job" WHERE "name" = ${name} AND "runAt" <= ${new Date()}
      ORDER BY "runAt", rowid LIMIT ${running.length + 1}`;
    const next = oldest.find(({ subject }) => !running.includes(subject));
    if (next) await this.claim(db, next);
    return next?.subject ?? null;
  },
  async claim(db, { name, subject }) {
    await db.job.deleteMany({ where: { name, subject } });
  },
  async finish() {},
  async retry(db, { name, subject, runAt }) {
    const where = { name_subject: { name, subject } };
    await db.job.upsert({ where, create: { name, subject, runAt }, update: { runAt } });
    return runAt;
  },
  async clear(db) {
    await db.job.deleteMany();
  },
};
