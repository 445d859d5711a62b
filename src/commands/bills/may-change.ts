import { findBill } from '../../ledger/bills/bills.js';
import type { Ledger } from '../../ledger/ledger.js';
import { memberById, type Member } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { Refusal } from '../../values/refusal.js';

/** Their own, or any that they can see if they are an admin. */
export function mayChange(member: Member, bill: BillSummary): boolean {
  return bill.ownerId === member.id || member.isAdmin;
}

export async function findBillToChange(ledger: Ledger, member: Member, typed: string): Promise<BillSummary> {
  const bill = await findBill(ledger, member, typed);
  if (mayChange(member, bill)) return bill;
  throw new Refusal(`Only ${(await memberById(ledger, bill.ownerId)).name} or an admin can change ${bill.vendor}.`);
}
