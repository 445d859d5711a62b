import { refusalAt } from '../../formats/line-refusal.js';
import type { Row } from '../../formats/sheets/rows.js';

/** One table of a file: the lines above it, its column names if it has any, and every line below them. */
export interface Section {
  titles: Row[];
  header: Row | null;
  rows: Row[];
}

export const NEEDS_QUOTES = 'A separator inside a value needs quotes around it.';

/** The commonest number of cells in a row, and the smaller of two that are as common. */
export function usualWidth(rows: Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return [...counts].toSorted((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0] ?? 0;
}

/** For a table whose columns make no sense: a shifted row is the likeliest cause. */
export function refuseWideRow(rows: Row[]): void {
  const usual = usualWidth(rows);
  const wide = rows.find(({ cells }) => cells.findLastIndex(Boolean) >= usual);
  if (wide) throw refusalAt(wide.line, `the row has more cells than the others. ${NEEDS_QUOTES}`);
}
