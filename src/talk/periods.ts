import {
  addDays,
  addMonths,
  dateFromParts,
  MONTH_NAMES,
  partsOf,
  weekday,
  type CalendarDate,
} from '../values/dates.js';
import { Refusal } from '../values/refusal.js';
import { parseTypedDate } from '../values/typed/date.js';
import { take, wholeWords, type Word } from './words.js';

export interface Period {
  from: CalendarDate;
  to: CalendarDate;
}

/** Settles which March is meant. With neither, it is the nearer one. */
export type Tense = 'past' | 'future' | null;

interface Now {
  today: CalendarDate;
  tense: Tense;
  asksCost?: boolean;
}

const MONTHS = MONTH_NAMES.map((name) => name.toLowerCase());
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const COUNTS = new Map([
  ...'one two three four five six seven eight nine ten eleven twelve'
    .split(' ')
    .map((word, at) => [word, at + 1] as const),
  ...Object.entries({ a: 1, couple: 2, few: 3, fourteen: 14, thirty: 30, sixty: 60, ninety: 90 }),
]);
const HOLIDAYS = new Map(
  Object.entries({
    christmas: '25 december',
    'christmas day': '25 december',
    'christmas eve': '24 december',
    'new year': '1 january',
    'new years': '1 january',
    'new years eve': '31 december',
    halloween: '31 october',
  }),
);
const LENGTHS: Record<string, [days: number, months: number]> = {
  day: [1, 0],
  week: [7, 0],
  fortnight: [14, 0],
  month: [0, 1],
  quarter: [0, 3],
  year: [0, 12],
};

export const COUNT = `\\d{1,3}|${[...COUNTS.keys()].join('|')}`;
const MONTH = MONTHS.join('|');
const UNIT = Object.keys(LENGTHS).join('|');
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const SOME = `(?:(?:a )?(${COUNT})(?: of)? )?(${UNIT})s?`;

export function countIn(word: string): number {
  return COUNTS.get(word) ?? Number(word);
}

const oneDay = (date: CalendarDate): Period => ({ from: date, to: date });

function moved(date: CalendarDate, unit: string, times: number): CalendarDate {
  const [days, months] = LENGTHS[unit] ?? [0, 0];
  return addDays(addMonths(date, months * times), days * times);
}

/** The week, month, quarter or year that holds the date. */
function around(date: CalendarDate, unit: string): Period {
  const [, months] = LENGTHS[unit] ?? [0, 0];
  const from = months ? addMonths(date, -((partsOf(date).month - 1) % months), 1) : addDays(date, 1 - weekday(date));
  return { from, to: addDays(moved(from, unit, 1), -1) };
}

/** Of something that comes every year, given as it falls in this one. */
function inTense(thisYear: Period, { today, tense }: Now, which?: string): Period {
  const shifted = (years: number): Period => ({
    from: addMonths(thisYear.from, 12 * years),
    to: addDays(addMonths(addDays(thisYear.to, 1), 12 * years), -1),
  });
  const [before, after] = [shifted(thisYear.to < today ? 0 : -1), shifted(thisYear.from > today ? 0 : 1)];
  if (which === 'last' || which === 'next') return which === 'last' ? before : after;
  if (thisYear.from <= today && today <= thisYear.to) return thisYear;
  if (tense) return tense === 'past' ? before : after;
  return addMonths(before.to, 3) > today ? before : after;
}

function dayOf(typed: string, { today, tense }: Now, repeats: string | null): Period | null {
  try {
    const date = parseTypedDate(typed, today);
    return oneDay(repeats && tense === 'past' && date > today ? moved(date, repeats, -1) : date);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

const SHIFTS: Partial<Record<string, number>> = { last: -1, previous: -1, next: 1 };

/** The ways to name a stretch of time, the longest first. */
const STRETCHES: [source: string, read: (parts: (string | undefined)[], now: Now) => Period | null][] = [
  [
    `(?:the )?(?:${DAY}(?: of)? (?:${MONTH})|(?:${MONTH})(?: the)? ${DAY})( 20\\d\\d)?`,
    ([all = '', year], now) => dayOf(all, now, year ? null : 'year'),
  ],
  [String.raw`\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{2,4})?`, ([all = ''], now) => dayOf(all, now, null)],
  [String.raw`(20\d\d-\d\d)`, ([all], now) => (dayOf(`${all}-01`, now, null) ? around(`${all}-01`, 'month') : null)],
  [String.raw`the \d\d?(?:st|nd|rd|th)`, ([all = ''], now) => dayOf(all, now, 'month')],
  [
    `(?:the )?(${[...HOLIDAYS.keys()].toSorted((a, b) => b.length - a.length).join('|')})`,
    ([, name = ''], now) => dayOf(HOLIDAYS.get(name) ?? '', now, 'year'),
  ],
  [
    `(?:(this|next|last) )?(${MONTH}|q[1-4])(?: (?:of )?(20\\d\\d|(?:this|next|last) year))?`,
    ([, which, name = '', year], now) => {
      const isQuarter = name.startsWith('q');
      const month = isQuarter ? Number(name[1]) * 3 : MONTHS.indexOf(name) + 1;
      const inYear = Number(year) || partsOf(now.today).year + (SHIFTS[year?.split(' ')[0] ?? ''] ?? 0);
      const period = around(dateFromParts(inYear, month, 1) ?? now.today, isQuarter ? 'quarter' : 'month');
      return year ? period : inTense(period, now, which);
    },
  ],
  [`(?:the )?(week|month) after next`, ([, unit = ''], { today }) => around(moved(today, unit, 2), unit)],
  [`(?:the )?day after tomorrow`, (_, { today }) => oneDay(addDays(today, 2))],
  [
    `${SOME} ago`,
    ([, count = 'a', unit = ''], { today }) => {
      const date = moved(today, unit, -countIn(count));
      return unit === 'day' ? oneDay(date) : around(date, unit);
    },
  ],
  ['(?:the )?year to date|ytd', (_, { today }) => ({ from: around(today, 'year').from, to: today })],
  [
    // "Next month" is the calendar's, and "the next month" begins today.
    `(the |this )?(next|coming|upcoming|following|last|past|previous) ${SOME}`,
    ([, the, way = '', count, unit = ''], { today }) => {
      const shift = SHIFTS[way];
      if (!the && !count && shift && !['day', 'fortnight'].includes(unit))
        return around(moved(today, unit, shift), unit);
      if (unit === 'day' && !count) return null;
      const times = countIn(count ?? 'a');
      return ['last', 'past', 'previous'].includes(way)
        ? { from: addDays(moved(today, unit, -times), 1), to: today }
        : { from: today, to: moved(today, unit, times) };
    },
  ],
  [`(?:the )?(${UNIT}) ahead`, ([, unit = ''], { today }) => ({ from: today, to: moved(today, unit, 1) })],
  [
    '(this|the|next|last) weekend',
    ([, which = ''], { today }) => {
      const { to } = around(moved(today, 'week', SHIFTS[which] ?? 0), 'week');
      return { from: addDays(to, -1), to };
    },
  ],
  [
    '(?:this|the current|current) (week|fortnight|month|quarter|year)s?',
    ([, unit = ''], { today }) => around(today, unit),
  ],
  [
    `(?:(this|next|last) )?(${WEEKDAYS.join('|')})( next week)?`,
    ([, which, name = '', nextWeek], now) => {
      if (nextWeek) return oneDay(addDays(around(now.today, 'week').to, WEEKDAYS.indexOf(name) + 1));
      return dayOf(
        `${which === 'this' ? 'this ' : ''}${name}`,
        which === 'last' ? { ...now, tense: 'past' } : now,
        'week',
      );
    },
  ],
  ['today|tomorrow|yesterday', ([all = ''], now) => dayOf(all, now, null)],
  [String.raw`20\d\d`, ([year]) => around(`${year}-01-01`, 'year')],
];

const ANY = STRETCHES.map(([source]) => source.replace(/\((?!\?)/g, '(?:')).join('|');
const EDGE = `(?:(?:the )?(?:end|start|beginning) of (?:${ANY}|(?:the )?(?:${UNIT}))|(?:the )?(?:${UNIT}) end|${ANY})`;
const EXACTLY = STRETCHES.map(([source, read]) => [new RegExp(`^(?:${source})$`), read] as const);

function stretchOf(text: string, now: Now): Period | null {
  const [, edge, of, ending] = /^(?:the )?(?:(end|start|beginning) of (.+)|(\w+) end)$/.exec(text) ?? [];
  const inner = of ?? ending;
  if (inner) {
    const whole = stretchOf(inner.replace(new RegExp(`^(?:the )?(${UNIT})$`), 'this $1'), now);
    return whole && oneDay(edge && edge !== 'end' ? whole.from : whole.to);
  }
  for (const [pattern, read] of EXACTLY) {
    const parts = pattern.exec(text);
    if (parts) return read(parts, now);
  }
  return null;
}

type Reading = [pattern: RegExp, read: (parts: RegExpExecArray, now: Now) => Period | null];

const READINGS: Reading[] = [
  [
    wholeWords(`(?:between|from) (now|${EDGE}) (?:and|to|until|through) (${EDGE})`),
    ([, first = '', last = ''], now) => {
      const from = first === 'now' ? now.today : stretchOf(first, now)?.from;
      const isRelative = /this|next|last|today|tomorrow|yesterday|the (?:week|month|year)/.test(last);
      const to = from && stretchOf(last, isRelative ? now : { today: from, tense: 'future' })?.to;
      return from && to && from <= to ? { from, to } : null;
    },
  ],
  [
    wholeWords(`(before|by|until|up to|through) (${EDGE})`),
    ([, word, text = ''], { today }) => {
      const end = stretchOf(text, { today, tense: 'future' });
      const to = end && (word === 'before' && !/\bend\b/.test(text) ? addDays(end.from, -1) : end.to);
      return to && to >= today ? { from: today, to } : null;
    },
  ],
  [
    wholeWords(`since (${EDGE})`),
    ([, text = ''], { today }) => {
      const from = stretchOf(text, { today, tense: 'past' })?.from;
      return from && from <= today ? { from, to: today } : null;
    },
  ],
  [
    wholeWords(`(?:the )?(?:rest|remainder) of (?:the |this )?(week|month|quarter|year|${MONTH})`),
    ([, text = ''], now) => {
      const to = stretchOf(`this ${text}`, now)?.to;
      return to ? { from: now.today, to } : null;
    },
  ],
  [
    wholeWords(`(?:the )?end of (?:${ANY}|(?:the )?(?:${UNIT}))`),
    ([text], now) => {
      const to = stretchOf(text, now)?.to;
      return to ? { from: addDays(to, -6), to } : null;
    },
  ],
  // "May" is a month only beside a word that makes it one.
  [wholeWords(`(?!may (?:i|we|you|be|have)\\b)(?:${ANY})`), ([text], now) => stretchOf(text, now)],
  [
    wholeWords(`(?:in|within|for|over) (?:a )?(${COUNT})(?: of)? (${UNIT})s?(?: time)?|(\\d+) (days|weeks)`),
    ([all, count, unit, bareCount = '', units = ''], { today, tense, asksCost }) => {
      // "In a year" asks for a year's cost, unless something is to come.
      if (/ a (?:month|year)/.test(all) && (tense !== 'future' || asksCost)) return null;
      const other = moved(today, unit ?? units.slice(0, -1), countIn(count ?? bareCount) * (tense === 'past' ? -1 : 1));
      return tense === 'past' ? { from: other, to: today } : { from: today, to: other };
    },
  ],
];

export function takePeriod(words: Word[], now: Now): Period | undefined {
  for (const [pattern, read] of READINGS) {
    const period = take(words, pattern, 'PERIOD', (parts) => read(parts, now));
    if (period) return period;
  }
  return undefined;
}

/** The day of "remind me next week" or "from March": the start of a stretch that is to come, or the end of a wait. */
export function takeDay(words: Word[], today: CalendarDate): CalendarDate | undefined {
  const now: Now = { today, tense: 'future' };
  return (
    take(words, wholeWords(`(?:in|for|by) ${SOME}(?: time)?`), 'PERIOD', ([, count, unit = '']) =>
      count ? moved(today, unit, countIn(count)) : null,
    ) ??
    take(words, wholeWords(`(after )?(${EDGE})`), 'PERIOD', ([, after, text = '']) => {
      const period = stretchOf(text, now);
      return period && (after ? addDays(period.to, 1) : period.from > today ? period.from : period.to);
    })
  );
}
