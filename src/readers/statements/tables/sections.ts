import { readAmount } from '../../formats/cells/amount-text.js';
import { readDate, readNamedDate } from '../../formats/cells/date-text.js';
import { eachInChunks } from '../../formats/chunks.js';
import { checkLimit } from '../../limits.js';
import { alignedHeader, isKnownHeader, isUnknownHeader, withSecondLine } from './headers.js';
import { isValue } from './row-kinds.js';
import type { Section } from './table.js';
import { cellAt, filledCells, type Row, looksLikeEntry } from '../../formats/sheets/rows.js';

const MAX_TITLE_ROWS = 60;
const MAX_SECTIONS = 2000;

/** For a table with no header, or one in words that are not known: the entries are the commonest kind of line. */
function sectionByContent(rows: Row[]): Section[] {
  const head = rows.slice(0, 4 * MAX_TITLE_ROWS);
  const entries = head.filter(({ cells }) => looksLikeEntry(cells));
  const dateAt = (row: Row): number => row.cells.findIndex((cell) => readDate(cell));
  const model = entries[Math.floor(entries.length / 2)];
  if (!model) return [];
  const start = head.findIndex(
    (row) => entries.includes(row) && dateAt(row) === dateAt(model) && row.cells.length > model.cells.length / 2,
  );
  const above = rows[start - 1];
  if (above && !above.cells.some(isValue) && filledCells(above).length >= Math.max(2, filledCells(model).length - 1)) {
    return [{ titles: rows.slice(0, start - 1), header: above, rows: rows.slice(start) }];
  }
  // A line just above that is shaped like an entry is a broken entry, not a title.
  const isShapedAlike = (row: Row | undefined): boolean =>
    row?.cells.length === model.cells.length &&
    filledCells(row).length >= 3 &&
    row.cells.some(isValue) &&
    row.cells[dateAt(model)] !== '0';
  let first = start;
  while (isShapedAlike(rows[first - 1])) first -= 1;
  return [{ titles: rows.slice(0, first), header: null, rows: rows.slice(first) }];
}

/** For a table that nothing else finds: it starts at the first date in this column, or else at the first number. */
export function sectionFrom(rows: Row[], dateAt: number | undefined): Section[] {
  const start = rows.findIndex((row) =>
    dateAt === undefined
      ? filledCells(row).length >= 3 && row.cells.some((cell) => readAmount(cell))
      : readNamedDate(cellAt(row, dateAt)),
  );
  if (start === -1) return [];
  const above = rows[start - 1];
  const header = above && filledCells(above).length >= 2 && !above.cells.some(isValue) ? above : null;
  return [{ titles: rows.slice(0, header ? start - 1 : start), header, rows: rows.slice(start) }];
}

/** Takes the lines after a section's last entry, which belong to the table that follows. */
function takeTitles(previous: Row[], width: number): Row[] {
  const isEntry = (row: Row): boolean => {
    const filled = filledCells(row);
    if (filled.length < Math.min(3, width) || row.cells.length < width - 1) return false;
    return filled.some((cell) => readDate(cell)) || (filled.length > width / 2 && filled.filter(isValue).length >= 2);
  };
  let end = previous.findLastIndex(isEntry) + 1;
  // The last entry keeps the lines over which its description runs on.
  const runsOn = (row: Row | undefined, above: Row | undefined): boolean =>
    above !== undefined && row?.line === above.line + 1 && !row.cells[0] && !row.cells.some(isValue);
  while (runsOn(previous[end], previous[end - 1])) end += 1;
  return previous.splice(end);
}

/** Splits the rows at each line of column names. `opening` is what stands above the first. */
async function splitAtHeaders(rows: Row[]): Promise<{ opening: Row[]; sections: Section[]; hasKnownHeader: boolean }> {
  const sections: Section[] = [];
  const opening: Row[] = [];
  let hasKnownHeader = false;
  await eachInChunks(rows, (row, index) => {
    const current = sections.at(-1);
    const bare = current?.rows.length === 0 ? current.header : null;
    const joined = bare && withSecondLine(bare, row);
    const isKnown = isKnownHeader(row, rows[index + 1]);
    hasKnownHeader ||= isKnown;
    if (current && joined) {
      current.header = joined;
    } else if (!isKnown && (bare || !isUnknownHeader(row, rows[index - 1], rows[index + 1]))) {
      (current?.rows ?? opening).push(row);
    } else if (bare && filledCells(row).length < filledCells(bare).length) {
      // The second line of a header, or its translation.
      current?.titles.push(row);
    } else {
      const titles = current?.header ? takeTitles(current.rows, filledCells(current.header).length) : opening;
      checkLimit(sections.push({ titles, header: row, rows: [] }), MAX_SECTIONS, 'tables');
    }
  });
  return { opening, sections, hasKnownHeader };
}

export async function findSections(rows: Row[]): Promise<Section[]> {
  const { opening, sections, hasKnownHeader } = await splitAtHeaders(rows);
  if ((!hasKnownHeader && sections.length < 2) || opening.length > MAX_TITLE_ROWS) return sectionByContent(rows);
  for (const section of sections) section.header &&= alignedHeader(section.header, section.rows);
  const isEmpty = sections.every((section) => section.rows.length === 0);
  return isEmpty && opening.some(({ cells }) => cells.length > 2 && looksLikeEntry(cells))
    ? sectionByContent(rows)
    : sections;
}
