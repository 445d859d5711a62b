import { chaseRefunds, chaseSilentVendors } from '../actions/follow-through.js';
import { expireProposals, nudgeOwners } from '../decisions/nudge.js';
import { reviewStale } from '../review/review.js';
import { findHousehold, HOUSEHOLD_ID } from '../ledger/household.js';
import { readLedger, writeLedger, type LedgerStore, type Writing } from '../ledger/ledger.js';
import { rekeyIfOutdated } from '../ledger/evidence/rekey.js';
import type { Services } from '../ledger/services.js';
import { markAllBillsStale } from '../ledger/evidence/stale-vendors.js';
import type { JobKind } from '../platform/jobs/job.js';
import { drainJobs } from '../platform/jobs/drain-jobs.js';
import { addDays } from '../values/dates.js';
import { dateInZone, timeInZone } from '../values/time-zones.js';
import { dropAbandonedImports } from '../intake/files/import-record.js';
import { syncJob } from '../intake/mailboxes/sync.js';
import { askForStatements } from './missing-facts.js';

const DAILY_JOB = 'daily.pass';
const MORNING = '08:00';
const REDELIVERY_WINDOW_MS = 2 * 86_400_000;

async function tidy(writing: Writing): Promise<void> {
  await dropAbandonedImports(writing);
  await writing.db.handledRequest.deleteMany({ where: { at: { lt: new Date(Date.now() - REDELIVERY_WINDOW_MS) } } });
}

/** Raises what the calendar brings due. Running it twice on one day changes nothing more. */
async function dailyPass(store: LedgerStore): Promise<void> {
  const { today } = await readLedger(store);
  await writeLedger(store, async (writing) => {
    await rekeyIfOutdated(writing);
    await expireProposals(writing);
    await markAllBillsStale(writing);
  });
  await reviewStale(store);
  for (const step of [chaseSilentVendors, chaseRefunds, nudgeOwners, askForStatements, tidy])
    await writeLedger(store, step);
  await reviewStale(store);
  await writeLedger(store, ({ db }) =>
    db.household.update({ where: { id: HOUSEHOLD_ID }, data: { dailyPassOn: today } }),
  );
}

/** A service that runs through the night waits for the morning, so that nobody is woken by a renewal three weeks off. */
async function isDue(store: LedgerStore, startedAt: Date): Promise<boolean> {
  const { db, today, now } = await readLedger(store);
  const household = await findHousehold(db);
  if (!household || household.dailyPassOn === today) return false;
  const { timezone, dailyPassOn } = household;
  return (
    dailyPassOn !== addDays(today, -1) ||
    dateInZone(startedAt, timezone) === today ||
    timeInZone(now, timezone) >= MORNING
  );
}

/** Makes today's pass due again, as `tick` does. */
export async function callForDailyPass({ db, enqueue, today }: Writing): Promise<void> {
  const where = { id: HOUSEHOLD_ID, dailyPassOn: { gte: today } };
  await db.household.updateMany({ where, data: { dailyPassOn: addDays(today, -1) } });
  await enqueue(DAILY_JOB, 'all');
}

export function dailyJob(services: Services): JobKind {
  const startedAt = services.clock();
  return {
    name: DAILY_JOB,
    async run() {
      if (!(await isDue(services, startedAt))) return;
      // After time offline, an answer that waits in a mailbox must be read before its vendor is chased.
      await drainJobs(services.database, [syncJob(services)], services.log);
      await dailyPass(services);
    },
    pending: async () => ((await isDue(services, startedAt)) ? ['all'] : []),
  };
}
