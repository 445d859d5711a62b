import { fieldsOf } from '../../bills/instructions.js';
import { sumOf, type Sum } from '../../bills/home-money.js';
import { groupBy } from '../../bills/lists.js';
import { dueDatesIn } from '../../household/debts.js';
import { datedPriceOf } from '../../ledger/bills/bill-history.js';
import { isRunning, listBills } from '../../ledger/bills/bills.js';
import { instructionOf } from '../../ledger/evidence/instructions.js';
import type { Ledger } from '../../ledger/ledger.js';
import { visibleTo, type Viewer } from '../../ledger/members/viewer.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { CHARGE_COLUMNS, spentOn } from '../../reports/spending.js';
import { addDays, addMonths, earliest, partsOf, type CalendarDate } from '../../values/dates.js';
import { moneyOf } from '../../values/money.js';
import { announcedPrices, paymentsDue } from '../bills/announced-prices.js';

export interface MonthCost {
  bill: BillSummary;
  sum: Sum;
  /** `assumed`: no charge of the bill has ever been seen, so it is taken to have been paid when due. */
  basis: 'charged' | 'assumed' | 'due';
}

/** `first` and `last` lie in one month. */
export async function assumedCosts(
  ledger: Ledger,
  viewer: Viewer,
  first: CalendarDate,
  last: CalendarDate,
): Promise<MonthCost[]> {
  const { db } = ledger;
  const unseen = { charges: { none: {} } };
  const where = { bill: { AND: [visibleTo(viewer), unseen] } };
  const orderBy = { position: 'asc' } as const;
  const prices = groupBy(await db.price.findMany({ where, orderBy }), ({ billId }) => billId);
  const added = await db.instruction.findMany({ where: { ...where, kind: 'add', undoneAt: null } });
  const typedDates = new Map(added.map((row) => [row.billId, fieldsOf(instructionOf(row)).nextDate]));
  return (await listBills(ledger, viewer, { all: true, where: unseen })).flatMap((bill) => {
    if (bill.isLeavingTrial || bill.lead) return [];
    const since = earliest([bill.firstSeenOn, typedDates.get(bill.id) ?? null]) ?? first;
    const known = (prices.get(bill.id) ?? []).map(datedPriceOf);
    return dueDatesIn(bill, first, last)
      .filter((date) => date >= since && !bill.monthsOff.includes(partsOf(date).month))
      .flatMap((on) =>
        sumOf(bill, moneyOf(known.findLast(({ from }) => from <= on) ?? known[0] ?? bill)).map((sum): MonthCost => ({
          bill,
          sum: { ...sum, on },
          basis: 'assumed',
        })),
      );
  });
}

/** What a month has cost, less refunds, and what is still due in it. */
export async function monthCosts(ledger: Ledger, viewer: Viewer, first: CalendarDate): Promise<MonthCost[]> {
  const { db, today } = ledger;
  const last = addDays(addMonths(first, 1), -1);
  const all = await listBills(ledger, viewer, { all: true });
  const bills = new Map(all.map((bill) => [bill.id, bill]));
  const charges = await db.charge.findMany({ where: { date: { gte: first, lte: last } }, select: CHARGE_COLUMNS });
  const charged = charges.flatMap((charge): MonthCost[] => {
    const bill = bills.get(charge.billId);
    return bill ? [{ bill, sum: spentOn(charge), basis: 'charged' }] : [];
  });
  const assumed =
    first < today ? await assumedCosts(ledger, viewer, first, last < today ? last : addDays(today, -1)) : [];
  const due = paymentsDue(
    all.filter(isRunning),
    await announcedPrices(ledger, viewer),
    first > today ? first : today,
    last,
  );
  return [
    ...charged,
    ...assumed,
    ...due.flatMap(({ bill, price }): MonthCost[] => (price ? [{ bill, sum: price, basis: 'due' }] : [])),
  ];
}
