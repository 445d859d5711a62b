import { bestOf } from '../../../bills/lists.js';
import { addDays, daysBetween, partsOf, type CalendarDate } from '../../../values/dates.js';
import { datesIn, readDate, type DateByOrder, type PartOrder } from '../../formats/cells/date-text.js';
import { monthNamed } from '../../formats/cells/month-names.js';

// A printed statement leaves the year off its rows, and gives it once in its heading.

/** The days around which a statement's rows lie. `from` is known only where it names its period. */
export interface Bounds {
  from: DateByOrder | null;
  to: DateByOrder;
}

const NUMBERED = /^(\d{1,2})[-/.](\d{1,2})\.?$/;
const NAMED = /^(?:\d{1,2}\.?[- ]?(\p{L}{3,10})\.?|(\p{L}{3,10})\.?[- ]?\d{1,2},?)$/u;
const UNTIL = /(?:[-–—]|\b(?:to|through|thru|bis|au|al|t\/m|tot|till|do)\b)\s*$/i;
/** The first date on a statement may be the day on which its period began. */
const DAYS_AFTER_A_LONE_DATE = 45;
const DAYS_BEFORE_A_LONE_DATE = 190;
/** A purchase may be this much older than the period in which it was booked. */
const DAYS_BEFORE_A_PERIOD = 60;

/** The first period in these lines, or else their first date. */
export function boundsIn(lines: readonly string[]): Bounds | null {
  const dated = lines.map((text) => ({ text, dates: datesIn(text) })).filter(({ dates }) => dates.length > 0);
  for (const { text, dates } of dated) {
    const at = dates.findIndex(
      (date) => /\d.*\s/.test(text.slice(0, text.indexOf(date))) && UNTIL.test(text.slice(0, text.indexOf(date))),
    );
    const to = readDate(dates[at] ?? '');
    if (to) return { from: readDate(dates[at - 1] ?? ''), to };
  }
  const to = readDate(dated[0]?.dates[0] ?? '');
  return to && { from: null, to };
}

function dayWithin(text: string, order: PartOrder, bounds: Bounds): CalendarDate | null {
  const dateOf = (date: DateByOrder | null): CalendarDate | null => date && (date[order] ?? date.dmy ?? date.mdy);
  const [from, to] = [dateOf(bounds.from), dateOf(bounds.to)];
  if (!to) return null;
  const { year } = partsOf(to);
  const first = from ? addDays(from, -DAYS_BEFORE_A_PERIOD) : addDays(to, -DAYS_BEFORE_A_LONE_DATE);
  const days = [year - 1, year, year + 1]
    .flatMap((one) => readDate(`${text.replace(/[.,]$/, '').replace(/^(\p{L}+)(?=\d)/u, '$1 ')} ${one}`)?.[order] ?? [])
    .filter((day) => day >= first && day <= addDays(to, DAYS_AFTER_A_LONE_DATE));
  const inside = days.filter((day) => day >= (from ?? first) && day <= to);
  // Over more than a year, a day comes twice.
  return inside.length > 1 ? null : (inside[0] ?? bestOf(days, (day) => -Math.abs(daysBetween(day, to))) ?? null);
}

function isYearless(text: string): boolean {
  const [, first, second] = NUMBERED.exec(text) ?? [];
  if (first) return readDate(`${first}/${second}/2000`) !== null;
  const [, after, before] = NAMED.exec(text) ?? [];
  return monthNamed(after ?? before ?? '') !== null;
}

/** In "19 Dec 20 Dec" and "19 Dec 24 HOUR GYM", the number is no year. */
function isWhole(words: readonly string[], count: number, bounds: Bounds | null): boolean {
  const date = readDate(words.slice(0, count).join(' '));
  const day = date?.dmy ?? date?.mdy;
  if (!day || count === 1) return Boolean(day) && /\D/.test(words[0] ?? '');
  if (!words.slice(0, count).some((word) => monthNamed(word.replace(/[\d.,]/g, '')))) return false;
  const near = bounds?.to.dmy ?? bounds?.to.mdy;
  if (/^\d{4}$/.test(words[count - 1] ?? '')) return !near || Math.abs(daysBetween(day, near)) < 3 * 366;
  return count === words.length && (!near || Math.abs(daysBetween(day, near)) < 300);
}

export interface LeadingDate {
  text: string;
  /** Null in every order where it has no year, and the heading gives it none. */
  byOrder: DateByOrder;
  rest: string;
}

/** The date with which a cell begins. */
export function leadingDate(cell: string, bounds: Bounds | null): LeadingDate | null {
  const words = cell.split(/\s+/);
  if (!/\d/.test(words.slice(0, 2).join(''))) return null;
  const upTo = (count: number): string => words.slice(0, count).join(' ');
  const whole = [3, 1].find((count) => count <= words.length && isWhole(words, count, bounds));
  const count = whole ?? [2, 1].find((one) => one <= words.length && isYearless(upTo(one)));
  if (!count) return null;
  const text = upTo(count);
  const [dmy = null, mdy = null] = (['dmy', 'mdy'] as const).map((order) =>
    whole ? null : bounds && dayWithin(text, order, bounds),
  );
  return { text, byOrder: readDate(whole ? text : '') ?? { dmy, mdy, ymd: null }, rest: words.slice(count).join(' ') };
}
