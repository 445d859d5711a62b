import { addInterval, approximateDays, type Interval } from '../values/cadence.js';
import { daysBetween, type CalendarDate } from '../values/dates.js';

/** How many days weekends, holidays and the bank may move a charge from its due date. */
export function slackOf(interval: Interval | null): number {
  const days = interval ? approximateDays(interval) : 30;
  if (days < 7) return 0;
  if (days <= 14) return 2;
  if (days <= 31) return 5;
  return days < 180 ? 10 : 14;
}

/** How many whole periods `date` lies after `anchor`, or null if it is off that schedule. */
export function periodsAfter(anchor: CalendarDate, date: CalendarDate, interval: Interval): number | null {
  const periods = Math.round(daysBetween(anchor, date) / approximateDays(interval));
  return daysApart(addInterval(anchor, interval, periods), date) <= slackOf(interval) ? periods : null;
}

export function daysApart(a: CalendarDate, b: CalendarDate): number {
  return Math.abs(daysBetween(a, b));
}

/** Whether a bank could book on `bookedOn` what a receipt says was taken on `chargedOn`. */
export function withinBankLag(chargedOn: CalendarDate, bookedOn: CalendarDate): boolean {
  const lag = daysBetween(chargedOn, bookedOn);
  return lag >= -4 && lag <= 7;
}
