import type { AnnouncedPrices } from '../../cards/bills/bill-list-cards.js';
import { datedPriceOf } from '../../ledger/bills/bill-history.js';
import type { Ledger } from '../../ledger/ledger.js';
import { visibleTo, type Viewer } from '../../ledger/members/viewer.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { comingPrice } from '../../policy/coming-price.js';
import { groupBy } from '../../bills/lists.js';
import { sumOf, type Sum } from '../../bills/home-money.js';
import { dueDatesBetween } from '../../values/rhythm.js';
import type { CalendarDate } from '../../values/dates.js';
import { moneyOf, type Money } from '../../values/money.js';

/** Each bill's prices that start after today, in order. The first may be several renewals away. */
export async function announcedPrices({ db, today }: Ledger, viewer: Viewer): Promise<AnnouncedPrices> {
  const rows = await db.price.findMany({
    where: { fromDate: { gt: today }, bill: visibleTo(viewer) },
    orderBy: { position: 'asc' },
  });
  return new Map([...groupBy(rows, ({ billId }) => billId)].map(([billId, own]) => [billId, own.map(datedPriceOf)]));
}

export function priceDueOn(date: CalendarDate, bill: BillSummary, announced: AnnouncedPrices): Money | null {
  const later = announced.get(bill.id)?.findLast(({ from }) => from <= date);
  return later ? moneyOf(later) : comingPrice(bill);
}

export interface PaymentDue {
  bill: BillSummary;
  date: CalendarDate;
  /** Null where its price is not known. */
  price: Sum | null;
}

/** Every payment from one day to another, so a weekly bill several times. A trial that is being cancelled has none. */
export function paymentsDue(
  bills: readonly BillSummary[],
  announced: AnnouncedPrices,
  from: CalendarDate,
  to: CalendarDate,
): PaymentDue[] {
  return bills
    .filter(({ isLeavingTrial }) => !isLeavingTrial)
    .flatMap((bill) =>
      dueDatesBetween(bill, from, to).map((date) => ({
        bill,
        date,
        price: sumOf(bill, priceDueOn(date, bill, announced))[0] ?? null,
      })),
    );
}
