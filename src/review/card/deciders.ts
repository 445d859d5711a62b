import { isOwnersAlone } from '../../bills/doubt.js';
import type { Ledger } from '../../ledger/ledger.js';
import { memberById, type Member } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { CalendarDate } from '../../values/dates.js';

export function isAway({ deputyId, awayUntil }: Member, today: CalendarDate): boolean {
  return deputyId !== null && awayUntil !== null && awayUntil >= today;
}

/** Whoever stands in for an owner who is away. Never for a private bill. */
export async function deputyFor(ledger: Ledger, bill: BillSummary, owner: Member): Promise<Member | null> {
  if (isOwnersAlone(bill) || !owner.deputyId || !isAway(owner, ledger.today)) return null;
  const deputy = await memberById(ledger, owner.deputyId);
  return deputy.leftAt ? null : deputy;
}

/** The member whom a question about this bill is put to. */
export async function awaitedMemberId(ledger: Ledger, bill: BillSummary): Promise<string> {
  const owner = await memberById(ledger, bill.ownerId);
  return ((await deputyFor(ledger, bill, owner)) ?? owner).id;
}

export async function mayDecide(
  ledger: Ledger,
  member: Member,
  bill: BillSummary,
  adminsTold: boolean,
): Promise<boolean> {
  if (member.id === bill.ownerId) return true;
  if (isOwnersAlone(bill)) return false;
  return (adminsTold && member.isAdmin) || (await awaitedMemberId(ledger, bill)) === member.id;
}
