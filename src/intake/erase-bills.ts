import { withdrawnCard } from '../cards/notices.js';
import type { Writing } from '../ledger/ledger.js';
import { chunksOf } from '../ledger/stored.js';
import { rewrite } from '../outbox/messages.js';
import type { Prisma } from '../platform/database/database.js';

/** Deletes bills with their whole history, and blanks the cards that were posted about them. Evidence is left. */
export async function eraseBills(writing: Writing, where: Prisma.BillWhereInput): Promise<void> {
  const { db } = writing;
  const ids = (await db.bill.findMany({ where, select: { id: true } })).map(({ id }) => id);
  for (const gone of chunksOf(ids, 400)) {
    const about = { where: { billId: { in: gone } } };
    for (const message of await db.message.findMany(about)) await rewrite(writing, message, withdrawnCard(), true);
    await db.event.deleteMany(about);
    await db.usage.deleteMany(about);
    // An entry that is no longer wanted is removed from its calendar by its key alone.
    await db.calendarEntry.updateMany({ ...about, data: { title: '', description: '' } });
    await db.bill.deleteMany({ where: { id: { in: gone } } });
  }
}
