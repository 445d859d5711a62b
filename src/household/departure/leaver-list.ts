import { leaverBills, type LeaverList } from '../../cards/bills/leaver-bills.js';
import { listBills } from '../../ledger/bills/bills.js';
import type { Ledger } from '../../ledger/ledger.js';
import { memberNames, type Member } from '../../ledger/members/members.js';
import { parseStored } from '../../ledger/stored.js';
import type { BillSummary } from '../../policy/bill-summary.js';

/** The facts of the event that tells of a departure. */
export interface Left {
  leaverId: string;
  billIds: string[];
}

/** For a member who has left, their bills are those that they passed on. Private ones are in no such list. */
export async function leaverList(ledger: Ledger, member: Member): Promise<LeaverList> {
  const where = { type: 'member.changed', facts: { contains: `"leaverId":"${member.id}"` } };
  const event = await ledger.db.event.findFirst({ where });
  const passed = new Set(event ? parseStored<Left>(event.facts).billIds : []);
  const isTheirs = ({ id, ownerId }: BillSummary): boolean => ownerId === member.id || passed.has(id);
  const bills = leaverBills(await listBills(ledger, 'channel'), isTheirs);
  return { member, bills, isTheirs, nameOf: await memberNames(ledger) };
}
