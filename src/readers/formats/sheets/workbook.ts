import { Refusal } from '../../../values/refusal.js';
import {
  checkLimit,
  checkRowCount,
  MAX_CELLS,
  MAX_COLUMNS,
  MAX_ROWS,
  MAX_WORKBOOK_MEGABYTES,
  MAX_WORKBOOK_SECONDS,
} from '../../limits.js';
import { readAmount } from '../cells/amount-text.js';
import { currencyMark } from '../cells/currency-marks.js';
import { dateOfSerial, readDate } from '../cells/date-text.js';
import { storedNumber } from '../cells/number-format.js';
import { eachInChunks } from '../chunks.js';
import { Thread } from '../thread.js';
import type { Row } from './rows.js';
import { unzip } from './zip.js';

type StoredCell = string | [number: number, format: string, isDate: boolean];

interface StoredSheet {
  rows: { line: number; cells: (StoredCell | undefined)[] }[];
  /** The start and end of each, by row and column from 0. */
  merges: Record<'s' | 'e', { r: number; c: number }>[];
}

const MAX_SERIAL = 110_000;
const FAULTS = {
  locked: 'The workbook has a password. Save it without one.',
  crashed: 'The workbook is damaged. Download it again, or save it as CSV.',
  too_slow: `The workbook takes over ${MAX_WORKBOOK_SECONDS} seconds to read. Save it as CSV.`,
  too_large: `The workbook takes over ${MAX_WORKBOOK_MEGABYTES} MB of memory to read. Save it as CSV.`,
};

const thread = new Thread<{ sheets: StoredSheet[]; from1904: boolean } | { fault: 'locked' }>(
  new URL('./workbook-worker.js', import.meta.url),
  MAX_WORKBOOK_MEGABYTES,
);

function cellText(cell: StoredCell, from1904: boolean): string {
  if (typeof cell === 'string') return cell.trim();
  const [number, format, isDate] = cell;
  if (isDate && number >= 1 && number < MAX_SERIAL) return dateOfSerial(number, from1904);
  const shown = /[€£₹₩₽₺₪]|(?<=\[\$|" ?)(?:[A-Z]{3}|zł|Kč|R\$)(?=[-\]]| ?")/.exec(format)?.[0] ?? '';
  return shown && currencyMark(shown) ? `${storedNumber(number)} ${shown}` : storedNumber(number);
}

/** A date merged down beside a day's rows is stored once. Rows with a number of their own get it too. */
function spreadMergedDates(rows: Row[], merges: StoredSheet['merges']): void {
  const byIndex = new Map(rows.map(({ line, cells }) => [line - 1, cells]));
  let steps = 0;
  for (const { s: start, e: end } of merges) {
    const date = byIndex.get(start.r)?.[start.c] ?? '';
    if (start.c !== end.c || !readDate(date)) continue;
    // Merges cannot overlap, so honest ones never take this many steps.
    for (let index = start.r + 1; index <= end.r && steps < 4 * MAX_ROWS; index += 1, steps += 1) {
      const cells = byIndex.get(index) ?? [];
      if (cells[start.c] === '' && cells.some((cell) => readAmount(cell))) cells[start.c] = date;
    }
  }
}

async function partsOf(bytes: Uint8Array): Promise<Record<string, Buffer>> {
  const parts = await unzip(bytes, /\.(?:xml|rels)$/i);
  if (!Object.keys(parts).some((name) => /^xl\/workbook\.xml$/i.test(name)))
    throw new Refusal('This zip is not an xlsx workbook. Unpack it, or save the sheet as xlsx or CSV.');
  return parts;
}

/** The rows of each visible sheet, with dates as ISO text and numbers with a decimal point. */
export async function readWorkbook(bytes: Uint8Array, format: 'xlsx' | 'xls'): Promise<Row[][]> {
  const file = format === 'xls' ? { binary: bytes } : { parts: await partsOf(bytes) };
  const workbook = await thread.ask(file, MAX_WORKBOOK_SECONDS * 1000);
  if ('fault' in workbook) throw new Refusal(FAULTS[workbook.fault]);

  const sheets: Row[][] = [];
  let [rowCount, cellCount] = [0, 0];
  for (const sheet of workbook.sheets) {
    const rows: Row[] = [];
    await eachInChunks(sheet.rows, ({ line, cells: stored }) => {
      const texts = Array.from(stored, (cell = '') => cellText(cell, workbook.from1904));
      const cells = texts.slice(0, texts.findLastIndex(Boolean) + 1);
      if (cells.length === 0) return;
      checkLimit(cells.length, MAX_COLUMNS, 'columns');
      checkLimit((cellCount += cells.length), MAX_CELLS, 'cells');
      checkRowCount((rowCount += 1));
      rows.push({ line, cells });
    });
    spreadMergedDates(rows, sheet.merges);
    if (rows.length > 0) sheets.push(rows);
  }
  return sheets;
}
