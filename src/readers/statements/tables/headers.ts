import { readAmount } from '../../formats/cells/amount-text.js';
import { readDate, readNamedDate } from '../../formats/cells/date-text.js';
import { foldName } from '../../language/plain-words.js';
import { BALANCE, DATE, isKnownName, isMoneyName } from '../words/header-words.js';
import { isValue, isWrittenAsMoney, looksLikeTransaction } from './row-kinds.js';
import { cellAt, filledCells, type Row, looksLikeEntry } from '../../formats/sheets/rows.js';

const SAMPLE_ROWS = 60;

/** Names money or a balance, and either names a date or stands on an entry. */
export function isKnownHeader(row: Row, next: Row | undefined): boolean {
  if (row.cells.length < 2 || row.cells.some(isValue)) return false;
  const names = filledCells(row)
    .filter((cell) => cell.length < 80)
    .map(foldName);
  const known = names.filter(isKnownName).length;
  const dateAt = names.findIndex((name) => DATE.test(name));
  if (dateAt === -1) return known >= 3 && names.some(isMoneyName) && looksLikeEntry(next?.cells ?? []);
  if (known < Math.min(3, names.length / 2)) return false;
  return names.some((name, index) => index !== dateAt && (isMoneyName(name) || BALANCE.test(name)));
}

/** Words of any kind that follow a gap or a title, and stand over each value of a transaction. */
export function isUnknownHeader(row: Row, above: Row | undefined, next: Row | undefined): boolean {
  if (above && row.line - above.line === 1 && filledCells(above).length > 2) return false;
  if (!next || filledCells(row).length < 3 || row.cells.some((cell) => /\d\d/.test(cell) || isValue(cell)))
    return false;
  const isNamed = (cell: string, index: number): boolean =>
    cellAt(row, index) !== '' || !(readDate(cell) || isWrittenAsMoney(cell));
  return looksLikeTransaction(next.cells) && next.cells.every(isNamed);
}

/** Takes in a second line of names, such as "Debit" and "Credit" under one merged "Amount". */
export function withSecondLine(header: Row, row: Row): Row | null {
  const names = filledCells(row).map(foldName);
  const dateAt = header.cells.findIndex((cell) => DATE.test(foldName(cell)));
  if (cellAt(row, dateAt) || row.cells.some(isValue) || names.filter(isMoneyName).length < 2) return null;
  const length = Math.max(header.cells.length, row.cells.length);
  const cells = Array.from({ length }, (_, index) => `${cellAt(header, index)} ${cellAt(row, index)}`.trim());
  return { line: header.line, cells };
}

function shifted(header: Row, by: number): string[] {
  return by > 0 ? [...Array<string>(by).fill(''), ...header.cells] : header.cells.slice(-by);
}

/**
 * A header that stands beside its rows would put the credits under "Debit". The dates show that it does.
 * Merged cells move some names and not others, so a name stays where it has values under it and its neighbour has a name.
 */
export function alignedHeader(header: Row, rows: Row[]): Row {
  const entries = rows.slice(0, SAMPLE_ROWS).filter(({ cells }) => looksLikeEntry(cells));
  const named = header.cells.findIndex((cell) => DATE.test(foldName(cell)));
  const places = new Set(entries.map(({ cells }) => cells.findIndex((cell) => readDate(cell))));
  const [found = -1] = places;
  const by = found - named;
  if (named === -1 || places.size !== 1 || Math.abs(by) !== 1 || DATE.test(foldName(cellAt(header, found))))
    return header;
  if (entries.some((row) => readNamedDate(cellAt(row, named)))) return header;

  const isUsed = (index: number): boolean => entries.some((row) => cellAt(row, index));
  const hasRoom =
    by < 0 ? header.cells[0] === '' : entries.every(({ cells }) => cells.length === header.cells.length + 1);
  const moved = shifted(header, by);
  const losesMoney = entries.some(({ cells }) => cells.some((cell, index) => !moved[index] && readAmount(cell)));
  if (hasRoom && !losesMoney) return { line: header.line, cells: moved };
  const cells = [...header.cells];
  header.cells.forEach((name, index) => {
    if (!name || isUsed(index) || cellAt(header, index + by) || !isUsed(index + by)) return;
    [cells[index], cells[index + by]] = ['', name];
  });
  return { line: header.line, cells: Array.from(cells, (cell) => cell ?? '') };
}
