import { newId } from '../platform/ids.js';
import type { Bill } from '../series/bill.js';
import { rebuildBills } from '../series/rebuild.js';
import { billKeysOf, cacheBill, retireBill } from './bill-cache.js';
import type { Writing } from './ledger.js';
import { loadNotices } from './notice-evidence.js';
import { loadCoverage, loadRows } from './row-evidence.js';
import { findInChunks, parseStored } from './stored.js';
import { noteUnjudgedDays } from './unjudged-days.js';
import { wordOf } from './words.js';

export interface Rebuilt {
  bills: { bill: Bill; cacheHash: string }[];
  /** Bills that were live and no longer are. */
  retired: { id: string; mergedIntoId: string | null }[];
}

/** Rebuilds the bills of whole vendor groups from their evidence and words, and stores what changed. */
export async function rebuildVendors(writing: Writing, groupKeys: readonly string[]): Promise<Rebuilt> {
  const { db, today } = writing;
  const links = await findInChunks(groupKeys, (chunk) => db.billKey.findMany({ where: { key: { in: chunk } } }));
  const billIds = [...new Set(links.map(({ billId }) => billId))];
  const stored = await findInChunks(billIds, (chunk) =>
    db.bill.findMany({
      where: { id: { in: chunk } },
      include: { keys: true, words: { where: { undoneAt: null } } },
      omit: { facts: true },
    }),
  );
  stored.sort((a, b) => a.position - b.position);
  // A bill may have gained a key since the groups were worked out.
  const keys = [...new Set([...groupKeys, ...stored.flatMap((bill) => bill.keys.map(({ key }) => key))])];
  const rows = await loadRows(writing, keys);

  const result = rebuildBills({
    notices: await loadNotices(writing, keys),
    rows,
    words: stored
      .flatMap(({ words }) => words)
      .toSorted((a, b) => a.position - b.position)
      .map(wordOf),
    known: stored.map(({ id, ownerId, isPrivate, evidenceIds, lastArrival }) => ({
      id,
      lastArrival,
      ownerId,
      isPrivate,
      evidenceIds: parseStored<string[]>(evidenceIds),
    })),
    coverage: await loadCoverage(writing),
    today,
    newId,
  });

  const before = new Map(stored.map((bill) => [bill.id, bill]));
  const rowsById = new Map(rows.map((row) => [row.id, row]));
  const rebuilt: Rebuilt = { bills: [], retired: [] };
  for (const bill of result.bills) {
    const absorbed = result.merged
      .filter(({ into }) => into === bill.id)
      .flatMap(({ id }) => before.get(id)?.keys ?? []);
    const keysOfBill = (): string[] => [...billKeysOf(bill, rowsById), ...absorbed.map(({ key }) => key)];
    rebuilt.bills.push({ bill, cacheHash: await cacheBill(writing, bill, before.get(bill.id), keysOfBill) });
    await noteUnjudgedDays(writing, bill, before.get(bill.id));
    before.delete(bill.id);
  }
  for (const { id, state, mergedIntoId: wasMergedInto } of before.values()) {
    const mergedIntoId = result.merged.find((merge) => merge.id === id)?.into ?? null;
    if (state !== 'live' && mergedIntoId === wasMergedInto) continue;
    await retireBill(writing, id, mergedIntoId);
    rebuilt.retired.push({ id, mergedIntoId });
  }
  for (const { id, evidenceIds } of result.dismissed) {
    await db.bill.update({ where: { id }, data: { evidenceIds: JSON.stringify(evidenceIds) } });
  }
  return rebuilt;
}
