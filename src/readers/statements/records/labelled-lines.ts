import { checkLimit, checkRowCount, MAX_ROWS } from '../../limits.js';
import { lineCounter } from '../../formats/line-refusal.js';
import type { Row } from '../../formats/sheets/rows.js';

const LABELS = ['Date', 'Description', 'Amount', 'Balance'];

/** A text export that gives each transaction as lines of "Date:", "Description:", "Amount:" and "Balance:". */
export function readLabelledLines(text: string): Row[] {
  checkLimit(lineCounter(text)(text.length), 2 * MAX_ROWS, 'lines');
  const titles: Row[] = [];
  const rows: Row[] = [];
  text.split('\n').forEach((content, index) => {
    const [line, colon] = [index + 1, content.indexOf(':')];
    const at = LABELS.indexOf(content.slice(0, Math.max(0, colon)).trim());
    // A label that comes again starts a row, so that a lost "Date:" line is refused and hides no transaction.
    if (at === 0 || (at > 0 && rows.at(-1)?.cells[at])) checkRowCount(rows.push({ line, cells: LABELS.map(() => '') }));
    const row = rows.at(-1);
    if (row && at >= 0) row.cells[at] = content.slice(colon + 1).trim();
    else if (!row && content.trim()) titles.push({ line, cells: [content.trim()] });
  });
  return [...titles, { line: rows[0]?.line ?? 1, cells: LABELS }, ...rows];
}
