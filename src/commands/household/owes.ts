import { z } from 'zod';
import { button, buttons, heading, note, text } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { pageOf } from '../../cards/paging.js';
import { debtsOf, sharedCosts, type SharedCost } from '../../household/debts.js';
import { billName } from '../../ledger/bills/bills.js';
import { partsOf } from '../../ledger/bills/shares.js';
import { readLedger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { addMonths, formatDate, formatMonth } from '../../values/dates.js';
import { formatMoney } from '../../values/money.js';
import { defineCommand } from '../command.js';
import { line, pageField, pageFor } from '../fields.js';
import { parseTypedMonth } from '../../values/typed/month.js';

const MOST_NAMED = 10;
const BEFORE_DATE: Record<SharedCost['basis'], string> = { charge: '', refund: 'refunded ', due_date: 'due ' };

function costTable(costs: readonly SharedCost[], nameOf: (id: string) => string): Block[] {
  const rows = costs.map((cost) => ({
    cells: [
      billName(cost.bill),
      `${BEFORE_DATE[cost.basis]}${formatDate(cost.date)}`,
      formatMoney(cost),
      nameOf(cost.payerId),
    ],
  }));
  const columns = ['Bill', 'Date', 'Amount', 'Paid by'];
  return rows.length > 0 ? [heading('Counted'), { type: 'table', columns, rows }] : [];
}

function remark(sentence: string, bills: readonly BillSummary[]): Block[] {
  const names = [...new Set(bills.map(billName))];
  const rest = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return names.length > 0 ? [note(`${sentence}: ${names.slice(0, MOST_NAMED).join(', ')}${rest}.`)] : [];
}

export const owes = defineCommand({
  name: 'owes',
  summary: 'Who owes whom for the split bills of a month',
  arguments: ['month...'],
  input: z.object({
    month: line('such as March, 2027-03 or last; this month unless given').optional(),
    page: pageField,
  }),
  who: 'member',
  async run(call, { month: typed = 'this', page }) {
    const ledger = await readLedger(call.services);
    const first = parseTypedMonth(typed, ledger.today);
    const month = first.slice(0, 7);
    const nameOf = await memberNames(ledger);
    const { costs, awaited } = await sharedCosts(ledger, first);
    const debts = debtsOf(costs).map(({ fromId, toId, ...money }) => ({
      from: nameOf(fromId),
      to: nameOf(toId),
      ...money,
    }));
    const { items, footer } = pageOf(costs, pageFor(call, page), { command: 'owes', input: { month } });
    const assumed = costs.filter(({ basis }) => basis === 'due_date').map(({ bill }) => bill);
    const nothing =
      costs.length > 0 ? 'Everybody is even.' : 'No split bill was paid in this month. "split BILL" splits one.';
    const before = addMonths(first, -1);
    const blocks = [
      ...debts.map((debt) => text(`${debt.from} owes ${debt.to} `, { strong: formatMoney(debt) }, '.')),
      ...(debts.length === 0 ? [text(nothing)] : []),
      ...costTable(items, nameOf),
      ...footer,
      ...remark('Counted by due date, since no receipt or statement shows a charge', assumed),
      ...remark('Due in this month, but not counted until a charge shows', awaited),
      ...buttons(button(formatMonth(before), 'owes', { month: before.slice(0, 7) })),
    ];
    const counted = costs.map((cost) => ({
      billId: cost.bill.id,
      vendor: cost.bill.vendor,
      date: cost.date,
      amountMinor: cost.amountMinor,
      currency: cost.currency,
      payer: nameOf(cost.payerId),
      basis: cost.basis,
      parts: partsOf(cost, cost.shares).map(({ memberId, amountMinor }) => ({ member: nameOf(memberId), amountMinor })),
    }));
    return {
      card: { title: `Who owes whom for ${formatMonth(first)}`, blocks },
      data: { month, debts, counted, awaited: awaited.map(({ id, vendor }) => ({ billId: id, vendor })) },
    };
  },
});
