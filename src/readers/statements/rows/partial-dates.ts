import { daysBetween, partsOf, type CalendarDate } from '../../../values/dates.js';
import { readDate, readNamedDate } from '../../formats/cells/date-text.js';
import { quoted, refusalAt } from '../../formats/line-refusal.js';
import type { DateOrder } from '../statement-file.js';
import { exactly } from '../words/terms.js';
import { foldName } from '../../language/plain-words.js';
import { DATE } from '../words/header-words.js';
import type { Section } from '../tables/table.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';
import { datesInTitles } from '../tables/titles.js';

// Tables whose dates lack their year, or are spread over three columns, get whole dates before they are read.

const YEARLESS = /^(?:\d{1,2}[-/.]\d{1,2}\.?|\d{1,2}\.?[- ]?\p{L}{3,10}\.?|\p{L}{3,10}\.?[- ]\d{1,2})$/u;
const PART_NAMES = ['year', 'month', 'day'].map((name) => exactly('headers', name));
const ORDERS: DateOrder[] = ['dmy', 'mdy'];
/** A purchase may be this much older than the period in which it was booked. */
const DAYS_BEFORE = 45;

function withCell(row: Row, index: number, text: string): Row {
  return { line: row.line, cells: row.cells.with(index, text) };
}

function joinParts(section: Section, header: Row): Section {
  const names = header.cells.map(foldName);
  const places = PART_NAMES.map((part) => names.findIndex((name) => part.test(name.split(' ').at(-1) ?? '')));
  const [at = -1] = places;
  if (places.includes(-1) || section.rows.some(({ cells }) => cells.some((cell) => /\D/.test(cell) && readDate(cell))))
    return section;
  const join = (row: Row, text: string): Row => ({
    line: row.line,
    cells: row.cells.map((cell, index) => (index === at ? text : places.includes(index) ? '' : cell)),
  });
  const partsIn = (row: Row): string[] => places.map((index) => cellAt(row, index)).filter(Boolean);
  return {
    ...section,
    header: join(header, 'Date'),
    rows: section.rows.map((row) => join(row, partsIn(row).join('-'))),
  };
}

/** The last such day up to the newest date in the titles, if it is not long before the oldest. */
function dayWithin(text: string, order: DateOrder, stated: CalendarDate[]): CalendarDate | null {
  const [from = '', to = ''] = [stated[0], stated.at(-1)];
  const { year } = partsOf(to);
  const days = [year, year - 1].flatMap(
    (candidate) => readDate(`${text.replace(/\.$/, '')} ${candidate}`)?.[order] ?? [],
  );
  const [day, earlier] = days.filter((candidate) => candidate <= to);
  // Over more than a year, a day comes twice.
  if (!day || (earlier && earlier >= from)) return null;
  return daysBetween(day, from) <= (from === to ? 4 * DAYS_BEFORE : DAYS_BEFORE) ? day : null;
}

function addYears(section: Section, header: Row, given: DateOrder | undefined): Section {
  const isYearless = (cell: string): boolean => YEARLESS.test(cell) && !readNamedDate(cell);
  const places = header.cells.flatMap((name, index) => (DATE.test(foldName(name)) ? index : []));
  const cells = section.rows.flatMap((row) => places.map((index) => ({ line: row.line, text: cellAt(row, index) })));
  const first = cells.find(({ text }) => isYearless(text));
  if (!first || cells.some(({ text }) => readNamedDate(text))) return section;

  const texts = [...new Set(cells.map(({ text }) => text))].filter(isYearless);
  const titled = datesInTitles(section.titles).map(readDate);
  const fitting = (given ? [given] : ORDERS).flatMap((order) => {
    const stated = titled.flatMap((byOrder) => byOrder?.[order] ?? []).toSorted();
    if (stated.length === 0 || stated.length < titled.length) return [];
    const days = new Map(texts.map((text) => [text, dayWithin(text, order, stated)]));
    return [...days.values()].includes(null) ? [] : [days];
  });
  const [days, rival] = fitting;
  if (!days)
    throw refusalAt(first.line, `${quoted(first.text)} has no year, and no period above the table gives it one.`);
  if (rival && texts.some((text) => days.get(text) !== rival.get(text))) {
    const ask = 'Pass --date-order dmy or --date-order mdy.';
    throw refusalAt(first.line, `nothing in the file says whether the day or the month comes first. ${ask}`);
  }
  const complete = (row: Row, index: number): Row => {
    const day = days.get(cellAt(row, index));
    return day ? withCell(row, index, day) : row;
  };
  return { ...section, rows: section.rows.map((row) => places.reduce(complete, row)) };
}

export function withWholeDates(section: Section, given: DateOrder | undefined): Section {
  const { header, rows } = section;
  const isWhole = ({ cells }: Row): boolean => cells.some((cell) => readDate(cell));
  if (!header || rows.slice(0, 20).filter(isWhole).length > Math.min(20, rows.length) / 2) return section;
  const joined = joinParts(section, header);
  return joined === section ? addYears(section, header, given) : joined;
}
