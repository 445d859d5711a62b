import { z } from 'zod';
import { leaverBlocks, type LeaverList } from '../../cards/bills/leaver-bills.js';
import { leaverList } from '../../household/departure/leaver-list.js';
import { readLedger } from '../../ledger/ledger.js';
import { findMember, nameKeyOf } from '../../ledger/members/members.js';
import { billJson, type BillJson } from '../bills/bill-json.js';
import { defineCommand } from '../command.js';
import { pageField, pageFor } from '../fields.js';
import { memberField } from './members.js';

export function leaverJson({ bills, isTheirs, nameOf }: LeaverList): (BillJson & { theirs: boolean })[] {
  return bills.map((bill) => ({ ...billJson(bill, nameOf), theirs: isTheirs(bill) }));
}

export const memberBills = defineCommand({
  name: 'member bills',
  summary: 'The shared bills of a member who leaves or has left, and those that bill by the seat',
  arguments: ['member...'],
  input: z.object({ member: memberField, page: pageField }),
  who: 'member',
  sameForAll: true,
  async run(call, { member: typed, page }) {
    const ledger = await readLedger(call.services);
    const named = await ledger.db.member.findMany({ where: { OR: [{ id: typed }, { nameKey: nameKeyOf(typed) }] } });
    const member = named.find(({ leftAt }) => !leftAt) ?? named.at(-1) ?? (await findMember(ledger, typed));
    const list = await leaverList(ledger, member);
    return { card: { title: member.name, blocks: leaverBlocks(list, pageFor(call, page)) }, data: leaverJson(list) };
  },
});
