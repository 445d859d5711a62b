import { homeTotal, type HomeTotal, type Sum } from '../../bills/home-money.js';
import { groupBy } from '../../bills/lists.js';
import { countOf, note, text } from '../../cards/blocks.js';
import { ratesNote, totalText } from '../../cards/total-text.js';
import { billName, isRunning } from '../../ledger/bills/bills.js';
import { loadRates } from '../../ledger/rates.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { Block } from '../../ports/card.js';
import { categoryOf, CHARGE_COLUMNS, spentOn } from '../../reports/spending.js';
import { addDays, addMonths, earliest, formatDate, formatMonth, type CalendarDate } from '../../values/dates.js';
import { formatMoney, formatTotal } from '../../values/money.js';
import { paymentsDue, type PaymentDue } from '../bills/announced-prices.js';
import { assumedCosts } from '../totals/month-costs.js';
import { mainFacts } from './bill-facts.js';
import { billRows, partOf, sharesOf, weightOf, type Answer, type PagedQuery, type Scope } from './scope.js';

interface Cost {
  bill: BillSummary;
  sum: Sum;
  isAssumed?: boolean;
}

const COMING_DAYS = 30;
const MOST_MONTHS = 24;
const MONTHS_SHOWN = { before: 5, after: 3 };
const MOST_DATES = 5;

const lastOfMonth = (date: CalendarDate): CalendarDate => addMonths(date, 0, 31);

export function periodText(from: CalendarDate, to: CalendarDate): string {
  if (from === to) return `on ${formatDate(from)}`;
  return from.endsWith('-01') && to === lastOfMonth(from)
    ? `in ${formatMonth(from)}`
    : `from ${formatDate(from)} to ${formatDate(to)}`;
}

function monthsOf(from: CalendarDate, to: CalendarDate): [from: CalendarDate, to: CalendarDate][] {
  const months: [CalendarDate, CalendarDate][] = [];
  for (let start = from; start <= to; start = addMonths(start, 1, 1))
    months.push([start, earliest([lastOfMonth(start), to]) ?? to]);
  return months;
}

/** Charges less refunds. Like `totals`, it takes a bill with no charge at all to have been paid when due. */
async function pastCosts(
  { ledger, viewer }: Scope,
  bills: readonly BillSummary[],
  from: CalendarDate,
  to: CalendarDate,
): Promise<Cost[]> {
  const {
    db,
    today,
    household: { currency },
  } = ledger;
  if (from > today) return [];
  const byId = new Map(bills.map((bill) => [bill.id, bill]));
  const date = { gte: from, lte: to };
  // Charges in the home currency need no rate, so the database sums them.
  const summed = await db.charge.groupBy({
    by: ['billId'],
    where: { date, currency },
    _sum: { amountMinor: true, refundedMinor: true },
  });
  const foreign = await db.charge.findMany({ where: { date, currency: { not: currency } }, select: CHARGE_COLUMNS });
  const costs = [
    ...summed.map(({ billId, _sum: sum }) => ({
      billId,
      sum: { currency, amountMinor: Number(sum.amountMinor) - Number(sum.refundedMinor) },
    })),
    ...foreign.map((charge) => ({ billId: charge.billId, sum: spentOn(charge) })),
  ].flatMap(({ billId, sum }): Cost[] => {
    const bill = byId.get(billId);
    return bill ? [{ bill, sum }] : [];
  });
  if ((await db.bill.count({ where: { state: 'live', charges: { none: {} } }, take: 1 })) === 0) return costs;
  for (const [first, last] of monthsOf(from, earliest([to, addDays(today, -1)]) ?? to)) {
    for (const {
      bill: { id },
      sum,
    } of await assumedCosts(ledger, viewer, first, last)) {
      const bill = byId.get(id);
      if (bill) costs.push({ bill, sum, isAssumed: true });
    }
  }
  return costs;
}

function stillDue(scope: Scope, bills: readonly BillSummary[], from: CalendarDate, to: CalendarDate): PaymentDue[] {
  const { today } = scope.ledger;
  return paymentsDue(bills.filter(isRunning), scope.announced, from > today ? from : today, to).toSorted(
    (a, b) => Number(a.date > b.date) - Number(a.date < b.date),
  );
}

const costsOf = (due: readonly PaymentDue[]): Cost[] =>
  due.flatMap(({ bill, price }) => (price ? { bill, sum: price } : []));

function added(scope: Scope, costs: readonly Cost[], memberId?: string): HomeTotal {
  return homeTotal(
    costs.flatMap(({ bill, sum }) => partOf(scope, bill, sum, memberId)),
    scope.rates,
  );
}

function assumedNote(costs: readonly Cost[]): Block[] {
  const count = new Set(costs.filter(({ isAssumed }) => isAssumed).map(({ bill }) => bill)).size;
  return count > 0
    ? [note(`Counted by due date, since no receipt or statement shows a charge: ${countOf(count, 'bill')}.`)]
    : [];
}

function groupTable(scope: Scope, { by, owner }: PagedQuery, costs: readonly Cost[]): Block {
  const groups =
    by === 'member'
      ? [...new Set(costs.flatMap(({ bill }) => sharesOf(scope, bill).map(({ memberId }) => memberId)))].map((id) => ({
          name: scope.nameOf(id),
          total: added(scope, costs, id),
        }))
      : [...groupBy(costs, ({ bill }) => categoryOf(bill))].map(([name, own]) => ({
          name,
          total: added(scope, own, owner),
        }));
  const rows = groups
    .toSorted((a, b) => b.total.amountMinor - a.total.amountMinor)
    .map(({ name, total }) => ({ cells: [name, totalText(total)] }));
  return { type: 'table', columns: [by === 'member' ? 'Member' : 'Category', 'Cost'], rows };
}

function dueCells(payments: readonly PaymentDue[]): string[] {
  const prices = payments.flatMap(({ price }) => price ?? []);
  const [first] = payments;
  const dates =
    payments.length > MOST_DATES && first
      ? `${payments.length} times from ${formatDate(first.date)}`
      : payments.map(({ date }) => formatDate(date)).join(', ');
  const each =
    payments.length > 1 && new Set(prices.map(formatMoney)).size === 1 && prices[0]
      ? ` (${formatMoney(prices[0])} each)`
      : '';
  const unpriced = first?.bill.lead ? 'no charge' : 'price not known';
  return [dates, prices.length > 0 ? `${first?.bill.variable ? 'about ' : ''}${formatTotal(prices)}${each}` : unpriced];
}

function nothingDue(scope: Scope, bills: readonly BillSummary[], to: CalendarDate): Block[] {
  const [only] = bills;
  if (only && bills.length === 1)
    return [
      { type: 'text', billId: only.id, line: [`Nothing is due for ${billName(only)} in this time.`] },
      mainFacts(scope, only, null),
    ];
  const after = earliest(bills.map(({ nextDate }) => (nextDate && nextDate > to ? nextDate : null)));
  return [text(`Nothing is due.${after ? ` The next payment is on ${formatDate(after)}.` : ''}`)];
}

/** What was charged and what is still due from one day to another. With no days, the next thirty, or for `spent` all so far. */
export async function answerPeriod(given: Scope, query: PagedQuery, bills: BillSummary[]): Promise<Answer> {
  const { topic, owner, mine, by, count } = query;
  const { today } = given.ledger;
  const firstCharge = async (): Promise<CalendarDate> => {
    const where = { billId: bills.length === 1 ? bills[0]?.id : undefined };
    const firsts = await given.ledger.db.charge.groupBy({ by: ['billId'], where, _min: { date: true } });
    const ids = new Set(bills.map(({ id }) => id));
    return (
      earliest([
        ...firsts.map(({ billId, _min: least }) => (ids.has(billId) ? least.date : null)),
        ...bills.map(({ firstSeenOn }) => firstSeenOn),
      ]) ?? today
    );
  };
  const from = query.from ?? (topic === 'spent' ? await firstCharge() : today);
  const to = query.to ?? (topic === 'spent' ? today : addDays(from, COMING_DAYS));
  const scope = { ...given, rates: await loadRates(given.ledger, from) };
  const past = from < today || topic === 'spent' ? await pastCosts(scope, bills, from, to) : [];
  const due = topic === 'spent' ? [] : stillDue(scope, bills, from, to);
  const costs = [...past, ...costsOf(due)];
  const isPast = topic === 'spent' || to < today;
  const title = `${owner ? `${scope.nameOf(owner)}: ` : ''}${isPast ? 'Paid' : past.length > 0 ? 'Paid and due' : 'Due'} ${periodText(from, to)}`;
  if (past.length + due.length === 0)
    return {
      card: { title, blocks: isPast ? [text('I know of no charge in this time.')] : nothingDue(scope, bills, to) },
      billIds: bills.length === 1 ? bills.map(({ id }) => id) : [],
    };

  const [pastOf, dueOf, costOf] = [
    groupBy(past, ({ bill }) => bill),
    groupBy(due, ({ bill }) => bill),
    groupBy(costs, ({ bill }) => bill),
  ];
  const weighed = [...new Set([...dueOf.keys(), ...pastOf.keys()])].map((bill) => ({
    bill,
    weight: (costOf.get(bill) ?? []).reduce((sum, cost) => sum + weightOf(scope, cost.sum), 0),
  }));
  const order = topic === 'cheapest' ? 1 : topic === 'dearest' || past.length > 0 ? -1 : 0;
  const cellsOf = (bill: BillSummary): string[] => {
    const [paid, coming] = [pastOf.get(bill), dueOf.get(bill)];
    const paidText = paid ? `paid ${formatTotal(paid.map(({ sum }) => sum))}` : 'nothing paid';
    const comingCells = coming ? dueCells(coming) : ['nothing more due', '–'];
    return [...(past.length > 0 ? [paidText] : []), ...(due.length > 0 ? comingCells : []), scope.nameOf(bill.ownerId)];
  };
  const rows = weighed
    .toSorted((a, b) => order * (a.weight - b.weight))
    .slice(0, count)
    .map(({ bill }) => ({ bill, cells: () => cellsOf(bill) }));
  const table = billRows(
    scope,
    query,
    [...(past.length > 0 ? ['Paid'] : []), ...(due.length > 0 ? ['Due', 'Amount'] : []), 'Owner'],
    rows,
  );
  const total = added(scope, costs, owner);
  const own = mine ? totalText(added(scope, costs, scope.call.member.id)) : null;
  const parts =
    past.length > 0 && due.length > 0
      ? ` Paid so far: ${totalText(added(scope, past, owner))}. Still due: ${totalText(added(scope, costsOf(due), owner))}.`
      : '';
  const unpriced = new Set(due.filter(({ bill, price }) => !price && !bill.lead).map(({ bill }) => bill)).size;
  const blocks = [
    text('Together: ', { strong: totalText(total) }, `, for ${countOf(weighed.length, 'bill')}.${parts}`),
    ...(own && own !== totalText(total) ? [text(`Your own part: ${own}.`)] : []),
    ...(by ? [groupTable(scope, query, costs)] : table.blocks),
    ...ratesNote(total),
    ...assumedNote(past),
    ...(owner && weighed.some(({ bill }) => scope.shares.has(bill.id))
      ? [note('In the total, a split bill counts by their share.')]
      : []),
    ...(unpriced > 0 ? [note(`Not in the total, since I know no price: ${countOf(unpriced, 'bill')}.`)] : []),
  ];
  return { card: { title, blocks }, billIds: by ? [] : table.billIds };
}

export async function answerMonths(given: Scope, query: PagedQuery, bills: BillSummary[]): Promise<Answer> {
  const { today } = given.ledger;
  const {
    from = addMonths(today, -MONTHS_SHOWN.before, 1),
    to = addMonths(today, MONTHS_SHOWN.after, 31),
    owner,
  } = query;
  const scope = { ...given, rates: await loadRates(given.ledger, from) };
  const months = [];
  for (const [first, last] of monthsOf(from, to).slice(-MOST_MONTHS)) {
    const [past, due] = [await pastCosts(scope, bills, first, last), costsOf(stillDue(scope, bills, first, last))];
    const state = due.length === 0 ? 'paid' : past.length === 0 ? 'due' : 'paid and due';
    if (past.length + due.length > 0)
      months.push({ first, past, state, total: added(scope, [...past, ...due], owner) });
  }
  const rows = months.map(({ first, state, total }) => ({ cells: [formatMonth(first), totalText(total), state] }));
  const [only] = bills.length === 1 ? bills : [];
  const blocks: Block[] = [
    ...(only ? [{ type: 'text' as const, billId: only.id, line: [billName(only)] }] : []),
    rows.length > 0
      ? { type: 'table', columns: ['Month', 'Cost', ''], rows }
      : text('I know of no charge in this time.'),
    ...ratesNote(...months.map(({ total }) => total)),
    ...assumedNote(months.flatMap(({ past }) => past)),
  ];
  return {
    card: { title: `${owner ? `${scope.nameOf(owner)}: ` : ''}Month by month`, blocks },
    billIds: only ? [only.id] : [],
  };
}
