import { readAmount } from '../cells/amount-text.js';
import { readDate } from '../cells/date-text.js';

/** A row that holds something. Its cells are trimmed. */
export interface Row {
  line: number;
  cells: string[];
}

export function cellAt(row: Row, index: number | undefined): string {
  return index === undefined ? '' : (row.cells[index] ?? '');
}

export function filledCells(row: Row): string[] {
  return row.cells.filter(Boolean);
}

export function looksLikeEntry(cells: string[]): boolean {
  const dateAt = cells.findIndex((cell) => readDate(cell));
  return dateAt !== -1 && cells.some((cell, index) => index !== dateAt && readAmount(cell));
}
