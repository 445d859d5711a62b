import { MAX_COLUMNS } from '../../limits.js';
import { looksLikeEntry } from './rows.js';

export interface Dialect {
  separator: string;
  /** The commonest number of cells in a row. */
  width: number;
}

const SEPARATORS = [',', ';', '\t', '~|~', '|', '~'];
export const SAMPLE_LENGTH = 40_000;

/** Spreadsheets wrap a value as `="0012"`, or lead it with an apostrophe, to keep it as text. */
export function unwrap(cell: string): string {
  const text = cell.includes('\0') ? cell.replaceAll('\0', '').trim() : cell.trim();
  if (text.startsWith('="') && text.endsWith('"')) return text.slice(2, -1).trim();
  // The parser leaves a cell's quotes on where it holds others that are not doubled.
  if (/^"[^"]+".*"$/.test(text)) return text.slice(1, -1);
  return /^'[^']*'$|^'[-+=@\d]/.test(text) ? text.replace(/^'([^']*)'$|^'/, '$1').trim() : text;
}

/** A rough split, good enough to compare separators and never a cause of failure. */
function roughCells(line: string, separator: string): string[] {
  return line
    .replace(/"[^"]*"/g, (text) => text.slice(1, -1).replaceAll(separator, '\u0001'))
    .split(separator, MAX_COLUMNS)
    .map((cell) => unwrap(cell.replaceAll('\u0001', separator)));
}

/** The separator that sets most dates and amounts apart, and then the one that gives the most even rows. */
export function dialectOf(text: string): Dialect {
  const declared = /^"?sep=([,;|\t:~])/i.exec(text)?.[1];
  const lines = text.slice(0, SAMPLE_LENGTH).split('\n', 150);
  const scores = (declared ? [declared] : SEPARATORS).map((separator) => {
    const rows = lines.map((line) => roughCells(line, separator)).filter((cells) => cells.length > 1);
    const widths = new Map<number, number>();
    for (const { length } of rows) widths.set(length, (widths.get(length) ?? 0) + 1);
    const [width = 0, even = 0] = [...widths].toSorted((a, b) => b[1] - a[1])[0] ?? [];
    return { separator, entries: rows.filter(looksLikeEntry).length, even, width };
  });
  return (
    scores.toSorted((a, b) => b.entries - a.entries || b.even - a.even || b.width - a.width)[0] ?? {
      separator: ',',
      width: 1,
    }
  );
}

/** A file opened with the wrong separator and saved again has each whole row in one quoted cell. */
export function withoutRowQuotes(text: string): string {
  const lines = text.slice(0, SAMPLE_LENGTH).split('\n', 20).filter(Boolean);
  const wrapped = lines.filter((line) => /^"(?:[^"]|"")*[,;\t](?:[^"]|"")*"[,;]*$/.test(line.slice(0, 2000)));
  if (wrapped.length === 0 || wrapped.length < lines.length - 1) return text;
  return text.replace(/^"(.*)"[,;]*$/gm, (_: string, row: string) => row.replaceAll('""', '"'));
}

/** Such a file may also end each line with the separators of the spreadsheet's empty columns. */
export function withoutPadding(text: string): string {
  const lines = text.slice(0, SAMPLE_LENGTH).split('\n', 5).filter(Boolean);
  const isPadded = lines.every((line) => line.includes('","') && line.endsWith(';'));
  return isPadded ? text.replace(/";{1,200}$/gm, '"') : text;
}
