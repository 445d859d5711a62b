import { z } from 'zod';
import { button, buttons, countOf, note, text } from '../../cards/blocks.js';
import type { Block, Form } from '../../ports/card.js';
import { mailboxOwners } from '../../decisions/owners/lending.js';
import { reassignBills } from '../../decisions/owners/ownership.js';
import { writeAndReview } from '../../review/review.js';
import { billName, listBills } from '../../ledger/bills/bills.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { findMember, listMembers, memberNames, type Member } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { Refusal } from '../../values/refusal.js';
import { billJson } from '../bills/bill-json.js';
import { findBillToChange } from '../bills/may-change.js';
import { billReply } from '../bills/show.js';
import { defineCommand, WrongUsage, type Call, type Reply } from '../command.js';
import { billField, line } from '../fields.js';
import { memberField } from './members.js';

const MOST_NAMED = 20;
const USAGE = 'Type "assign BILL MEMBER", or for many: "assign MEMBER --from MEMBER", "assign MEMBER --category C".';

async function assignForm(ledger: Ledger, bill: BillSummary): Promise<Form> {
  const options = (await listMembers(ledger)).map(({ id, name }) => ({ value: id, label: name }));
  return {
    title: 'Assign a bill',
    intro: [`The owner decides about ${billName(bill)}.`],
    fields: [{ name: 'member', label: 'Owner', type: 'select', required: true, value: bill.ownerId, options }],
    submitLabel: 'Assign',
    press: { command: 'assign', input: { bill: bill.id } },
  };
}

/** Says whose mailbox the vendors know, and what that means. */
async function consentBlocks(ledger: Ledger, bills: BillSummary[], to: Member, by: Member): Promise<Block[]> {
  const nameOf = await memberNames(ledger);
  const lenders = new Set(bills.map(await mailboxOwners(ledger)));
  const only = bills.length === 1 ? bills[0] : undefined;
  return [...lenders].flatMap((lenderId) => {
    if (lenderId === null || lenderId === to.id) return [];
    if (lenderId !== by.id) return note(`I asked ${nameOf(lenderId)} whether mail may still leave their mailbox.`);
    return [
      note(`${to.name}'s mail about this will leave your mailbox, since that is the address on file.`),
      ...buttons(
        button('Do not allow that', 'lend', { ...(only ? { bill: only.id } : {}), to: to.id, withdraw: true }),
      ),
    ];
  });
}

async function assignOne(call: Call, typed: string, to: string): Promise<Reply> {
  const { id, consent } = await writeAndReview(call.services, async (writing) => {
    const bill = await findBillToChange(writing, call.member, typed);
    const owner = await findMember(writing, to);
    await reassignBills(writing, [bill], owner, call.member);
    const moved = bill.ownerId === owner.id ? [] : [bill];
    return { id: bill.id, consent: await consentBlocks(writing, moved, owner, call.member) };
  });
  const { card, data } = await billReply(call, id);
  return { card: { ...card, blocks: [...card.blocks, ...consent] }, data };
}

function assignMany({ services, member }: Call, to: string, from?: string, category?: string): Promise<Reply> {
  return writeAndReview(services, async (writing) => {
    const owner = await findMember(writing, to);
    const ownerId = from ? (await findMember(writing, from)).id : member.isAdmin ? undefined : member.id;
    if (!member.isAdmin && ownerId !== member.id)
      throw new Refusal("Only an admin may give away another member's bills.");
    const bills = (await listBills(writing, 'channel', { all: true, where: { ownerId } })).filter(
      (bill) => bill.ownerId !== owner.id && (!category || bill.category?.toLowerCase() === category.toLowerCase()),
    );
    if (bills.length === 0)
      throw new Refusal(`No shared bill fits that you could give to ${owner.name}. "totals" shows the categories.`);
    await reassignBills(writing, bills, owner, member);
    const names = bills.slice(0, MOST_NAMED).map(billName).join(', ');
    const rest = bills.length > MOST_NAMED ? ` and ${bills.length - MOST_NAMED} more` : '';
    return {
      card: {
        title: `${countOf(bills.length, 'shared bill')} went to ${owner.name}`,
        blocks: [text(`${names}${rest}.`), ...(await consentBlocks(writing, bills, owner, member))],
      },
      data: bills.map((bill) => billJson(bill, () => owner.name)),
    };
  });
}

export const assign = defineCommand({
  name: 'assign',
  summary: 'Give a bill to another member, or many with --from or --category',
  arguments: ['bill...', 'member'],
  input: z.object({
    bill: billField.optional(),
    member: memberField.optional(),
    from: line("all of this member's shared bills, in place of BILL").optional(),
    category: line('all shared bills of this category, in place of BILL').optional(),
    to: line('the new owner, in place of MEMBER').optional(),
  }),
  who: 'member',
  async run(call, { bill, member, from, category, to }) {
    if (from || category) {
      // With no bill to name, the bare words are the new owner.
      const bare = [bill, member].filter(Boolean).join(' ');
      if (Boolean(bare) === Boolean(to)) throw new WrongUsage(USAGE);
      return assignMany(call, to ?? bare, from, category);
    }
    if (!bill) throw new WrongUsage(USAGE);
    if (to) return assignOne(call, [bill, member].filter(Boolean).join(' '), to);
    if (member) return assignOne(call, bill, member);
    if (call.surface === 'terminal') throw new WrongUsage(USAGE);
    const ledger = await readLedger(call.services);
    const found = await findBillToChange(ledger, call.member, bill);
    return { ...(await billReply(call, found.id)), form: await assignForm(ledger, found) };
  },
});
