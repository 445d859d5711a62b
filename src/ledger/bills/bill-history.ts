import type { Rows } from '../../platform/database/database.js';
import type { CalendarDate } from '../../values/dates.js';
import type { Money } from '../../values/money.js';
import type { Ledger } from '../ledger.js';
import { visibleTo, type Viewer } from '../members/viewer.js';

export interface DatedPrice extends Money {
  from: CalendarDate;
  interval: string | null;
  origin: string;
}

export interface ListedCharge extends Money {
  billId: string;
  date: CalendarDate;
  refundedMinor: number;
  seenInMail: boolean;
  seenAtBank: boolean;
}

export function datedPriceOf({ fromDate, amountMinor, currency, interval, origin }: Rows.Price): DatedPrice {
  return { from: fromDate, amountMinor: Number(amountMinor), currency, interval, origin };
}

export async function pricesOf({ db }: Ledger, viewer: Viewer, billId: string): Promise<DatedPrice[]> {
  const rows = await db.price.findMany({ where: { billId, bill: visibleTo(viewer) }, orderBy: { position: 'asc' } });
  return rows.map(datedPriceOf);
}

/** Oldest first. */
export async function listCharges(
  { db }: Ledger,
  viewer: Viewer,
  { billId, from, to }: { billId?: string; from?: CalendarDate; to?: CalendarDate },
): Promise<ListedCharge[]> {
  const rows = await db.charge.findMany({
    where: { billId, date: { gte: from, lte: to }, bill: visibleTo(viewer) },
    orderBy: [{ date: 'asc' }, { position: 'asc' }],
  });
  return rows.map((row) => ({
    billId: row.billId,
    date: row.date,
    amountMinor: Number(row.amountMinor),
    currency: row.currency,
    refundedMinor: Number(row.refundedMinor),
    seenInMail: row.noticeId !== null,
    seenAtBank: row.rowId !== null,
  }));
}
