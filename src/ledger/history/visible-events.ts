import type { Prisma } from '../../platform/database/database.js';
import type { Ledger } from '../ledger.js';
import { maySee, UNCONFIRMED, type Viewer } from '../members/viewer.js';

/** The bills whose events are not for this viewer. A bill that was merged into a private one is hidden with it. */
export async function hiddenBillIds({ db }: Ledger, viewer: Viewer): Promise<Set<string>> {
  const bills = await db.bill.findMany({
    where: { OR: [{ isPrivate: true }, { state: { in: ['merged', ...UNCONFIRMED] } }] },
    select: { id: true, ownerId: true, isPrivate: true, state: true, mergedIntoId: true },
  });
  const hidden = new Set(bills.filter((bill) => !maySee(viewer, bill)).map(({ id }) => id));
  for (const id of hidden) for (const bill of bills) if (bill.mergedIntoId === id) hidden.add(bill.id);
  return hidden;
}

/** A bill's id, and those of all that were merged into it. */
export async function idsMergedInto({ db }: Ledger, billId: string): Promise<string[]> {
  const merged = await db.bill.findMany({ where: { state: 'merged' }, select: { id: true, mergedIntoId: true } });
  const ids = new Set([billId]);
  for (const id of ids) for (const bill of merged) if (bill.mergedIntoId === id) ids.add(bill.id);
  return [...ids];
}

export function notPrivateToOthers(member: { id: string }): Prisma.EventWhereInput {
  return { OR: [{ privateTo: null }, { privateTo: member.id }] };
}
