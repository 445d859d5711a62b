import type { Queries } from './database.js';
import type { WakeUp } from './connection.js';

/** A subject has one row, and the earliest time wins. */
export async function storeWakeUps(db: Queries, wakeUps: Omit<WakeUp, 'delayed'>[]): Promise<void> {
  for (const { name, subject, runAt } of wakeUps) {
    await db.$executeRaw`
      INSERT INTO "Job" ("name", "subject", "runAt") VALUES (${name}, ${subject}, ${new Date(runAt)})
      ON CONFLICT ("name", "subject") DO UPDATE SET "runAt" = excluded."runAt" WHERE excluded."runAt" < "Job"."runAt"`;
  }
}
