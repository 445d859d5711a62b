import { addMonths, dateFromParts, MONTH_NAMES, partsOf, type CalendarDate } from '../dates.js';
import { Refusal } from '../refusal.js';

const NEARBY = ['last', 'this', 'next'];

function statedMonth(words: readonly string[], thisMonth: CalendarDate): CalendarDate | null {
  const year = words.find((word) => /^20\d\d$/.test(word));
  const [word, ...more] = words.filter((each) => each !== year);
  if (!word || more.length > 0) return null;
  const named = word.length < 3 ? 0 : MONTH_NAMES.findIndex((name) => name.toLowerCase().startsWith(word)) + 1;
  const first = dateFromParts(Number(year ?? partsOf(thisMonth).year), named || Number(word), 1);
  // People settle up after the fact, or at most for the month that is about to begin.
  if (!first || year) return first;
  return [12, 0, -12].map((shift) => addMonths(first, shift)).find((date) => date <= addMonths(thisMonth, 1)) ?? null;
}

/** The first day of `2026-03`, `March`, `March 2026` or `last month`. */
export function parseTypedMonth(typed: string, today: CalendarDate): CalendarDate {
  const thisMonth = addMonths(today, 0, 1);
  const text = typed.toLowerCase().replace(/ month$/, '');
  if (NEARBY.includes(text)) return addMonths(thisMonth, NEARBY.indexOf(text) - 1);
  const first = statedMonth(text.split(/[\s/.-]+/), thisMonth);
  if (!first) throw new Refusal(`"${typed}" is not a month. Type something like "March", "2027-03" or "last month".`);
  return first;
}
