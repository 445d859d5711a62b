import { daysBetween } from '../../../values/dates.js';
import { isBlankAmount, readAmount } from '../../formats/cells/amount-text.js';
import { readDate, readNamedDate, type DateByOrder } from '../../formats/cells/date-text.js';
import { columnName, CURRENCY, DATE, isMoneyName, OTHER_DATE, VALUE_DATE } from '../words/header-words.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';

export interface Column {
  index: number;
  /** As written, and folded for matching. Both are empty in a table without a header. */
  title: string;
  name: string;
  kind: 'date' | 'number' | 'text' | 'empty';
  /** The column's cell in each sampled row. */
  values: string[];
}

const SAMPLE_ROWS = 600;

/** Both ends of a long table: runs of neighbours, because a running balance is checked from row to row. */
export function sampleOf<T>(rows: T[]): T[] {
  return rows.length <= SAMPLE_ROWS ? rows : [...rows.slice(0, SAMPLE_ROWS / 2), ...rows.slice(-SAMPLE_ROWS / 2)];
}

function kindOf(name: string, values: string[]): Column['kind'] {
  // A lone sign is an empty amount, except where it names the currency.
  const filled = values.filter((value) => (CURRENCY.test(name) ? value : !isBlankAmount(value)));
  if (filled.length === 0) return 'empty';
  const mostly = (read: (cell: string) => unknown): boolean =>
    filled.filter((value) => read(value)).length >= filled.length / 2;
  const namedDate = DATE.test(name) && (!isMoneyName(name) || /dat|fecha/.test(name)) && !/^time$| time$/.test(name);
  if (mostly(namedDate ? readNamedDate : readDate)) return 'date';
  return mostly(readAmount) ? 'number' : 'text';
}

export function describeColumns(header: Row | null, sample: Row[]): Column[] {
  const width = Math.max(header?.cells.length ?? 0, ...sample.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, index) => {
    const title = header ? cellAt(header, index) : '';
    const name = columnName(title);
    const values = sample.map((row) => cellAt(row, index));
    return { index, title, name, kind: kindOf(name, values), values };
  });
}

export function shareFilled({ values }: Column): number {
  return values.filter(Boolean).length / values.length;
}

/** One date down a whole column, weeks from those that change beside it, is the export's. Or it is a sort code. */
function standsApart({ values }: Column, dated: Column[]): boolean {
  const own = readNamedDate(values[0] ?? '');
  const isFar = (other: DateByOrder | null): boolean =>
    (['dmy', 'mdy'] as const).every(
      (order) => !own?.[order] || !other?.[order] || Math.abs(daysBetween(own[order], other[order])) > 14,
    );
  const changing = dated.filter((column) => new Set(column.values).size > 1);
  return (
    new Set(values).size === 1 &&
    changing.some((column) => column.values.map(readNamedDate).some((other) => other && isFar(other)))
  );
}

function dateRank(column: Column): number {
  const { name, values } = column;
  const share = values.filter((value) => readNamedDate(value)).length / values.length;
  // Eight bare digits may as well be a reference.
  const bare = !DATE.test(name) && values.every((value) => /^\d*$/.test(value));
  const penalty = (OTHER_DATE.test(name) ? 0.7 : 0) + (VALUE_DATE.test(name) ? 0.55 : 0) + (bare ? 0.2 : 0);
  return share + (DATE.test(name) ? 0.5 : 0) + (name.startsWith('trans') ? 0.2 : 0) - penalty;
}

/** The columns of dates, with the one that dates the row first. */
export function dateColumnsOf(columns: Column[]): Column[] {
  const dated = columns.filter(({ kind }) => kind === 'date');
  // A column that is named for dates and holds none still leads to the line that is wrong.
  if (dated.length === 0) return columns.filter(({ name }) => DATE.test(name)).slice(0, 1);
  const ranked = dated.map((column) => ({ column, rank: dateRank(column) - (standsApart(column, dated) ? 0.3 : 0) }));
  const best = Math.max(...ranked.map(({ rank }) => rank));
  // Near ties go to the first, so that one pending row does not change the column from export to export.
  const first = ranked.find(({ rank }) => rank > best - 0.15)?.column;
  return dated.toSorted((a, b) => Number(b === first) - Number(a === first));
}
