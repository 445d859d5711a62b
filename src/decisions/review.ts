import { listBills } from '../ledger/bills.js';
import { factsOf } from '../ledger/findings.js';
import { readLedger, writeLedger, type Ledger, type Writing } from '../ledger/ledger.js';
import type { Rebuilt } from '../ledger/rebuild-vendors.js';
import { inShortTransactions } from '../ledger/short-transactions.js';
import { clearMarks, markBillStale, REVIEW_JOB, staleMarks } from '../ledger/stale-vendors.js';
import { groupsTouching } from '../ledger/vendor-links.js';
import type { JobKind } from '../platform/job.js';
import { allBills, billsComparableTo, judgeBills } from './judge-bills.js';
import { retireBills } from './retire.js';
import { rebuildDiscreetly } from './start-private.js';

/** A review can call for another, as when a rule cancels a trial. Whatever is left after these goes to the job. */
const MOST_ROUNDS = 4;
/** For more bills than this, loading all the others is cheaper than picking theirs out. */
const FEW_BILLS = 25;

async function rebuild(writing: Writing, keys: readonly string[]): Promise<Rebuilt> {
  const rebuilt = await rebuildDiscreetly(writing, keys);
  await retireBills(writing, rebuilt.retired);
  return rebuilt;
}

/** A card that names one of these bills as its duplicate may no longer hold, or no longer be allowed to name it. */
async function markDuplicatesStale(writing: Writing, changedIds: ReadonlySet<string>): Promise<void> {
  for (const finding of await writing.db.finding.findMany({ where: { state: 'open', kind: 'duplicate_service' } })) {
    const facts = factsOf(finding);
    if ('otherBillId' in facts && changedIds.has(facts.otherBillId) && !changedIds.has(finding.billId))
      await markBillStale(writing, finding.billId);
  }
}

function idsOf({ bills, retired }: Rebuilt): string[] {
  return [...bills.map(({ bill }) => bill.id), ...retired.map(({ id }) => id)];
}

/** Rebuilds and judges these vendors, and any others that this transaction has marked stale. */
export async function reviewVendorsNow(writing: Writing, changedKeys: readonly string[] = []): Promise<void> {
  for (let round = 0, extra = changedKeys; round < MOST_ROUNDS; round += 1, extra = []) {
    const marks = await staleMarks(writing, writing.id);
    const keys = [...extra, ...marks.map(({ key }) => key)];
    if (keys.length === 0) return;
    await clearMarks(writing, marks);
    const rebuilt = await rebuild(writing, (await groupsTouching(writing, keys)).flat());
    const bills = rebuilt.bills.map(({ bill }) => bill);
    await judgeBills(
      writing,
      rebuilt.bills,
      bills.length > FEW_BILLS ? await allBills(writing) : await billsComparableTo(writing, bills),
    );
    await markDuplicatesStale(writing, new Set(idsOf(rebuilt)));
  }
}

/** A change and the review that it calls for, as one transaction. */
export function writeAndReview<T>(ledger: Ledger, work: (writing: Writing) => Promise<T>): Promise<T> {
  return writeLedger(ledger, async (writing) => {
    const result = await work(writing);
    await reviewVendorsNow(writing);
    return result;
  });
}

/** Reviews all that is marked stale, in short transactions. Every bill is rebuilt before any is judged. */
export async function reviewStale(ledger: Ledger): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const reading = await readLedger(ledger);
    const marks = await staleMarks(reading);
    if (marks.length === 0) return;
    const groups = await groupsTouching(
      reading,
      marks.map(({ key }) => key),
    );
    const parts = await inShortTransactions(ledger, groups, (writing, batch) => rebuild(writing, batch.flat()));
    const others = await allBills(await readLedger(ledger));
    await inShortTransactions(
      ledger,
      parts.flatMap(({ bills }) => bills),
      (writing, batch) => judgeBills(writing, batch, others),
    );
    await writeLedger(ledger, async (writing) => {
      await clearMarks(writing, marks);
      await markDuplicatesStale(writing, new Set(parts.flatMap(idsOf)));
    });
  }
}

/** Rolls the dates that have passed since the last daily pass forward, so that no list waits for the next one. */
export async function reviewOverdue(ledger: Ledger): Promise<void> {
  const reading = await readLedger(ledger);
  if (reading.household.dailyPassOn === reading.today) return;
  const overdue = await listBills(reading, 'system', { where: { nextDate: { lt: reading.today } } });
  const rolling = overdue.filter(
    ({ interval, status, lead, paidByHand }) => (interval !== null || status === 'trial') && !lead && !paidByHand,
  );
  if (rolling.length === 0) return;
  await writeLedger(ledger, async (writing) => {
    for (const { id } of rolling) await markBillStale(writing, id);
  });
  await reviewStale(ledger);
}

export function reviewJob(ledger: Ledger): JobKind {
  return {
    name: REVIEW_JOB,
    run: () => reviewStale(ledger),
    pending: async () => ((await ledger.database.read.staleVendor.count()) > 0 ? ['all'] : []),
  };
}
