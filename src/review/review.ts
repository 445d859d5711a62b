import { billById, listBills } from '../ledger/bills/bills.js';
import { reviewBudgets } from './budgets.js';
import { markBillStale, clearMarks, REVIEW_JOB, staleMarks } from '../ledger/evidence/stale-vendors.js';
import { groupsTouching } from '../ledger/evidence/vendor-links.js';
import { factsOf } from '../ledger/history/findings.js';
import { readLedger, writeLedger, type Writing, type LedgerStore } from '../ledger/ledger.js';
import type { Viewer } from '../ledger/members/viewer.js';
import type { JobKind } from '../platform/jobs/job.js';
import type { BillSummary } from '../policy/bill-summary.js';
import { allBills, billsComparableTo, judgeBills } from './judge-bills.js';
import type { Rebuilt } from './rebuild-vendors.js';
import { retireBills } from './retire.js';
import { inShortTransactions } from './short-transactions.js';
import { rebuildDiscreetly } from './start-private.js';

/** The bill as it stands today. It is reviewed first where today's pass, or a review of new evidence, is still to come. */
export async function currentBill(writing: Writing, viewer: Viewer, id: string): Promise<BillSummary | null> {
  const { db, household, today } = writing;
  const bill = await billById(writing, viewer, id);
  if (!bill || (household.dailyPassOn === today && (await db.staleVendor.count()) === 0)) return bill;
  await markBillStale(writing, bill.id);
  await reviewVendorsNow(writing);
  return billById(writing, viewer, bill.id);
}

/** A review can call for another, as when a rule cancels a trial. Whatever is left after these goes to the job. */
const MOST_ROUNDS = 4;
/** For more bills than this, loading all the others is cheaper than picking theirs out. */
const FEW_BILLS = 25;

async function rebuild(writing: Writing, keys: readonly string[]): Promise<Rebuilt> {
  const rebuilt = await rebuildDiscreetly(writing, keys);
  await retireBills(writing, rebuilt.retired);
  return rebuilt;
}

/** A card that names one of these bills may no longer hold, or no longer be allowed to name it. */
async function markDuplicatesStale(writing: Writing, changedIds: ReadonlySet<string>): Promise<void> {
  for (const finding of await writing.db.finding.findMany({
    where: { state: 'open', kind: { in: ['duplicate_service', 'card_expiring'] } },
  })) {
    const facts = factsOf(finding);
    const named = 'otherBillId' in facts ? [facts.otherBillId] : 'otherBillIds' in facts ? facts.otherBillIds : [];
    if (named.some((id) => changedIds.has(id)) && !changedIds.has(finding.billId))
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
    await reviewBudgets(writing);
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
export function writeAndReview<T>(store: LedgerStore, work: (writing: Writing) => Promise<T>): Promise<T> {
  return writeLedger(store, async (writing) => {
    const result = await work(writing);
    await reviewVendorsNow(writing);
    return result;
  });
}

/** Reviews all that is marked stale, in short transactions. Every bill is rebuilt before any is judged. */
export async function reviewStale(store: LedgerStore): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const ledger = await readLedger(store);
    const marks = await staleMarks(ledger);
    if (marks.length === 0) return;
    const groups = await groupsTouching(
      ledger,
      marks.map(({ key }) => key),
    );
    const parts = await inShortTransactions(store, groups, (writing, batch) => rebuild(writing, batch.flat()));
    if ((await ledger.db.budget.count()) > 0) await writeLedger(store, reviewBudgets);
    const others = await allBills(await readLedger(store));
    await inShortTransactions(
      store,
      parts.flatMap(({ bills }) => bills),
      (writing, batch) => judgeBills(writing, batch, others),
    );
    await writeLedger(store, async (writing) => {
      await clearMarks(writing, marks);
      await markDuplicatesStale(writing, new Set(parts.flatMap(idsOf)));
    });
  }
}

/** Rolls the dates that have passed since the last daily pass forward, so that no list waits for the next one. */
export async function reviewOverdue(store: LedgerStore): Promise<void> {
  const ledger = await readLedger(store);
  if (ledger.household.dailyPassOn === ledger.today) return;
  const overdue = await listBills(ledger, 'system', { where: { nextDate: { lt: ledger.today } } });
  const rolling = overdue.filter(
    ({ interval, status, lead, paidByHand }) => (interval !== null || status === 'trial') && !lead && !paidByHand,
  );
  if (rolling.length === 0) return;
  await writeLedger(store, async (writing) => {
    for (const { id } of rolling) await markBillStale(writing, id);
  });
  await reviewStale(store);
}

export function reviewJob(store: LedgerStore): JobKind {
  return {
    name: REVIEW_JOB,
    run: () => reviewStale(store),
    pending: async () => ((await store.database.read.staleVendor.count()) > 0 ? ['all'] : []),
  };
}
