import { announcedPrices, paymentsDue } from '../../../commands/bills/announced-prices.js';
import { billName, listBills } from '../../../ledger/bills/bills.js';
import { calendarEntriesFor } from '../../../ledger/history/calendar-entries.js';
import { groupBy } from '../../../bills/lists.js';
import type { CalendarDate } from '../../../values/dates.js';
import type { Sum } from '../../../bills/home-money.js';
import type { Visit } from '../site.js';

export interface Coming {
  date: CalendarDate;
  billId: string;
  text: string;
  /** Something to do by that day, as opposed to a payment. */
  isDeadline: boolean;
  price: Sum | null;
}

/** The deadlines, reminders and payments of each day from `from` to `to`, deadlines first. */
export async function comingDays(
  { ledger, member }: Visit,
  from: CalendarDate,
  to: CalendarDate,
): Promise<Map<CalendarDate, Coming[]>> {
  const entries = await calendarEntriesFor(ledger, member, {
    date: { gte: from, lte: to },
    OR: [{ kind: 'deadline' }, { memberId: member.id }],
  });
  const bills = await listBills(ledger, member, { where: { nextDate: { lte: to } } });
  const announced = await announcedPrices(ledger, member);
  // A plain deadline is among the entries already.
  const paid = bills.filter(({ lead }) => !lead);
  const payments = paymentsDue(paid, announced, from < ledger.today ? ledger.today : from, to).map(
    ({ bill, date, price }) => ({
      date,
      billId: bill.id,
      text: billName(bill),
      isDeadline: false,
      price,
    }),
  );
  const deadlines = entries.map(({ date, billId, title }) => ({
    date,
    billId,
    text: title,
    isDeadline: true,
    price: null,
  }));
  return groupBy<Coming, CalendarDate>([...deadlines, ...payments], ({ date }) => date);
}
