import type { Ledger, Writing } from '../../ledger/ledger.js';
import { backfillingSourceIds } from '../../ledger/evidence/mailboxes.js';
import { markStale } from '../../ledger/evidence/stale-vendors.js';

/** The vendors of which a mailbox holds evidence. */
export async function vendorKeysOf({ db }: Ledger, sourceId: string): Promise<string[]> {
  const where = { mail: { sourceId } };
  const notices = await db.notice.groupBy({ by: ['vendorKey'], where });
  const usage = await db.usage.groupBy({ by: ['vendorKey'], where });
  return [...notices, ...usage].flatMap(({ vendorKey }) => vendorKey ?? []);
}

/** Has the findings that waited for this mailbox's history judged, if they wait no longer. */
export async function releaseFindings(writing: Writing, sourceId: string): Promise<void> {
  if (!(await backfillingSourceIds(writing)).has(sourceId))
    await markStale(writing, await vendorKeysOf(writing, sourceId));
}
