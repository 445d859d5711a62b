import { z } from 'zod';
import { homeTotal, sumOf, type HomeTotal, type Rates, type RateSource, type Sum } from '../../bills/home-money.js';
import { groupBy } from '../../bills/lists.js';
import { isPaidFor, monthlyCost, yearlyCost } from '../../bills/yearly.js';
import { runningCost } from '../../cards/bills/bill-list-cards.js';
import { button, buttons, countOf, note, text } from '../../cards/blocks.js';
import { pagedTable } from '../../cards/paging.js';
import { conversionNote, isConverted, totalText } from '../../cards/total-text.js';
import { listBills } from '../../ledger/bills/bills.js';
import { partsOf, sharesByBill } from '../../ledger/bills/shares.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { loadRates } from '../../ledger/rates.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { Block } from '../../ports/card.js';
import { categoryOf } from '../../reports/spending.js';
import { addMonths, formatMonth } from '../../values/dates.js';
import { formatTotal } from '../../values/money.js';
import { parseTypedMonth } from '../../values/typed/month.js';
import { announcedPrices } from '../bills/announced-prices.js';
import { defineCommand, type Call, type Reply } from '../command.js';
import { line, pageField, pageFor } from '../fields.js';
import { monthCosts, type MonthCost } from './month-costs.js';

const GROUPINGS = ['member', 'category', 'currency'] as const;
const HEADINGS = { member: 'Member', category: 'Category', currency: 'Currency' };
const BY_SHARES = 'A split bill counts for each member by their share, and any other for its owner.';
const PRIVATE = "Your private bills are in these totals, and in nobody else's.";

type Grouping = (typeof GROUPINGS)[number];

/** What a bill costs in a month, and for a running total in a year. */
interface Cost {
  bill: BillSummary;
  month: Sum;
  year?: Sum;
}

type NamedCost = Cost & { name: string };

/** As `--json` prints it. The home figures are null where no rate is known, and a single month has no yearly ones. */
interface Entry {
  name: string;
  currency: string;
  bills: number;
  monthlyMinor: number;
  yearlyMinor: number | null;
  homeCurrency: string;
  homeMonthlyMinor: number | null;
  homeYearlyMinor: number | null;
  rates: RateSource[];
}

/** By member, a split bill gives one for each part of it. */
async function named(ledger: Ledger, costs: readonly Cost[], by: Grouping): Promise<NamedCost[]> {
  if (by !== 'member')
    return costs.map((cost) => ({ ...cost, name: by === 'category' ? categoryOf(cost.bill) : cost.month.currency }));
  const nameOf = await memberNames(ledger);
  const splits = await sharesByBill(ledger);
  return costs.flatMap(({ bill, month, year }) => {
    const shares = splits.get(bill.id) ?? [{ memberId: bill.ownerId, weight: 1 }];
    const yearly = year ? partsOf(year, shares) : [];
    return partsOf(month, shares).map(({ memberId, amountMinor }, at) => ({
      bill,
      name: nameOf(memberId),
      month: { ...month, amountMinor },
      year: year && { ...year, amountMinor: yearly[at]?.amountMinor ?? 0 },
    }));
  });
}

function added(costs: readonly Cost[], rates: Rates): { month: HomeTotal; year: HomeTotal; bills: number } {
  const total = (period: 'month' | 'year'): HomeTotal =>
    homeTotal(
      costs.flatMap((cost) => cost[period] ?? []),
      rates,
    );
  return { month: total('month'), year: total('year'), bills: new Set(costs.map(({ bill }) => bill.id)).size };
}

/** One for each name and currency, the dearest first within a currency. */
function entriesOf(costs: readonly NamedCost[], rates: Rates): Entry[] {
  const homeMinor = ({ amountMinor, parts, leftOut }: HomeTotal): number | null =>
    parts.length > 0 && leftOut.length === 0 ? amountMinor : null;
  const weight = ({ yearlyMinor, monthlyMinor }: Entry): number => yearlyMinor ?? monthlyMinor;
  return [...groupBy(costs, ({ name }) => name)]
    .flatMap(([name, ofName]) =>
      [...groupBy(ofName, ({ month }) => month.currency)].map(([currency, group]): Entry => {
        const { month, year, bills } = added(group, rates);
        return {
          name,
          currency,
          bills,
          monthlyMinor: month.parts[0]?.amountMinor ?? 0,
          yearlyMinor: year.parts[0]?.amountMinor ?? null,
          homeCurrency: rates.currency,
          homeMonthlyMinor: homeMinor(month),
          homeYearlyMinor: homeMinor(year),
          rates: month.rates.map(({ source }) => source),
        };
      }),
    )
    .toSorted((a, b) => a.currency.localeCompare(b.currency) || weight(b) - weight(a) || a.name.localeCompare(b.name));
}

function cellOf(total: HomeTotal): string {
  return isConverted(total) ? `${totalText(total)} (${formatTotal(total.parts)})` : totalText(total);
}

/** One for each name, the dearest first. */
function rowsOf(costs: readonly NamedCost[], rates: Rates): { cells: string[] }[] {
  return [...groupBy(costs, ({ name }) => name)]
    .map(([name, group]) => ({ name, ...added(group, rates) }))
    .toSorted((a, b) => b.month.amountMinor - a.month.amountMinor || a.name.localeCompare(b.name))
    .map(({ name, month, year, bills }) => ({
      cells: [name, cellOf(month), ...(year.parts.length > 0 ? [cellOf(year)] : []), String(bills)],
    }));
}

function notes(...remarks: (string | false)[]): Block[] {
  return remarks.flatMap((remark) => (remark ? note(remark) : []));
}

async function runningTotals(call: Call, ledger: Ledger, by: Grouping, page: number | null): Promise<Reply> {
  const bills = await listBills(ledger, call.member);
  const rates = await loadRates(ledger);
  const running = bills.filter(isPaidFor).flatMap((bill): Cost[] => {
    const [month, year] = [monthlyCost(bill), yearlyCost(bill)].flatMap((cost) => sumOf(bill, cost));
    return month ? [{ bill, month, year }] : [];
  });
  const costs = await named(ledger, running, by);
  const table = {
    columns: [HEADINGS[by], 'A month', 'A year', 'Bills'],
    rows: rowsOf(costs, rates),
    none: 'No running bill has a price yet.',
  };
  const uncounted = bills.filter((bill) => !bill.lead && (!isPaidFor(bill) || !yearlyCost(bill))).length;
  const blocks = [
    ...pagedTable(table, page, 'totals', { by }),
    ...runningCost(bills, await announcedPrices(ledger, call.member), rates),
    ...notes(
      by === 'member' && BY_SHARES,
      bills.some(({ isPrivate }) => isPrivate) && PRIVATE,
      uncounted > 0 && `Left out: ${countOf(uncounted, 'bill')} on trial, or with no known price or cadence.`,
    ),
    ...buttons(
      ...GROUPINGS.filter((other) => other !== by).map((other) => button(`By ${other}`, 'totals', { by: other })),
      button('This month', 'totals', { by, month: 'this' }),
    ),
  ];
  return { card: { title: `Totals by ${by}`, blocks }, data: entriesOf(costs, rates) };
}

async function monthTotals(
  call: Call,
  ledger: Ledger,
  by: Grouping,
  page: number | null,
  typed: string,
): Promise<Reply> {
  const first = parseTypedMonth(typed, ledger.today);
  const month = first.slice(0, 7);
  const rates = await loadRates(ledger, first);
  const all = await monthCosts(ledger, call.member, first);
  const costs = await named(
    ledger,
    all.map(({ bill, sum }) => ({ bill, month: sum })),
    by,
  );
  const totalOf = (some: MonthCost[]): HomeTotal =>
    homeTotal(
      some.map(({ sum }) => sum),
      rates,
    );
  const total = totalOf(all);
  const due = all.filter(({ basis }) => basis === 'due');
  const assumed = new Set(all.filter(({ basis }) => basis === 'assumed').map(({ bill }) => bill.id)).size;
  const stillDue =
    due.length === all.length ? ' All of it is still to come.' : ` Still to come: ${totalText(totalOf(due))}.`;
  const table = {
    columns: [HEADINGS[by], 'Cost', 'Bills'],
    rows: rowsOf(costs, rates),
    none: 'I know of no charge in this month.',
  };
  const blocks = [
    ...pagedTable(table, page, 'totals', { by, month }),
    ...(all.length > 0
      ? [text('The whole month: ', { strong: totalText(total) }, '.', due.length > 0 ? stillDue : '')]
      : []),
    ...conversionNote({ '': total }),
    ...notes(
      by === 'member' && BY_SHARES,
      all.some(({ bill }) => bill.isPrivate) && PRIVATE,
      assumed > 0 && `Counted by due date, since no receipt or statement shows a charge: ${countOf(assumed, 'bill')}.`,
    ),
    ...buttons(
      ...[-1, 1]
        .map((shift) => addMonths(first, shift))
        .map((day) => button(formatMonth(day), 'totals', { by, month: day.slice(0, 7) })),
    ),
  ];
  const data = entriesOf(costs, rates).map((entry) => ({ ...entry, month }));
  return { card: { title: `${formatMonth(first)} by ${by}`, blocks }, data };
}

export const totals = defineCommand({
  name: 'totals',
  summary: 'What the bills cost by member, category or currency',
  input: z.object({
    by: z.enum(GROUPINGS).default('category').describe('member, category or currency; category unless given'),
    month: line('what one month cost, such as March, 2027-03 or last').optional(),
    page: pageField,
  }),
  who: 'member',
  async run(call, { by, month, page }) {
    const ledger = await readLedger(call.services);
    const shown = pageFor(call, page);
    return month ? monthTotals(call, ledger, by, shown, month) : runningTotals(call, ledger, by, shown);
  },
});
