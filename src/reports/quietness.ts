import type { Prisma } from '../platform/database/database.js';
import type { Judgement } from '../policy/finding.js';
import { addDays, daysBetween, weekday, type CalendarDate } from '../values/dates.js';
import type { Ledger } from '../ledger/ledger.js';
import { findInChunks } from '../ledger/stored.js';
import type { Viewer } from '../ledger/members/viewer.js';
import { hiddenBillIds } from '../ledger/history/visible-events.js';

export interface Week {
  /** Its Monday. */
  weekOf: CalendarDate;
  cards: number;
  silent: number;
}

/** What was over before a source was connected was never there to be handled. */
const NOT_HANDLED: Judgement['ground'][] = ['too_old', 'baseline'];

export function mondayOf(date: CalendarDate): CalendarDate {
  return addDays(date, 1 - weekday(date));
}

/** Cards against findings that needed none, oldest week first. It starts no earlier than the household did. */
export async function quietnessByWeek(ledger: Ledger, viewer: Viewer, mostWeeks: number): Promise<Week[]> {
  const { db, household, today } = ledger;
  const thisWeek = mondayOf(today);
  const from = addDays(thisWeek, -7 * (mostWeeks - 1));
  const countByDay = (billId?: Prisma.EventWhereInput['billId']): Promise<DayCount[]> =>
    dayCounts(db, { billId, date: { gte: from, lte: today } });
  const all = await countByDay();
  const hidden = await findInChunks([...(await hiddenBillIds(ledger, viewer))], (ids) => countByDay({ in: ids }));

  const weeks = Array.from({ length: mostWeeks }, (_, index) => ({
    weekOf: addDays(from, 7 * index),
    cards: 0,
    silent: 0,
  }));
  for (const { date, type, count } of [...all, ...hidden.map((day) => ({ ...day, count: -day.count }))]) {
    const week = weeks[Math.floor(daysBetween(from, date) / 7)];
    if (week) week[type === 'decision.opened' ? 'cards' : 'silent'] += count;
  }
  const began = mondayOf(household.setUpOn < today ? household.setUpOn : today);
  return weeks.slice(weeks.findIndex(({ weekOf, cards, silent }) => weekOf >= began || cards + silent > 0));
}

interface DayCount {
  date: CalendarDate;
  type: string;
  count: number;
}

async function dayCounts(db: Ledger['db'], where: Prisma.EventWhereInput): Promise<DayCount[]> {
  const days = await db.event.groupBy({
    by: ['type', 'date'],
    where: {
      ...where,
      type: { in: ['decision.opened', 'finding.silent'] },
      NOT: NOT_HANDLED.map((ground) => ({ facts: { contains: `"ground":"${ground}"` } })),
    },
    _count: true,
  });
  return days.map(({ date, type, _count: count }) => ({ date, type, count }));
}
