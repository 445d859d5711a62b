import { homeTotal, sumOf, type HomeTotal, type Rates } from '../../bills/home-money.js';
import { isPaidFor, monthlyCost, yearlyCost } from '../../bills/yearly.js';
import type { DatedPrice } from '../../ledger/bills/bill-history.js';
import { billName } from '../../ledger/bills/bills.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { formatDate, type CalendarDate } from '../../values/dates.js';
import { moneyOf } from '../../values/money.js';
import { nextDay, overdueText, priceAndChange } from './bill-text.js';
import { button, text } from '../blocks.js';
import { conversionNote, totalText } from '../total-text.js';
import type { Block } from '../../ports/card.js';

/** By bill id. */
export type AnnouncedPrices = ReadonlyMap<string, DatedPrice[]>;

function whenText(bill: BillSummary, today: CalendarDate): string {
  const { status } = bill;
  const nextDate = nextDay(bill, today);
  if (status === 'cancelled' || status === 'ended') return status;
  const date = nextDate ? formatDate(nextDate) : (overdueText(bill, today) ?? 'no date');
  if (status === 'trial') return nextDate ? `trial until ${date}` : 'trial';
  return status === 'cancelling' ? `cancelling (${date})` : date;
}

/** A terminal has no buttons, so it gets the ids that commands take. */
export function billTable(
  bills: readonly BillSummary[],
  nameOf: (memberId: string) => string,
  announced: AnnouncedPrices,
  withIds: boolean,
  today: CalendarDate,
): Block {
  return {
    type: 'table',
    columns: ['Bill', 'Price', 'Next', 'Owner', ...(withIds ? ['Id'] : [])],
    rows: bills.map((bill) => ({
      cells: [
        `${billName(bill)}${bill.isPrivate ? ' (private)' : ''}`,
        priceAndChange(bill, announced.get(bill.id)?.[0]),
        whenText(bill, today),
        nameOf(bill.ownerId),
        ...(withIds ? [bill.id] : []),
      ],
      button: button('Details', 'show', { bill: bill.id }),
    })),
  };
}

function totalsOf(bills: readonly BillSummary[], rates: Rates): [monthly: HomeTotal, yearly: HomeTotal] {
  const total = (cost: typeof yearlyCost): HomeTotal =>
    homeTotal(
      bills.flatMap((bill) => sumOf(bill, cost(bill))),
      rates,
    );
  return [total(monthlyCost), total(yearlyCost)];
}

/** What the bills that are being paid for cost: today, and after the changes that are known. */
export function runningCost(bills: readonly BillSummary[], announced: AnnouncedPrices, rates: Rates): Block[] {
  const paid = bills.filter((bill) => moneyOf(bill) && bill.interval && isPaidFor(bill));
  if (paid.length === 0) return [];
  const [month, year] = totalsOf(paid, rates);
  const [monthly, yearly] = [month, year].map(totalText);
  const changed = paid.map((bill) => {
    const { amountMinor, currency, interval } = announced.get(bill.id)?.at(-1) ?? bill;
    const nextAmountMinor = bill.nextAmountMinor ?? bill.amountMinor;
    return { ...bill, amountMinor, currency, nextAmountMinor, interval: interval ?? bill.interval };
  });
  const [comingMonthly, comingYearly] = totalsOf(changed, rates).map(totalText);
  const change =
    comingYearly === yearly ? [] : [` At the announced prices: ${comingMonthly} a month, ${comingYearly} a year.`];
  return [
    text('All bills together: ', { strong: `${monthly} a month` }, `, ${yearly} a year.`, ...change),
    ...conversionNote({ 'a month': month, 'a year': year }),
  ];
}

export function isDueBetween(bill: BillSummary, from: CalendarDate, to: CalendarDate): boolean {
  const date = nextDay(bill, from);
  return date !== null && date <= to;
}
