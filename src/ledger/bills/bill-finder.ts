import type { BillSummary } from '../../policy/bill-summary.js';
import { billById, listBills } from './bills.js';
import type { Ledger } from '../ledger.js';
import { findInChunks } from '../stored.js';
import type { Viewer } from '../members/viewer.js';

/** `billById` for many ids at once. Ids of one bill, merged or not, give the same object. */
export async function billFinder(
  ledger: Ledger,
  viewer: Viewer,
  ids: readonly string[],
): Promise<(id: string | null) => BillSummary | null> {
  const wanted = [...new Set(ids)];
  const live = await findInChunks(wanted, (chunk) =>
    listBills(ledger, viewer, { all: true, where: { id: { in: chunk } } }),
  );
  const bills = new Map(live.map((bill) => [bill.id, bill]));
  for (const id of wanted.filter((each) => !bills.has(each))) {
    const heir = await billById(ledger, viewer, id);
    if (!heir) continue;
    if (!bills.has(heir.id)) bills.set(heir.id, heir);
    bills.set(id, bills.get(heir.id) ?? heir);
  }
  return (id) => (id && bills.get(id)) || null;
}
