import { payeeKey } from '../../bills/payee.js';
import { KEYS_VERSION, viaKey } from '../../bills/vendor-groups.js';
import { vendorKey } from '../../values/vendor-names.js';
import { HOUSEHOLD_ID } from '../household.js';
import type { Writing } from '../ledger.js';
import { loadNotices } from './notice-evidence.js';
import { markEverythingStale } from './stale-vendors.js';
import { linkKey } from './vendor-links.js';

/** The bills that had the old key get the new one too, so that they are rebuilt with their evidence and keep their ids. */
async function carryKeyOver(writing: Writing, old: string, key: string): Promise<void> {
  for (const { billId } of await writing.db.billKey.findMany({ where: { key: old } }))
    await linkKey(writing, billId, key);
}

/** Files evidence anew after a release that spells vendor keys differently. */
export async function rekeyIfOutdated(writing: Writing): Promise<void> {
  const { db, household } = writing;
  if (household.keysVersion === KEYS_VERSION) return;
  for (const row of await db.statementRow.groupBy({ by: ['description', 'vendorKey'] })) {
    const key = payeeKey(row.description);
    if (key === row.vendorKey) continue;
    await db.statementRow.updateMany({ where: row, data: { vendorKey: key } });
    await carryKeyOver(writing, row.vendorKey, key);
  }
  for (const { vendorKey: old } of await db.notice.groupBy({ by: ['vendorKey'] })) {
    for (const notice of await loadNotices(writing, [old])) {
      const key = vendorKey(notice.vendor);
      await db.notice.update({ where: { id: notice.id }, data: { vendorKey: key, viaKey: viaKey(notice) } });
      if (key !== old) await carryKeyOver(writing, old, key);
    }
  }
  await db.household.update({ where: { id: HOUSEHOLD_ID }, data: { keysVersion: KEYS_VERSION } });
  await markEverythingStale(writing);
}
