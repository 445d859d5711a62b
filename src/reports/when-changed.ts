import type { Ledger } from '../ledger/ledger.js';
import type { JobKind } from '../platform/jobs/job.js';

/** Changes each day, and with every event. */
export async function ledgerMoment({ db, today }: Ledger): Promise<string> {
  const last = await db.event.findFirst({ orderBy: { id: 'desc' }, select: { id: true } });
  return `${today} ${last?.id}`;
}

/**
 * A job that looks over the whole ledger, whenever `moment` has changed since its last run in this process.
 * Looking again must be harmless. `work` returns false if it could not finish yet.
 */
export function whenChanged(name: string, moment: () => Promise<string>, work: () => Promise<boolean | void>): JobKind {
  let lookedAt: string | null = null;
  return {
    name,
    async run() {
      const began = await moment();
      if ((await work()) !== false) lookedAt = began;
    },
    pending: async () => ((await moment()) === lookedAt ? [] : ['all']),
  };
}
