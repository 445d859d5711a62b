import { setTimeout as pause } from 'node:timers/promises';
import { writeLedger, type LedgerStore, type Writing } from '../ledger/ledger.js';

const AIM_MS = 40;
const MOST_AT_ONCE = 200;
/** Long enough for a press that waits for the lock, in this process or another, to take it. */
const BREATHER_MS = 10;

/** Works through many items without keeping the one write lock for long. Each batch is sized by how long the last took. */
export async function inShortTransactions<Item, Result>(
  store: LedgerStore,
  items: readonly Item[],
  work: (writing: Writing, batch: Item[]) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let size = 2;
  for (let done = 0; done < items.length;) {
    if (done > 0) await pause(BREATHER_MS);
    const batch = items.slice(done, done + size);
    await writeLedger(store, async (writing) => {
      const startedAt = performance.now();
      results.push(await work(writing, batch));
      const fits = Math.floor((batch.length * AIM_MS) / (performance.now() - startedAt));
      size = Math.max(1, Math.min(fits, 4 * size, MOST_AT_ONCE));
    });
    done += batch.length;
  }
  return results;
}
