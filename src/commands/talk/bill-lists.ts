import { sumOf } from '../../bills/home-money.js';
import { groupBy } from '../../bills/lists.js';
import { isPaidFor, monthlyCost, yearlyCost } from '../../bills/yearly.js';
import { noticeText } from '../../cards/bills/bill-parts.js';
import { priceText } from '../../cards/bills/bill-text.js';
import { button, buttons, countOf, note, text } from '../../cards/blocks.js';
import { conversionNote, ratesNote, totalText } from '../../cards/total-text.js';
import { datedPriceOf } from '../../ledger/bills/bill-history.js';
import { billName, isRunning } from '../../ledger/bills/bills.js';
import { visibleTo } from '../../ledger/members/viewer.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { Block } from '../../ports/card.js';
import { categoryOf } from '../../reports/spending.js';
import { addDays, addMonths, formatDate, type CalendarDate } from '../../values/dates.js';
import { formatMoney, formatPrice, perYear } from '../../values/money.js';
import { costPer, priceOf } from './bill-facts.js';
import { periodText } from './period-costs.js';
import { billRows, totalOf, weightOf, type Answer, type PagedQuery, type Scope } from './scope.js';

export type ListAnswer = (scope: Scope, query: PagedQuery, bills: BillSummary[]) => Answer | Promise<Answer>;

const MOST_BESIDE_A_TOTAL = 8;
const MOST_SUBTOTALS = 3;
const RANKED = 5;

const dateCell = (date: CalendarDate | null): string => (date ? formatDate(date) : 'no date');

function dearestFirst(scope: Scope, bills: readonly BillSummary[]): BillSummary[] {
  const weights = new Map(bills.map((bill) => [bill, weightOf(scope, sumOf(bill, yearlyCost(bill))[0])]));
  return bills.toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
}

function listing(
  title: string,
  none: string,
  { blocks, billIds }: ReturnType<typeof billRows>,
  ...after: Block[]
): Answer {
  return { card: { title, blocks: billIds.length > 0 ? [...blocks, ...after] : [text(none)] }, billIds };
}

function together(scope: Scope, { bill, owner, mine, per }: PagedQuery, running: BillSummary[]): Block[] {
  const paid = running.filter((each) => isPaidFor(each) && yearlyCost(each));
  const cost = (bills: BillSummary[], memberId?: string): string =>
    `${totalText(totalOf(scope, bills, monthlyCost, memberId))} a month, ${totalText(totalOf(scope, bills, yearlyCost, memberId))} a year`;
  const uncounted = running.filter(({ lead }) => !lead).length - paid.length;
  const leftOut =
    uncounted > 0 ? [note(`Left out: ${countOf(uncounted, 'bill')} on trial, or with no known price or cadence.`)] : [];
  if (paid.length === 0) return leftOut;
  const [month, year] = [totalOf(scope, paid, monthlyCost, owner), totalOf(scope, paid, yearlyCost, owner)];
  const other =
    per && per !== 'month' && per !== 'year'
      ? ` That is ${totalText(totalOf(scope, paid, (each) => costPer(each, per), owner))} a ${per}.`
      : '';
  const askerId = scope.call.member.id;
  const categories = [...groupBy(paid, categoryOf)];
  const hasSubtotals =
    bill && categories.length > 1 && categories.length <= MOST_SUBTOTALS && categories.length < paid.length;
  return [
    text(owner ? `${scope.nameOf(owner)} pays ` : 'Together: ', { strong: cost(paid, owner) }, `.${other}`),
    ...(mine && cost(paid, askerId) !== cost(paid) ? [text(`Your own part: ${cost(paid, askerId)}.`)] : []),
    ...(hasSubtotals
      ? categories.map(([category, bills]) => text(`Of that, ${category}: ${cost(bills, owner)}.`))
      : []),
    ...conversionNote({ 'a month': month, 'a year': year }),
    ...(owner && paid.some(({ id }) => scope.shares.has(id)) ? [note('A split bill counts by their share.')] : []),
    ...leftOut,
  ];
}

export const answerCosts: ListAnswer = (scope, query, bills) => {
  const running = bills.filter(isRunning);
  const { topic, bill, owner } = query;
  const isListed =
    topic === 'list' || bill !== undefined || (owner !== undefined && running.length <= MOST_BESIDE_A_TOTAL);
  const rows = (isListed ? dearestFirst(scope, running) : []).map((each) => ({
    bill: each,
    cells: [
      `${priceOf(scope, each)}${each.status === 'trial' ? ', after a trial' : ''}`,
      dateCell(each.nextDate),
      scope.nameOf(each.ownerId),
    ],
  }));
  const { blocks, billIds } = billRows(scope, query, ['Price', 'Next', 'Owner'], rows);
  if (running.length === 0) return listing('No bills', 'No running bill fits that.', { blocks, billIds });
  const more = buttons(
    button('All bills', 'list'),
    button('By category', 'totals', { by: 'category' }),
    button('By member', 'totals', { by: 'member' }),
  );
  const title = `${owner ? `${scope.nameOf(owner)}: ` : ''}${countOf(running.length, 'bill')}`;
  return {
    card: { title, blocks: [...together(scope, query, running), ...blocks, ...(isListed ? [] : more)] },
    billIds,
  };
};

export const answerRanking: ListAnswer = (scope, query, bills) => {
  const word = query.topic === 'cheapest' ? 'cheapest' : 'dearest';
  const sorted = dearestFirst(
    scope,
    bills.filter((bill) => isPaidFor(bill) && yearlyCost(bill)),
  );
  const ranked = word === 'cheapest' ? sorted.toReversed() : sorted;
  const yearly = (bill: BillSummary): string => formatMoney(yearlyCost(bill) ?? { amountMinor: 0, currency: '' });
  const lead = (start: string, bill: BillSummary): Block => ({
    type: 'text',
    billId: bill.id,
    line: [
      start,
      { strong: billName(bill) },
      `: ${priceText(bill)}${bill.interval === 'P1Y' ? '' : `, which is ${yearly(bill)} a year`}.`,
    ],
  });
  const [first] = ranked;
  const own = query.mine ? ranked.find(({ ownerId }) => ownerId === scope.call.member.id) : undefined;
  const shown = ranked.slice(0, query.count ?? RANKED);
  const table = billRows(
    scope,
    query,
    ['Price', 'A year', 'Owner'],
    shown.map((bill) => ({ bill, cells: [priceText(bill), `${yearly(bill)} a year`, scope.nameOf(bill.ownerId)] })),
  );
  if (!first) return listing(`The ${word}`, 'No running bill with a price fits that.', table);
  const blocks = [
    lead(`The ${word} is `, first),
    ...(own && own !== first ? [lead('Of your own, it is ', own)] : []),
    ...(shown.length > 1 ? table.blocks : []),
    ...ratesNote(totalOf(scope, shown, yearlyCost)),
  ];
  return { card: { title: `The ${word}, by what they cost a year`, blocks }, billIds: table.billIds };
};

export const answerTrials: ListAnswer = (scope, query, bills) => {
  const { from = '', to = '9999' } = query;
  const trials = bills.filter(
    ({ status, nextDate }) => status === 'trial' && (!nextDate || (nextDate >= from && nextDate <= to)),
  );
  const rows = trials.map((bill) => ({
    bill,
    cells: [`ends ${dateCell(bill.nextDate)}`, `then ${priceText(bill)}`, scope.nameOf(bill.ownerId)],
  }));
  return listing(
    'Trials',
    query.to ? 'No trial ends in this time.' : 'No trial is running.',
    billRows(scope, query, ['Trial', 'Price', 'Owner'], rows),
  );
};

export const answerCancelled: ListAnswer = (scope, query, bills) => {
  const { from = '', to = '9999' } = query;
  const gone = bills.filter(
    ({ status, cancelledOn }) =>
      status.startsWith('cancel') && (!cancelledOn || (cancelledOn >= from && cancelledOn <= to)),
  );
  const rows = gone.map((bill) => ({
    bill,
    cells: [priceText(bill), bill.cancelledOn ? `cancelled ${formatDate(bill.cancelledOn)}` : bill.status],
  }));
  return listing('Cancelled', 'I know of none that was cancelled.', billRows(scope, query, ['Price', 'Status'], rows));
};

/** A monthly bill with no notice period has a last day every month, which is no deadline to speak of. */
export const answerDeadlines: ListAnswer = (scope, query, bills) => {
  const { today } = scope.ledger;
  const { from = today, to = addMonths(today, 12) } = query;
  const rows = bills
    .filter((bill) => isRunning(bill) && bill.status !== 'cancelling')
    .filter(
      (bill) =>
        query.to ||
        bill.lead ||
        bill.noticePeriod ||
        bill.termEnd ||
        bill.status === 'trial' ||
        !/^P(?:1M|\d[DW]|0)/.test(bill.interval ?? ''),
    )
    .flatMap((bill) => {
      const lastDay = bill.lead ? bill.nextDate : bill.cancelBy;
      const isIn = [lastDay, bill.termEnd].some((date) => date && date >= from && date <= to);
      return lastDay && isIn ? { bill, lastDay } : [];
    })
    .toSorted((a, b) => a.lastDay.localeCompare(b.lastDay))
    .map(({ bill, lastDay }) => ({
      bill,
      cells: [
        `act by ${formatDate(lastDay)}${lastDay < today ? ' (passed)' : ''}`,
        bill.termEnd ? `term ends ${formatDate(bill.termEnd)}` : `due ${dateCell(bill.nextDate)}`,
        priceText(bill),
        `notice ${noticeText(bill) ?? 'not stated'}`,
      ],
    }));
  return listing(
    `Last days to act ${periodText(from, to)}`,
    'There is none in this time.',
    billRows(scope, query, ['Last day', 'Date', 'Price', 'Notice'], rows),
  );
};

export const answerRises: ListAnswer = async (scope, query, bills) => {
  const { db, today } = scope.ledger;
  const { from = addDays(today, -365), to = '9999' } = query;
  const changed = { some: { position: { gt: 0 }, fromDate: { gte: from, lte: to } } };
  const stored = await db.price.findMany({
    where: { bill: { AND: [visibleTo(scope.viewer), { prices: changed }] } },
    orderBy: { position: 'asc' },
  });
  const pricesOf = groupBy(stored, ({ billId }) => billId);
  const rows = bills
    .flatMap((bill) =>
      (pricesOf.get(bill.id) ?? []).map(datedPriceOf).flatMap((price, at, all) => {
        const before = all[at - 1];
        if (!before || before.currency !== price.currency || price.from < from || price.from > to) return [];
        const [was = 0, is = 0] = [before, price].map((each) => perYear(each, each.interval ?? 'P1Y').amountMinor);
        const change = `${is > was ? 'up' : 'down'} from ${formatPrice(before, before.interval)} to ${formatPrice(price, price.interval)}`;
        return is === was ? [] : { bill, date: price.from, cells: [change, formatDate(price.from)] };
      }),
    )
    .toSorted((a, b) => b.date.localeCompare(a.date));
  const title = `Price changes ${query.to ? periodText(from, to) : `since ${formatDate(from)}`}`;
  return listing(title, 'I have seen none.', billRows(scope, query, ['Change', 'From'], rows));
};
