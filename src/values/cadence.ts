import { addDays, addMonths, daysBetween, partsOf, type CalendarDate } from './dates.js';

/** An ISO 8601 duration of one unit: `P10D`, `P2W`, `P3M`, `P1Y`, and `P0.5M` for twice a month. */
export type Interval = string;

type Unit = 'D' | 'W' | 'M' | 'Y';

export const TWICE_A_MONTH: Interval = 'P0.5M';
const INTERVAL = /^P([1-9]\d{0,2}|0\.5(?=M))([DWMY])$/;
const DAYS_IN: Record<Unit, number> = { D: 1, W: 7, M: 365.25 / 12, Y: 365.25 };
const TIMES_A_YEAR: Record<Unit, number> = { D: 365, W: 52, M: 12, Y: 1 };
const UNIT_NAMES: Record<Unit, string> = { D: 'day', W: 'week', M: 'month', Y: 'year' };

export function isInterval(text: string): boolean {
  return INTERVAL.test(text);
}

export function splitInterval(interval: Interval): { count: number; unit: Unit } {
  const match = INTERVAL.exec(interval);
  if (!match) throw new RangeError(`Not an interval: ${interval}`);
  return { count: Number(match[1]), unit: match[2] as Unit };
}

/** The one spelling of a length: twelve months is `P1Y` and fourteen days is `P2W`. */
export function intervalOf(count: number, unit: Unit): Interval {
  if (unit === 'M' && count % 12 === 0) return `P${count / 12}Y`;
  if (unit === 'D' && count % 7 === 0) return `P${count / 7}W`;
  return `P${count}${unit}`;
}

export function approximateDays(interval: Interval): number {
  const { count, unit } = splitInterval(interval);
  return count * DAYS_IN[unit];
}

export function timesAYear(interval: Interval): number {
  const { count, unit } = splitInterval(interval);
  return TIMES_A_YEAR[unit] / count;
}

/** `times` may be negative. Step from the anchor, not from the last result, or the 31st decays to the 28th. */
export function addInterval(
  date: CalendarDate,
  interval: Interval,
  times: number = 1,
  anchorDay?: number,
): CalendarDate {
  const { count, unit } = splitInterval(interval);
  if (unit === 'D' || unit === 'W') return addDays(date, count * times * DAYS_IN[unit]);
  const months = count * times * (unit === 'Y' ? 12 : 1);
  if (Number.isInteger(months)) return addMonths(date, months, anchorDay);
  const day = anchorDay ?? partsOf(date).day;
  return day <= 15 ? addMonths(date, Math.floor(months), day + 15) : addMonths(date, Math.ceil(months), day - 15);
}

/** The first date of the schedule that starts at `anchor` and is not before `from`. */
export function nextOnOrAfter(
  anchor: CalendarDate,
  interval: Interval,
  from: CalendarDate,
  anchorDay?: number,
): CalendarDate {
  if (anchor >= from) return anchor;
  let times = Math.max(1, Math.floor(daysBetween(anchor, from) / approximateDays(interval)) - 1);
  while (addInterval(anchor, interval, times, anchorDay) < from) times += 1;
  return addInterval(anchor, interval, times, anchorDay);
}

/** "3 months", "1 year". */
export function describeLength(interval: Interval): string {
  const { count, unit } = splitInterval(interval);
  if (interval === TWICE_A_MONTH) return 'half a month';
  return `${count} ${UNIT_NAMES[unit]}${count === 1 ? '' : 's'}`;
}

/** "a month", "every 3 months": made to follow a price. */
export function describeCadence(interval: Interval): string {
  const { count, unit } = splitInterval(interval);
  if (interval === TWICE_A_MONTH) return 'twice a month';
  return count === 1 ? `a ${UNIT_NAMES[unit]}` : `every ${describeLength(interval)}`;
}
