import { isCalendarDate, type CalendarDate } from '../../values/dates.js';
import { parameterOf } from './query.js';
import type { Visit } from './session.js';

export function firstOfMonth(date: CalendarDate): CalendarDate {
  return `${date.slice(0, 7)}-01`;
}

/** The first day of `?month=2027-03`, or of this month where that is missing or no month of this century. */
export function chosenMonth(visit: Visit): CalendarDate {
  const first = `${parameterOf(visit, 'month')}-01`;
  return first.startsWith('20') && isCalendarDate(first) ? first : firstOfMonth(visit.ledger.today);
}
