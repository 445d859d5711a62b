import type { Rows } from '../platform/database/database.js';
import type { BillSummary } from '../policy/bill-summary.js';
import type { Refund } from '../bills/bill.js';
import { groupBy } from '../bills/lists.js';
import { fieldsOf } from '../bills/instructions.js';
import { addInterval, approximateDays } from '../values/cadence.js';
import { addDays, addMonths, daysBetween, earliest, type CalendarDate } from '../values/dates.js';
import { moneyOf, type Money } from '../values/money.js';
import { pricesOf } from '../ledger/bills/bill-history.js';
import { listBills } from '../ledger/bills/bills.js';
import type { Ledger } from '../ledger/ledger.js';
import { splitsAt } from '../ledger/bills/past-splits.js';
import { partsOf, type Share } from '../ledger/bills/shares.js';
import { parseStored } from '../ledger/stored.js';
import { instructionOf } from '../ledger/evidence/instructions.js';

/** One payment of a split bill, or as a negative amount one refund. Each counts in its own month. */
export interface SharedCost extends Money {
  bill: BillSummary;
  date: CalendarDate;
  payerId: string;
  shares: Share[];
  /** `due_date`: the bill has no evidence of any charge, so it is taken to be paid when due. */
  basis: 'charge' | 'refund' | 'due_date';
}

export interface Debt extends Money {
  fromId: string;
  toId: string;
}

/** What left or came back in a month. A refund within its charge's month only lowers that. */
function movementsIn(
  charge: Rows.Charge,
  first: CalendarDate,
  last: CalendarDate,
): Pick<SharedCost, 'date' | 'amountMinor' | 'basis'>[] {
  const { date, amountMinor, refundedMinor } = charge;
  const refunds = charge.refunds
    ? parseStored<Refund[]>(charge.refunds)
    : [{ date, amountMinor: Number(refundedMinor) }];
  const returned = refunds.filter((refund) => refund.date >= first && refund.date <= last);
  if (date < first || date > last)
    return returned.map((refund) => ({ ...refund, amountMinor: -refund.amountMinor, basis: 'refund' }));
  return [
    {
      date,
      amountMinor: returned.reduce((left, refund) => left - refund.amountMinor, Number(amountMinor)),
      basis: 'charge',
    },
  ];
}

/** The day it came to the ledger, or an earlier due date that it was added with. */
async function firstDayOf({ db }: Ledger, { id, firstSeenOn }: BillSummary): Promise<CalendarDate> {
  const added = await db.instruction.findFirst({ where: { billId: id, kind: 'add', undoneAt: null } });
  return earliest([firstSeenOn, (added && fieldsOf(instructionOf(added)).nextDate) ?? null]) ?? firstSeenOn;
}

/** None before a trial's end, or once it has stopped. */
export function dueDatesIn(bill: BillSummary, first: CalendarDate, last: CalendarDate): CalendarDate[] {
  const { interval, nextDate, stopsOn, anchorDay, status } = bill;
  const anchor = nextDate ?? stopsOn;
  if (!anchor) return [];
  const counts = (date: CalendarDate): boolean =>
    date >= first && date <= last && (status !== 'trial' || date >= anchor) && (nextDate !== null || date < anchor);
  if (!interval) return [anchor].filter(counts);
  const days = approximateDays(interval);
  const start = Math.floor(daysBetween(anchor, first) / days) - 1;
  return Array.from({ length: Math.ceil(31 / days) + 3 }, (_, step) =>
    addInterval(anchor, interval, start + step, anchorDay ?? undefined),
  ).filter(counts);
}

/** `awaited` are the split bills that fall due in the month, and whose charge has not been seen. */
export async function sharedCosts(
  ledger: Ledger,
  first: CalendarDate,
): Promise<{ costs: SharedCost[]; awaited: BillSummary[] }> {
  const { db } = ledger;
  const last = addDays(addMonths(first, 1), -1);
  const splits = await splitsAt(ledger, last);
  const isSplit = { id: { in: [...splits.keys()] } };
  const charges = groupBy(await db.charge.findMany({ where: { bill: isSplit } }), ({ billId }) => billId);
  const costs: SharedCost[] = [];
  const awaited: BillSummary[] = [];
  for (const bill of await listBills(ledger, 'channel', { all: true, where: isSplit })) {
    const { shares = [], ownerId = bill.ownerId, accountOwners = {} } = splits.get(bill.id) ?? {};
    const payerOf = (accountId: string | null): string => accountOwners[accountId ?? bill.accountId ?? ''] ?? ownerId;
    const common = { bill, shares };
    const since = await firstDayOf(ledger, bill);
    const dueDates = dueDatesIn(bill, first, last).filter((date) => date >= since);
    const charged = charges.get(bill.id)?.filter(({ date }) => date >= first && date <= last);
    if (charged?.length === 0 && dueDates.length > 0) awaited.push(bill);
    for (const charge of charges.get(bill.id) ?? []) {
      const paid = { ...common, currency: charge.currency, payerId: payerOf(charge.accountId) };
      costs.push(...movementsIn(charge, first, last).map((movement) => ({ ...paid, ...movement })));
    }
    if (charged) continue;
    const prices = await pricesOf(ledger, 'channel', bill.id);
    for (const date of dueDates) {
      const price = moneyOf(prices.findLast(({ from }) => from <= date) ?? prices[0] ?? bill);
      if (price) costs.push({ ...common, ...price, date, payerId: payerOf(null), basis: 'due_date' });
    }
  }
  return { costs: costs.toSorted((a, b) => a.date.localeCompare(b.date)), awaited };
}

function settleCurrency(currency: string, costs: readonly Omit<SharedCost, 'bill' | 'date' | 'basis'>[]): Debt[] {
  const balances = new Map<string, number>();
  const credit = (id: string, minor: number): void => void balances.set(id, (balances.get(id) ?? 0) + minor);
  for (const cost of costs) {
    credit(cost.payerId, cost.amountMinor);
    for (const { memberId, amountMinor } of partsOf(cost, cost.shares)) credit(memberId, -amountMinor);
  }
  const debts: Debt[] = [];
  for (;;) {
    const ranked = [...balances].toSorted((a, b) => a[1] - b[1]);
    const [debtor, creditor] = [ranked[0], ranked.at(-1)];
    if (!debtor || !creditor || debtor[1] === 0) return debts;
    const amountMinor = Math.min(-debtor[1], creditor[1]);
    debts.push({ fromId: debtor[0], toId: creditor[0], amountMinor, currency });
    credit(debtor[0], amountMinor);
    credit(creditor[0], -amountMinor);
  }
}

/** Payments that leave everybody even, fewer in each currency than there are members. Nobody both pays and is paid. */
export function debtsOf(costs: readonly Omit<SharedCost, 'bill' | 'date' | 'basis'>[]): Debt[] {
  return [...groupBy(costs, ({ currency }) => currency)]
    .toSorted(([a], [b]) => a.localeCompare(b))
    .flatMap(([currency, inCurrency]) => settleCurrency(currency, inCurrency));
}
