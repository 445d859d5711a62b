import { HOUSEHOLD_ID } from '../ledger/household.js';
import { readLedger, writeLedger, type LedgerStore } from '../ledger/ledger.js';
import type { JobKind } from '../platform/jobs/job.js';
import type { RateFeed } from '../ports/rate-feed.js';

export const RATES_JOB = 'rates.fetch';

async function isDue(store: LedgerStore): Promise<boolean> {
  const { household, today } = await readLedger(store);
  return household.rates !== null && household.ratesFetchedOn !== today;
}

/** Once a day, and only for a household that has switched the published rates on. */
export function ratesJob(store: LedgerStore, feed: RateFeed): JobKind {
  return {
    name: RATES_JOB,
    async run(_subject, signal) {
      if (!(await isDue(store))) return;
      const days = new Map((await feed.recent(signal)).map(({ date, perEuro }) => [date, JSON.stringify(perEuro)]));
      await writeLedger(store, async ({ db, today }) => {
        await db.dayRates.deleteMany({ where: { date: { in: [...days.keys()] } } });
        await db.dayRates.createMany({ data: [...days].map(([date, perEuro]) => ({ date, perEuro })) });
        await db.household.update({ where: { id: HOUSEHOLD_ID }, data: { ratesFetchedOn: today } });
      });
    },
    pending: async () => ((await isDue(store)) ? ['all'] : []),
  };
}
