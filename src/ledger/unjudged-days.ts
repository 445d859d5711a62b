import type { Rows } from '../platform/database.js';
import type { Bill } from '../series/bill.js';
import { addDays, earliest, type CalendarDate } from '../values/dates.js';
import type { Writing } from './ledger.js';
import { parseStored } from './stored.js';

/**
 * Evidence that is read late has its days judged again: a connected mailbox's mail from the day it came, and a known
 * bill's statement lines likewise. Mail files count only for the days on which nothing ran.
 */
export async function noteUnjudgedDays(
  { db, household, today }: Writing,
  bill: Bill,
  before: Pick<Rows.Bill, 'evidenceIds' | 'unjudgedFrom' | 'state'> | undefined,
): Promise<void> {
  const had = new Set(before ? parseStored<string[]>(before.evidenceIds) : []);
  const isLive = before?.state === 'live';
  const late = [...bill.notices, ...(isLive ? bill.rows : [])].filter(({ id, date }) => !had.has(id) && date < today);
  const idleFrom = household.dailyPassOn ? addDays(household.dailyPassOn, 1) : household.setUpOn;
  const files =
    late.length > 0 ? await db.source.findMany({ where: { kind: 'mail_files' }, select: { id: true } }) : [];
  const days = late.map(({ date, sourceId, sourceAddedOn }): CalendarDate => {
    const bounds = [date, sourceAddedOn, files.some(({ id }) => id === sourceId) ? idleFrom : date];
    return bounds.toSorted()[2] ?? date;
  });
  const standing = isLive ? before.unjudgedFrom : before ? today : idleFrom;
  const unjudgedFrom = earliest([standing, ...days]);
  if (unjudgedFrom !== (before?.unjudgedFrom ?? null))
    await db.bill.update({ where: { id: bill.id }, data: { unjudgedFrom } });
}
