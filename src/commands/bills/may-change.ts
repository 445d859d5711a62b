import { findBill } from '../../ledger/bills/bills.js';
import type { Ledger } from '../../ledger/ledger.js';
import { memberById, type Member } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { Refusal } from '../../values/refusal.js';

/** A bill that the member may change: their own, or any shared one if they are an admin. */
export async function findBillToChange(ledger: Ledger, member: Member, typed: string): Promise<BillSummary> {
  const bill = await findBill(ledger, member, typed);
  if (bill.ownerId === member.id || member.isAdmin) return bill;
  throw new Refusal(`Only ${(await memberById(ledger, bill.ownerId)).name} or an admin can change ${bill.vendor}.`);
}
