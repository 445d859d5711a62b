import { z } from 'zod';
import { atHome, sumOf } from '../../bills/home-money.js';
import { yearlyCost } from '../../bills/yearly.js';
import { button, buttons, note, text } from '../../cards/blocks.js';
import { billName, findBill, isRunning } from '../../ledger/bills/bills.js';
import { recordInstruction } from '../../ledger/evidence/instructions.js';
import type { Ledger } from '../../ledger/ledger.js';
import { loadRates } from '../../ledger/rates.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { comingPrice } from '../../policy/coming-price.js';
import { writeAndReview } from '../../review/review.js';
import { formatMoney, type Money } from '../../values/money.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand } from '../command.js';
import { billField } from '../fields.js';
import { findBillToChange } from './may-change.js';
import { askForPair, type PairWords } from './pick-bills.js';

const REPLACING: PairWords = {
  command: 'replace',
  title: 'Replace a bill',
  intro:
    'The old bill then counts as cancelled. This writes to nobody, so cancel it first if its vendor has yet to be told.',
  labels: ['The old bill', 'Replaced by'],
};

async function yearIn(ledger: Ledger, bill: BillSummary, currency: string | null): Promise<Money | null> {
  const [year] = sumOf(bill, yearlyCost(bill, comingPrice(bill)));
  const converted = year && currency && atHome(year, { ...(await loadRates(ledger)), currency });
  return converted && currency ? { amountMinor: converted.amountMinor, currency } : null;
}

function differenceText(savedMinor: number | null, currency: string | null): string {
  if (savedMinor === null || !currency)
    return 'One of them has no known price, so I count no saving. Give it one, and say this again.';
  const gap = formatMoney({ amountMinor: Math.abs(savedMinor), currency });
  if (savedMinor === 0) return 'Both cost the same.';
  return savedMinor > 0 ? `That saves ${gap} a year.` : `That costs ${gap} more a year.`;
}

function oldBillText({ status, vendor }: BillSummary): string | null {
  if (status === 'cancelling')
    return `The cancellation at ${vendor} goes on, and any saving counts once it is confirmed.`;
  if (status === 'cancelled' || status === 'ended') return null;
  return `It now counts as cancelled, and I will tell you if it charges again. I wrote to nobody: if ${vendor} has yet to be told, undo this and cancel it first.`;
}

export const replace = defineCommand({
  name: 'replace',
  summary: 'Say that another bill has taken the place of this one, as after switching insurer',
  arguments: ['bill', 'other'],
  input: z.object({
    bill: billField.describe('the old bill').meta({ title: 'The old bill' }),
    other: billField.describe('the bill that takes its place').optional().meta({ title: 'Replaced by' }),
  }),
  who: 'member',
  async run(call, input) {
    const { services, member } = call;
    const question = await askForPair(call, REPLACING, input);
    if (question) return question;
    return writeAndReview(services, async (writing) => {
      const old = await findBillToChange(writing, member, input.bill);
      const next = await findBill(writing, member, input.other ?? '');
      if (old.id === next.id) throw new Refusal('A bill cannot replace itself. Name the old one, and then the new.');
      if (old.doubt || next.doubt)
        throw new Refusal('One of them is only a possible bill. Say that it is a bill first.');
      // The saving would tell the private one's price.
      if (old.isPrivate !== next.isPrivate)
        throw new Refusal('One of them is private. Make both private or both shared first.');
      if (!isRunning(next))
        throw new Refusal(`${billName(next)} is no longer running. Name the old bill first, and then the new.`);
      const [was, yearly] = [await yearIn(writing, old, old.currency), await yearIn(writing, next, old.currency)];
      const correction = await recordInstruction(
        writing,
        old.id,
        { kind: 'replaced', byBillId: next.id, yearly },
        { memberId: member.id },
      );
      const savedMinor = was && yearly ? was.amountMinor - yearly.amountMinor : null;
      const remark = oldBillText(old);
      const blocks = [
        text(differenceText(savedMinor, old.currency)),
        ...(remark ? [note(remark)] : []),
        ...buttons(button('Undo', 'undo', { correction })),
      ];
      return {
        card: { title: `${billName(next)} replaces ${billName(old)}`, blocks },
        data: { id: old.id, replacedBy: next.id, yearlySavingMinor: savedMinor, currency: old.currency, correction },
      };
    });
  },
});
