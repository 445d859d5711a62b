import { nextOnOrAfter, timesAYear, type Interval } from './cadence.js';
import { addDays, addMonths, partsOf, type CalendarDate } from './dates.js';

/** How a bill's payments follow each other. */
export interface Rhythm {
  interval: Interval | null;
  /** The day of the month that it falls on, which a date hides in a short month. */
  anchorDay: number | null;
  /** The other day of a bill that is paid twice a month. */
  secondDay: number | null;
  /** The months, from 1 to 12, in which nothing is paid. */
  monthsOff: readonly number[];
}

/** The first date on or after `from`, of the payments that begin with `due`. Without a cadence there is only the one. */
export function dueFrom(due: CalendarDate, rhythm: Rhythm, from: CalendarDate): CalendarDate {
  const { interval, anchorDay, secondDay, monthsOff } = rhythm;
  if (!interval) return due;
  const start = due > from ? due : from;
  const date =
    anchorDay && secondDay
      ? ([0, 1]
          .flatMap((months) => [anchorDay, secondDay].map((day) => addMonths(start, months, day)))
          .toSorted()
          .find((one) => one >= start) ?? start)
      : nextOnOrAfter(due, interval, from, anchorDay ?? undefined);
  const isOff = monthsOff.length < 12 && timesAYear(interval) >= 12 && monthsOff.includes(partsOf(date).month);
  return isOff ? dueFrom(due, rhythm, addDays(date, 1)) : date;
}

/** A weekly bill falls due several times in a month. */
export function dueDatesBetween(
  bill: Rhythm & { nextDate: CalendarDate | null },
  from: CalendarDate,
  to: CalendarDate,
): CalendarDate[] {
  const dates: CalendarDate[] = [];
  for (let start = from; bill.nextDate;) {
    const date = dueFrom(bill.nextDate, bill, start);
    if (date < start || date > to) break;
    dates.push(date);
    start = addDays(date, 1);
  }
  return dates;
}

export function paymentsAYear(interval: Interval, monthsOff: readonly number[]): number {
  const times = timesAYear(interval);
  return times >= 12 ? (times * (12 - monthsOff.length)) / 12 : times;
}
