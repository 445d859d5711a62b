import { readAmount } from '../cells/amount-text.js';
import { readDate } from '../cells/date-text.js';
import { MAX_ROWS } from '../../limits.js';
import type { Row } from './rows.js';
import { columnNumber } from './xlsx-cells.js';

const DOWN_ONE_COLUMN = /<(?:\w{1,30}:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})["']/g;

/** A date merged down beside a day's rows is stored once. Rows with a number of their own get it too. */
export function spreadMergedDates(xml: string, rows: Row[]): void {
  let byLine: Map<number, Row> | undefined;
  let steps = 0;
  for (const [, letters = '', top, bottom] of xml.matchAll(DOWN_ONE_COLUMN)) {
    byLine ??= new Map(rows.map((row) => [row.line, row]));
    const column = columnNumber(letters) ?? 0;
    const date = byLine.get(Number(top))?.cells[column] ?? '';
    if (!readDate(date)) continue;
    // Merges cannot overlap, so honest ones never take this many steps.
    for (let line = Number(top) + 1; line <= Number(bottom) && steps < 4 * MAX_ROWS; line += 1, steps += 1) {
      const cells = byLine.get(line)?.cells ?? [];
      if (cells[column] === '' && cells.some((cell) => readAmount(cell))) cells[column] = date;
    }
  }
}
