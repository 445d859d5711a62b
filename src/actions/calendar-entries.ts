import { billName } from '../ledger/bills/bills.js';
import { recordEvent } from '../ledger/history/events.js';
import type { Writing } from '../ledger/ledger.js';
import type { Rows } from '../platform/database/database.js';
import type { BillSummary } from '../policy/bill-summary.js';
import { comingPrice } from '../policy/coming-price.js';
import { approximateDays } from '../values/cadence.js';
import { formatDate, type CalendarDate } from '../values/dates.js';
import { formatPrice } from '../values/money.js';

export const CALENDAR_JOB = 'calendar.sync';

const LONG_TERM_DAYS = 180;

type Entry = Pick<Rows.CalendarEntry, 'key' | 'memberId' | 'billId' | 'kind' | 'date' | 'title' | 'description'>;

function describeBill(bill: BillSummary): string {
  const price = comingPrice(bill);
  const due = bill.nextDate ? `Due on ${formatDate(bill.nextDate)}.` : '';
  return [price ? `${formatPrice(price, bill.interval)}.` : '', due].filter(Boolean).join(' ');
}

async function putEntry(writing: Writing, entry: Entry): Promise<void> {
  const data = { ...entry, wanted: true, waiting: true };
  await writing.db.calendarEntry.upsert({ where: { key: entry.key }, create: data, update: data });
  await writing.enqueue(CALENDAR_JOB, entry.key);
}

/** After a member's calendars have changed, each of their entries finds its place anew. */
export async function placeEntriesAgain({ db, enqueue }: Writing, memberId: string): Promise<void> {
  const where = { memberId, wanted: true };
  await db.calendarEntry.updateMany({ where, data: { waiting: true } });
  for (const { key } of await db.calendarEntry.findMany({ where })) await enqueue(CALENDAR_JOB, key);
}

export async function dropEntries(
  writing: Writing,
  where: { billId?: string; key?: { startsWith: string } | string },
): Promise<void> {
  const entries = await writing.db.calendarEntry.findMany({ where: { ...where, wanted: true } });
  for (const { key } of entries) {
    await writing.db.calendarEntry.update({ where: { key }, data: { wanted: false, waiting: true } });
    await writing.enqueue(CALENDAR_JOB, key);
  }
}

export async function remindLater(
  writing: Writing,
  bill: BillSummary,
  reminder: { decisionId: string; memberId: string; date: CalendarDate },
): Promise<void> {
  const { decisionId, memberId, date } = reminder;
  const title = `Decide on ${billName(bill)}`;
  await putEntry(writing, {
    key: `later:${decisionId}:${memberId}`,
    memberId,
    billId: bill.id,
    kind: 'later',
    date,
    title,
    description: describeBill(bill),
  });
  await recordEvent(writing, {
    type: 'calendar.reminder',
    billId: bill.id,
    memberId,
    summary: `Set a reminder for ${formatDate(date)}.`,
  });
}

/** A monthly bill can be cancelled any month, so only the dates that bind for long are worth a place in a calendar. */
function deadlineOf(bill: BillSummary): Entry | null {
  const { id: billId, ownerId: memberId, status, interval } = bill;
  const binds =
    status === 'trial' || bill.termEnd !== null || (interval !== null && approximateDays(interval) >= LONG_TERM_DAYS);
  const name = billName(bill);
  const dates: [CalendarDate | null | false, string][] = [
    [bill.cardExpiresOn, `The card that pays ${name} expires`],
    [bill.lead !== null && bill.nextDate, `${name} is due`],
    [!bill.lead && bill.term.termEnding === 'expires' && bill.termEnd, `${name} expires`],
    [!bill.lead && binds && bill.renewsItself && bill.cancelBy, `Last day to cancel ${name}`],
  ];
  const [date, title] =
    dates.filter(([day]) => day).toSorted(([a], [b]) => String(a).localeCompare(String(b)))[0] ?? [];
  if (!date || !title || bill.doubt || (status !== 'active' && status !== 'trial')) return null;
  return {
    key: `deadline:${billId}:${memberId}`,
    memberId,
    billId,
    kind: 'deadline',
    date,
    title,
    description: describeBill(bill),
  };
}

/** `stored` holds the bill's deadline entries that are still wanted. */
export async function keepDeadlineInStep(
  writing: Writing,
  bill: BillSummary,
  stored: readonly Rows.CalendarEntry[],
): Promise<void> {
  const wanted = deadlineOf(bill);
  const current = stored.find(({ key }) => key === wanted?.key);
  for (const { key } of stored) if (key !== wanted?.key) await dropEntries(writing, { key });
  if (!wanted || (!current && wanted.date < writing.today)) return;
  if (current?.date !== wanted.date || current.title !== wanted.title || current.description !== wanted.description)
    await putEntry(writing, wanted);
}
