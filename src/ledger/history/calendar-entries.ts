import type { Prisma, Rows } from '../../platform/database/database.js';
import type { Ledger } from '../ledger.js';
import { findInChunks } from '../stored.js';
import { visibleTo, type Viewer } from '../members/viewer.js';

/** The deadlines and reminders that stand, for bills that the viewer may see, soonest first. */
export async function calendarEntriesFor(
  { db }: Ledger,
  viewer: Viewer,
  where: Prisma.CalendarEntryWhereInput,
): Promise<Rows.CalendarEntry[]> {
  const entries = await db.calendarEntry.findMany({
    where: { AND: [where, { wanted: true }] },
    orderBy: [{ date: 'asc' }, { key: 'asc' }],
  });
  const bills = await findInChunks([...new Set(entries.map(({ billId }) => billId))], (ids) =>
    db.bill.findMany({ where: { AND: [{ id: { in: ids }, state: 'live' }, visibleTo(viewer)] }, select: { id: true } }),
  );
  const visible = new Set(bills.map(({ id }) => id));
  return entries.filter(({ billId }) => visible.has(billId));
}
