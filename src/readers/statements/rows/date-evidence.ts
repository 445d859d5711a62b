import { dateFromParts, daysBetween, partsOf, type CalendarDate } from '../../../values/dates.js';
import { currencyMark } from '../../formats/cells/currency-marks.js';
import { readDate, readNamedDate, type DateByOrder, type PartOrder } from '../../formats/cells/date-text.js';
import { monthNamed } from '../../formats/cells/month-names.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';
import { sampleOf } from '../columns/columns.js';
import type { Layout } from '../columns/layout.js';
import type { DateOrder } from '../statement-file.js';
import { datesInTitles } from '../tables/titles.js';
import { OTHER_DATE } from '../words/header-words.js';
import { terms } from '../words/terms.js';
import type { DateEvidence } from './date-order.js';
import type { SortedRows } from './entries.js';

const NAMED = /(?<!\d)(\d{1,2}) ?([a-z]{3})(?![a-z])/gi;
const NUMBERED = /(?<![\d./])(\d\d)(?:\/(\d\d)(?:\/\d{2,4})?|\.(\d\d)\.\d{2,4})(?![\d./])/g;
const LONGEST_LAG = 7;

function mentionsIn(text: string, order: DateOrder): [month: number | null, day: number][] {
  const named = [...text.matchAll(NAMED)].map(([, day, name = '']): [number | null, number] => [
    monthNamed(name),
    Number(day),
  ]);
  const numbered = [...text.matchAll(NUMBERED)].map(([, first, slashed, dotted]): [number, number] =>
    dotted || order === 'dmy' ? [Number(dotted ?? slashed), Number(first)] : [Number(first), Number(slashed)],
  );
  return [...named, ...numbered];
}

function closelyFollows(date: CalendarDate, month: number | null, day: number): boolean {
  const { year } = partsOf(date);
  return [year, year - 1].some((candidate) => {
    const mentioned = month === null ? null : dateFromParts(candidate, month, day);
    return mentioned !== null && mentioned <= date && daysBetween(mentioned, date) <= LONGEST_LAG;
  });
}

/** The one order under which a row comes soon after the day of purchase in its text, such as "ON 01 SEP" or "08/30". */
function orderOfMention(text: string, byOrder: DateByOrder): DateOrder | null {
  const [dayFirst, monthFirst] = (['dmy', 'mdy'] as const).map((order) => {
    const date = byOrder[order];
    return date !== null && mentionsIn(text.slice(0, 300), order).some((parts) => closelyFollows(date, ...parts));
  });
  if (dayFirst === monthFirst) return null;
  return dayFirst ? 'dmy' : 'mdy';
}

const DAY_FIRST_LANGUAGES = terms('headers', 'dayFirstLanguages');

const DAY_FIRST_CURRENCIES = new Set('GBP EUR CHF AUD NZD INR BRL SGD ILS'.split(' '));

function namedOrder(name: string): PartOrder | null {
  if (/(?:yy|jj|aa) ?mm ?(?:dd|tt)/.test(name)) return 'ymd';
  if (/(?:dd|tt|jj|gg) ?mm/.test(name)) return 'dmy';
  return /mm ?dd/.test(name) ? 'mdy' : null;
}

function customaryOrder({ columns }: Layout): PartOrder | null {
  if (columns.some(({ name }) => /[\p{sc=Han}\p{sc=Hangul}]|belopp|osszeg/u.test(name))) return 'ymd';
  return columns.some(({ name }) => DAY_FIRST_LANGUAGES.test(name)) ? 'dmy' : null;
}

function hasDayFirstMoney({ layout, entries }: SortedRows & { layout: Layout }): boolean {
  return entries.slice(0, 20).every(({ row, amount, side }) => {
    const currency =
      amount.currency ?? currencyMark(cellAt(row, layout.currencyColumn?.index)) ?? layout.namedCurrencies[side];
    return DAY_FIRST_CURRENCIES.has(currency ?? '') || /,\d\d$/.test(amount.digits);
  });
}

function spelling(date: string): string {
  return date.split(' ')[0]?.replace(/\d+/g, '') ?? '';
}

/** Everything in the tables that bears on the order of day and month. */
export function dateEvidenceOf(tables: (SortedRows & { layout: Layout; titles: Row[] })[]): DateEvidence {
  const others: DateByOrder[] = [];
  const pairs: [DateByOrder, DateByOrder][] = [];
  const mentioned: DateOrder[] = [];
  for (const { layout, entries, asides, titles } of tables) {
    const worded = layout.columns.filter(({ kind }) => kind === 'text');
    // Dates written in another way may come from another system, with another order.
    const isAlike = (date: string): boolean => spelling(date) === spelling(entries[0]?.text ?? '');
    others.push(
      ...datesInTitles([...titles, ...sampleOf(asides)])
        .filter(isAlike)
        .flatMap((date) => readDate(date) ?? []),
    );
    for (const { row, byOrder } of sampleOf(entries)) {
      const isDoubtful = byOrder.dmy && byOrder.mdy && byOrder.dmy !== byOrder.mdy;
      const order = isDoubtful && orderOfMention(worded.map(({ index }) => cellAt(row, index)).join(' | '), byOrder);
      if (order) mentioned.push(order);
      for (const { index, name } of layout.otherDates) {
        const other = isAlike(cellAt(row, index)) ? readNamedDate(cellAt(row, index)) : null;
        if (other) others.push(other);
        if (other && !OTHER_DATE.test(name)) pairs.push([byOrder, other]);
      }
    }
  }
  const layout = tables[0]?.layout;
  return {
    cells: tables.flatMap(({ entries }) => entries),
    others,
    pairs,
    mentioned,
    hasDayFirstMoney: tables.every(hasDayFirstMoney),
    named: namedOrder(layout?.date.name ?? ''),
    customary: layout ? customaryOrder(layout) : null,
  };
}
