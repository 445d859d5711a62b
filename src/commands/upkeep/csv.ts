export type CsvCell = string | boolean | null;

/** A spreadsheet runs a cell that starts so, after any spaces. Some take the full-width signs too. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

function textOf(cell: CsvCell): string {
  const text = String(cell ?? '').replace(/\p{Cc}+/gu, ' ');
  // Where `;` is the separator, a spreadsheet may start a new cell after one, quoted or not.
  const inert = text
    .split(';')
    .map((part) => (FORMULA.test(part.replace(/^\s*"+/, '')) ? `'${part}` : part))
    .join(';');
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Every cell stays text: one that a spreadsheet would run gets an apostrophe in front. */
export function toCsv(columns: readonly string[], rows: readonly Record<string, CsvCell>[]): string {
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column] ?? null))];
  return lines.map((cells) => `${cells.map(textOf).join(',')}\n`).join('');
}

/** Excel reads a CSV file as UTF-8 only after a byte order mark. */
export function asCsvFile(csv: string): string {
  return /\P{ASCII}/u.test(csv) ? `\uFEFF${csv}` : csv;
}

export interface Exported {
  noun: string;
  count: number;
  json: object;
  csv: string;
}
