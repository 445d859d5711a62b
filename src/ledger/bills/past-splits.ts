import { groupBy } from '../../bills/lists.js';
import type { CalendarDate } from '../../values/dates.js';
import type { Ledger } from '../ledger.js';
import { sharesByBill, type Share } from './shares.js';
import { parseStored } from '../stored.js';

/** Who shares a bill, and who pays it. */
export interface Split {
  shares: Share[];
  ownerId: string;
  accountOwners: Record<string, string>;
}

export async function presentSplits(ledger: Ledger): Promise<Map<string, Split>> {
  const { db } = ledger;
  const sharesOf = await sharesByBill(ledger);
  const accounts = await db.source.findMany({ where: { kind: 'account' } });
  const accountOwners = Object.fromEntries(accounts.map(({ id, ownerId }) => [id, ownerId]));
  const bills = await db.bill.findMany({
    where: { OR: [{ shares: { some: {} } }, { id: { in: await everSplit(ledger) } }] },
    select: { id: true, ownerId: true },
  });
  return new Map(bills.map(({ id, ownerId }) => [id, { shares: sharesOf.get(id) ?? [], ownerId, accountOwners }]));
}

async function everSplit({ db }: Ledger): Promise<string[]> {
  const events = await db.event.groupBy({ by: ['billId'], where: { type: 'bill.split' } });
  return events.flatMap(({ billId }) => billId ?? []);
}

/**
 * Each split as it stood at the end of a month. An event that changes one keeps what it was `before`. A bill's first
 * split, as it was left in that month, holds for the months before it too.
 */
export async function splitsAt(ledger: Ledger, monthEnd: CalendarDate): Promise<Map<string, Split>> {
  const splits = await presentSplits(ledger);
  const events = await ledger.db.event.findMany({
    where: { type: { in: ['bill.split', 'bill.assigned'] }, billId: { in: [...splits.keys()] } },
    orderBy: { id: 'asc' },
  });
  for (const [billId, changes] of groupBy(events, (event) => event.billId ?? '')) {
    const firstMonth = changes.find(({ type }) => type === 'bill.split')?.date.slice(0, 7) ?? '';
    const earlier = changes
      .filter(({ date }) => date > monthEnd && date.slice(0, 7) > firstMonth)
      .flatMap(({ facts }) => parseStored<{ before?: Split }>(facts).before ?? []);
    if (earlier[0]) splits.set(billId, earlier[0]);
  }
  return new Map([...splits].filter(([, { shares }]) => shares.length > 0));
}
