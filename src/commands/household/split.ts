import { z } from 'zod';
import { button, buttons, text } from '../../cards/blocks.js';
import type { Block, Form } from '../../ports/card.js';
import { billName } from '../../ledger/bills/bills.js';
import { recordEvent } from '../../ledger/history/events.js';
import { readLedger, writeLedger, type Ledger } from '../../ledger/ledger.js';
import { listMembers, memberNames, type Member } from '../../ledger/members/members.js';
import { presentSplits } from '../../ledger/bills/past-splits.js';
import { partsOf, sharesByBill, type Share } from '../../ledger/bills/shares.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { formatPrice, moneyOf } from '../../values/money.js';
import { Refusal } from '../../values/refusal.js';
import { findBillToChange } from '../bills/may-change.js';
import { defineCommand, type Reply } from '../command.js';
import { billField, flag, line } from '../fields.js';
import { parseShares } from './typed-shares.js';

const HOW = 'Alex Sam for equal parts, 60/40 with your part first, Sam 60%, Alex=2 Sam=1, all, or none';

async function billToSplit(ledger: Ledger, member: Member, typed: string): Promise<BillSummary> {
  const bill = await findBillToChange(ledger, member, typed);
  if (bill.isPrivate) throw new Refusal(`${bill.vendor} is private. Edit it to share it first.`);
  return bill;
}

function sharesText(shares: readonly Share[], nameOf: (id: string) => string): string {
  return shares.map(({ memberId, weight }) => `${nameOf(memberId)}=${weight}`).join(' ');
}

async function splitForm(ledger: Ledger, bill: BillSummary, shares: readonly Share[]): Promise<Form> {
  const names = (await listMembers(ledger)).map(({ name }) => name).join(', ');
  const value = sharesText(shares, await memberNames(ledger)) || 'all';
  return {
    title: 'Split a bill',
    intro: [`Who shares the cost of ${billName(bill)}? The members are ${names}.`],
    fields: [{ name: 'among', label: 'Among', type: 'text', required: true, hint: HOW, value }],
    submitLabel: 'Split',
    press: { command: 'split', input: { bill: bill.id } },
  };
}

async function splitReply(ledger: Ledger, bill: BillSummary, shares: readonly Share[]): Promise<Reply> {
  const nameOf = await memberNames(ledger);
  const price = moneyOf(bill);
  const parts = price ? partsOf(price, shares.length > 0 ? shares : [{ memberId: bill.ownerId, weight: 1 }]) : [];
  const rows = shares.map(({ memberId, weight }, index) => {
    const part = parts[index];
    return { cells: [nameOf(memberId), String(weight), part ? formatPrice(part, bill.interval) : 'price not stated'] };
  });
  const body: Block =
    rows.length > 0
      ? { type: 'table', columns: ['Member', 'Shares', 'Part'], rows }
      : text('Whoever pays it bears it all.');
  const change = button('Change the split', 'split', { bill: bill.id, form: true }, { opensForm: true });
  return {
    card: {
      title: `${billName(bill)} is ${rows.length > 0 ? 'split' : 'not split'}`,
      blocks: [body, ...buttons(change, button('Who owes whom', 'owes'))],
    },
    data: {
      id: bill.id,
      vendor: bill.vendor,
      currency: bill.currency,
      shares: shares.map(({ memberId, weight }, index) => ({
        member: nameOf(memberId),
        weight,
        amountMinor: parts[index]?.amountMinor ?? null,
      })),
    },
  };
}

export const split = defineCommand({
  name: 'split',
  summary: "Share a bill's cost, equally or by shares",
  arguments: ['bill', 'among...'],
  input: z.object({ bill: billField, among: line(`${HOW}; all unless given`).optional(), form: flag() }),
  who: 'member',
  async run({ services, member }, { bill: typed, among = 'all', form }) {
    if (form) {
      const ledger = await readLedger(services);
      const bill = await billToSplit(ledger, member, typed);
      const shares = (await sharesByBill(ledger)).get(bill.id) ?? [];
      return { ...(await splitReply(ledger, bill, shares)), form: await splitForm(ledger, bill, shares) };
    }
    return writeLedger(services, async (writing) => {
      const bill = await billToSplit(writing, member, typed);
      const shares = await parseShares(writing, among, member);
      const billId = bill.id;
      const facts = { shares, before: (await presentSplits(writing)).get(billId) };
      await writing.db.share.deleteMany({ where: { billId } });
      await writing.db.share.createMany({ data: shares.map((share) => ({ ...share, billId })) });
      const summary =
        shares.length > 0 ? `Split it: ${sharesText(shares, await memberNames(writing))}.` : 'Ended its split.';
      await recordEvent(writing, { type: 'bill.split', billId, memberId: member.id, summary, facts });
      return splitReply(writing, bill, shares);
    });
  },
});
