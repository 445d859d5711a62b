import { addInterval } from '../cadence.js';
import { addDays, addMonths, dateFromParts, MONTH_NAMES, partsOf, weekday, type CalendarDate } from '../dates.js';
import { readInterval } from './interval.js';
import { refuseTyped, tidyTyped } from './text.js';

interface TypedParts {
  year: number | null;
  month: number;
  day: number;
}

const EXAMPLES = 'Type something like "3 March", "2027-03-03" or "in 2 weeks".';

const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const NEARBY_DAYS = ['yesterday', 'today', 'tomorrow'];
// Across a century year, one 29 February is eight years from the next.
const LONGEST_WAIT_IN_YEARS = 8;
// Further off than this is a slip of the finger, such as 2207.
const MOST_YEARS_AWAY = 100;

/** Counted from 1, or 0 if three letters or more start no name. */
function positionIn(names: readonly string[], word: string): number {
  return word.length < 3 ? 0 : names.findIndex((name) => name.toLowerCase().startsWith(word)) + 1;
}

function relativeDate(tidied: string, today: CalendarDate): CalendarDate | null {
  if (NEARBY_DAYS.includes(tidied)) return addDays(today, NEARBY_DAYS.indexOf(tidied) - 1);
  const day = positionIn(WEEKDAYS, tidied.replace(/^(?:next|this) /, ''));
  if (day) return addDays(today, (day - weekday(today) + 7) % 7 || (tidied.startsWith('this ') ? 0 : 7));
  const [, ahead, fromNow, ago] = /^(?:(?:in|next) (.+)|(.+) from (?:now|today)|(.+) ago)$/.exec(tidied) ?? [];
  const length = readInterval(ahead ?? fromNow ?? ago ?? '');
  return length && addInterval(today, length, ago ? -1 : 1);
}

function yearOf(digits: string | undefined): number | null {
  if (digits === undefined) return null;
  return Number(digits) + (digits.length === 2 ? 2000 : 0);
}

function numericParts(tidied: string, text: string): TypedParts | null {
  const yearFirst = /^(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)$/.exec(tidied);
  if (yearFirst) return { year: Number(yearFirst[1]), month: Number(yearFirst[2]), day: Number(yearFirst[3]) };
  const match = /^(\d\d?)([-/.])(\d\d?)(?:\2(\d{4}|\d\d)?)?$/.exec(tidied);
  // 27-03-15 may as well start with its year.
  if (!match || (match[2] === '-' && match[4]?.length === 2)) return null;
  const [first, second, year] = [Number(match[1]), Number(match[3]), yearOf(match[4])];
  if (first !== second && MONTH_NAMES[first - 1] && MONTH_NAMES[second - 1]) {
    const spelled = (day: number, month: number): string =>
      `"${day} ${MONTH_NAMES[month - 1]}${year ? ` ${year}` : ''}"`;
    refuseTyped(text, `could be two days. Type ${spelled(first, second)} or ${spelled(second, first)}.`);
  }
  return second > 12 ? { year, month: first, day: second } : { year, month: second, day: first };
}

function spelledParts(tidied: string): TypedParts | null {
  const words = (tidied.replace(/(?<=\d)(?:st|nd|rd|th)\b/, '').match(/\d+|[^\d\s,./-]+/g) ?? []).filter(
    (word) => word !== 'of' && word !== 'the' && !positionIn(WEEKDAYS, word),
  );
  const month = words.map((word) => positionIn(MONTH_NAMES, word)).find(Boolean);
  const numbers = words.filter((word) => /^(?:\d\d?|\d{4})$/.test(word));
  if (!month || numbers.length > 2 || words.length !== numbers.length + 1) return null;
  const [day, year] = numbers[0]?.length === 4 ? numbers.toReversed() : numbers;
  return day && day.length <= 2 ? { year: yearOf(year), month, day: Number(day) } : null;
}

function nextOccurrence({ month, day }: TypedParts, today: CalendarDate): CalendarDate | null {
  for (let ahead = 0; ahead <= LONGEST_WAIT_IN_YEARS; ahead += 1) {
    const date = dateFromParts(partsOf(today).year + ahead, month, day);
    if (date && date >= today) return date;
  }
  return null;
}

function nextDayOfMonth(day: number, today: CalendarDate): CalendarDate | null {
  const dates = [0, 1, 2].map((ahead) => {
    const { year, month } = partsOf(addMonths(today, ahead));
    return dateFromParts(year, month, day);
  });
  return dates.find((date) => date !== null && date >= today) ?? null;
}

function statedDate(tidied: string, text: string, today: CalendarDate): CalendarDate | null {
  const ordinal = /^(?:the )?(\d\d?)(?:st|nd|rd|th)$/.exec(tidied);
  if (ordinal) return nextDayOfMonth(Number(ordinal[1]), today);
  const parts = numericParts(tidied, text) ?? spelledParts(tidied) ?? refuseTyped(text, `is not a date. ${EXAMPLES}`);
  return parts.year === null ? nextOccurrence(parts, today) : dateFromParts(parts.year, parts.month, parts.day);
}

/** A date as people type it. With no year it is the next such day, today included. */
export function parseTypedDate(text: string, today: CalendarDate): CalendarDate {
  const tidied = tidyTyped(text, EXAMPLES).replace(/^on /, '');
  const date = relativeDate(tidied, today) ?? statedDate(tidied, text, today);
  if (date === null) refuseTyped(text, `is not a day in the calendar. ${EXAMPLES}`);
  if (Math.abs(partsOf(date).year - partsOf(today).year) > MOST_YEARS_AWAY) {
    refuseTyped(text, `is over ${MOST_YEARS_AWAY} years away. Check the year.`);
  }
  return date;
}
