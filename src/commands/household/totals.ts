import { z } from 'zod';
import { monthlyCost, yearlyCost } from '../../bills/yearly.js';
import { runningCost } from '../../cards/bills/bill-list-cards.js';
import { button, buttons, countOf, note } from '../../cards/blocks.js';
import { pagedTable } from '../../cards/paging.js';
import { listBills } from '../../ledger/bills/bills.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { partsOf, sharesByBill } from '../../ledger/bills/shares.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { groupBy } from '../../bills/lists.js';
import { formatMoney, moneyOf, perYear } from '../../values/money.js';
import { announcedPrices } from '../bills/announced-prices.js';
import { defineCommand } from '../command.js';
import { pageField, pageFor } from '../fields.js';

const GROUPINGS = ['member', 'category', 'currency'] as const;
const HEADINGS = { member: 'Member', category: 'Category', currency: 'Currency' };

type Grouping = (typeof GROUPINGS)[number];

interface Total {
  name: string;
  currency: string;
  bills: number;
  monthlyMinor: number;
  yearlyMinor: number;
}

/** One entry for a bill, or by member one for each part of it. */
async function entriesOf(ledger: Ledger, bills: readonly BillSummary[], by: Grouping): Promise<Total[]> {
  const nameOf = await memberNames(ledger);
  const splits = by === 'member' ? await sharesByBill(ledger) : null;
  return bills.flatMap((bill) => {
    const [year, month] = [yearlyCost(bill), monthlyCost(bill)];
    if (!year || !month || bill.status === 'trial') return [];
    const shares = splits?.get(bill.id) ?? [{ memberId: bill.ownerId, weight: 1 }];
    const yearly = partsOf(year, shares);
    return partsOf(month, shares).map(({ memberId, amountMinor, currency }, index) => ({
      name: { member: nameOf(memberId), category: bill.category?.toLowerCase() ?? 'no category', currency }[by],
      currency,
      bills: 1,
      monthlyMinor: amountMinor,
      yearlyMinor: yearly[index]?.amountMinor ?? 0,
    }));
  });
}

/** One for each name and currency, the dearest first within a currency. */
function addUp(entries: readonly Total[]): Total[] {
  return [...groupBy(entries, ({ name, currency }) => `${currency} ${name}`).values()]
    .map((group) =>
      group.reduce((sum, entry) => ({
        ...sum,
        bills: sum.bills + entry.bills,
        monthlyMinor: sum.monthlyMinor + entry.monthlyMinor,
        yearlyMinor: sum.yearlyMinor + entry.yearlyMinor,
      })),
    )
    .toSorted(
      (a, b) => a.currency.localeCompare(b.currency) || b.yearlyMinor - a.yearlyMinor || a.name.localeCompare(b.name),
    );
}

export const totals = defineCommand({
  name: 'totals',
  summary: 'What the bills cost by member, category or currency',
  input: z.object({
    by: z.enum(GROUPINGS).default('category').describe('member, category or currency; category unless given'),
    page: pageField,
  }),
  who: 'member',
  async run(call, { by, page }) {
    const ledger = await readLedger(call.services);
    const bills = await listBills(ledger, call.member);
    const data = addUp(await entriesOf(ledger, bills, by));
    const rows = data.map(({ name, currency, bills: count, monthlyMinor, yearlyMinor }) => ({
      cells: [
        name,
        ...[monthlyMinor, yearlyMinor].map((amountMinor) => formatMoney({ amountMinor, currency })),
        String(count),
      ],
    }));
    const table = {
      columns: [HEADINGS[by], 'A month', 'A year', 'Bills'],
      rows,
      none: 'No running bill has a price yet.',
    };
    const uncounted = bills.filter(
      (bill) => !bill.lead && (bill.status === 'trial' || !bill.interval || !moneyOf(bill)),
    );
    const remarks = [
      by === 'member' && 'A split bill counts for each member by their share, and any other for its owner.',
      bills.some(({ isPrivate }) => isPrivate) && "Your private bills are in these totals, and in nobody else's.",
      uncounted.length > 0 &&
        `Left out: ${countOf(uncounted.length, 'bill')} on trial, or with no known price or cadence.`,
    ];
    const others = GROUPINGS.filter((other) => other !== by).map((other) =>
      button(`By ${other}`, 'totals', { by: other }),
    );
    const blocks = [
      ...pagedTable(table, pageFor(call, page), 'totals', { by }),
      ...runningCost(bills, await announcedPrices(ledger, call.member)),
      ...remarks.flatMap((remark) => (remark ? note(remark) : [])),
      ...buttons(...others),
    ];
    return { card: { title: `Totals by ${by}`, blocks }, data };
  },
});
