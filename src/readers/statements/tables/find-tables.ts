import { Refusal } from '../../../values/refusal.js';
import { refusalAt } from '../../formats/line-refusal.js';
import { maskNumbers, cleanText } from '../../formats/clean-text.js';
import type { NamedColumns } from '../columns/named-columns.js';
import type { StatementOptions, TableHead } from '../statement-file.js';
import { sectionKeyOf } from './layout-key.js';
import { headsPending, sortRows, type SortedRows } from '../rows/entries.js';
import { findLayout, type Layout } from '../columns/layout.js';
import { withWholeDates } from '../rows/partial-dates.js';
import { withRepeatedDates } from '../rows/repeated-dates.js';
import { findSections, sectionFrom } from './sections.js';
import { checkTitles, refuseLostRows, withoutSideTables } from './side-tables.js';
import type { Section } from './table.js';
import { type Row, looksLikeEntry } from '../../formats/sheets/rows.js';
import { accountInTitles } from './titles.js';

export interface Table extends SortedRows {
  layout: Layout;
  titles: Row[];
  accountId: string | null;
  /** Where somebody has named columns, the key under which they are remembered. */
  namedUnder: string | null;
}

const NO_STATEMENT =
  'This is not a statement: no table with a date and an amount in each row was found. ' +
  'Export CSV, xlsx or OFX from the bank.';
const NO_AMOUNT =
  'no column of this table is known to hold the amount. Is the file a statement? Pass --columns if it is.';
const ROWS_SHOWN = 5;

function isPending({ titles }: Section): boolean {
  const heading = titles.at(-1);
  return heading !== undefined && headsPending(heading) === true;
}

/** A header repeated on each page goes on with the same table, unless its titles name another account. */
function joinPages(sections: Section[]): Section[] {
  const joined: Section[] = [];
  for (const section of sections) {
    const last = joined.at(-1);
    const account = accountInTitles(section.titles);
    const goesOn =
      last && last.header?.cells.join() === section.header?.cells.join() && !isPending(last) && !isPending(section);
    if (!goesOn || (account !== null && account !== accountInTitles(last.titles))) {
      joined.push(section);
    } else {
      refuseLostRows(section.titles, 'this row stands between two tables, and belongs to neither.');
      for (const row of section.rows) last.rows.push(row);
    }
  }
  return joined;
}

async function sectionsOf(sheets: Row[][], remarks: string[]): Promise<Section[]> {
  const found: Section[] = [];
  for (const rows of sheets) found.push(...(await findSections(rows)));
  const named = found.filter(({ header }) => header);
  if (named.length === 0) return found;
  // Beside a sheet with named columns, one without them holds notes or sums.
  for (const { header, rows } of found)
    if (!header) refuseLostRows(rows, 'this sheet has transactions and no column names.');
  return named.some(({ rows }) => rows.length > 0) ? withoutSideTables(named, remarks) : named;
}

function namedFor(section: Section, { flags, remembered }: StatementOptions): NamedColumns | undefined {
  return flags.columns ?? remembered?.(sectionKeyOf(section))?.columns;
}

function headOf({ header, rows }: Section, named: NamedColumns = {}): TableHead {
  const first = rows.filter(({ cells }) => cells.filter(Boolean).length > 1).slice(0, ROWS_SHOWN);
  const width = Math.max(...[header, ...first].map((row) => row?.cells.length ?? 0));
  const shown = (row: Row | null): string[] =>
    Array.from({ length: width }, (_, index) => cleanText(row?.cells[index]?.slice(0, 80) ?? '')).map((cell) =>
      /^\d{8}$/.test(cell) ? cell : maskNumbers(cell),
    );
  return { names: shown(header), rows: first.map(shown), named };
}

/** A table that is not recognised as one is read only once somebody has said where its dates are. */
function unrecognised([rows = []]: Row[][], options: StatementOptions): Section[] {
  const [section] = sectionFrom(rows, options.flags.columns?.date?.[0]);
  if (section && namedFor(section, options)?.date) return [section];
  if (section) options.onTable?.(headOf(section));
  return [];
}

/** The tables of transactions in a CSV file, or on the sheets of a workbook. */
export async function findTables(
  sheets: Row[][],
  options: StatementOptions,
): Promise<{ tables: Table[]; remarks: string[] }> {
  const remarks: string[] = [];
  const found = joinPages(await sectionsOf(sheets, remarks));
  const sections = found.length > 0 ? found : unrecognised(sheets, options);
  const tables: Table[] = [];
  for (const written of sections.filter(({ rows }) => rows.length > 0)) {
    const section = withWholeDates(written, options.flags.dateOrder);
    const named = namedFor(section, options);
    if (tables.length === 0) options.onTable?.(headOf(section, named));
    const layout = findLayout(section, named ?? {});
    if (!layout) {
      const lost = sheets.length === 1 && section.rows.find(({ cells }) => looksLikeEntry(cells));
      if (lost) throw refusalAt(lost.line, NO_AMOUNT);
      refuseLostRows(section.rows, NO_AMOUNT);
      continue;
    }
    checkTitles(section, layout);
    const accountId = accountInTitles(section.titles) ?? tables.at(-1)?.accountId ?? null;
    const sorted = await sortRows(withRepeatedDates(section.rows, layout), layout, isPending(section));
    tables.push({
      layout,
      titles: section.titles,
      accountId,
      namedUnder: named ? sectionKeyOf(section) : null,
      ...sorted,
    });
  }
  if (tables.some(({ entries }) => entries.length > 0)) return { tables, remarks };
  if (tables.some(({ unbooked }) => unbooked > 0))
    throw new Refusal('Every row is marked as pending or failed. Export the file again once they are booked.');
  const header = sections[0]?.header;
  throw header
    ? refusalAt(header.line, 'there are no transactions under these column names.')
    : new Refusal(NO_STATEMENT);
}
