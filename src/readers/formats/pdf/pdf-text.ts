import { Refusal } from '../../../values/refusal.js';
import { MAX_PDF_MEGABYTES, MAX_PDF_PAGES, MAX_PDF_SECONDS, PDF_PAGES_READ } from '../../limits.js';
import { Thread } from '../thread.js';

/** A run of text and where it stands, in points from the bottom left corner once the page is turned to read it. */
interface Placed {
  text: string;
  /** In eighths of a circle. */
  turn: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

type Answer = { pages: Placed[][] } | { fault: 'locked' | 'broken' | 'too_long' };

const thread = new Thread<Answer>(new URL('./pdf-worker.js', import.meta.url), MAX_PDF_MEGABYTES);

const MOST_TEXT_A_PAGE = 10_000;
const FAULTS = {
  locked: 'it needs a password',
  broken: 'it is damaged, or not a PDF',
  too_long: `it has more than ${MAX_PDF_PAGES} pages`,
  crashed: 'the PDF reader crashed or could not start',
  too_slow: 'reading it took too long',
  too_large: `it unpacks to more than ${MAX_PDF_MEGABYTES} MB`,
};

/** Words that stand together, between wider gaps. */
export interface PdfCell {
  text: string;
  left: number;
  right: number;
}

export interface PdfLine {
  /** From 1. */
  page: number;
  /** In points from the bottom. */
  y: number;
  height: number;
  cells: PdfCell[];
}

function cellsOf(row: Placed[]): PdfCell[] {
  const cells: PdfCell[] = [];
  let previous: Placed | undefined;
  for (const run of row.toSorted((a, b) => a.x - b.x)) {
    // Bold is sometimes made by printing the same words twice.
    if (previous?.text === run.text && run.x - previous.x < Math.min(1, run.width / 2)) continue;
    const gap = previous ? (run.x - previous.x - previous.width) / (run.height || 10) : 0;
    const [cell, text, right] = [cells.at(-1), run.text.replace(/\p{Cc}/gu, ' '), run.x + run.width];
    if (cell && gap <= 1.2) Object.assign(cell, { text: cell.text + (gap > 0.15 ? ' ' : '') + text, right });
    else cells.push({ text, left: run.x, right });
    previous = run;
  }
  return cells.map((cell) => ({ ...cell, text: cell.text.trim() }));
}

/**
 * Rows by position, since a PDF may draw all its labels first and all its sums afterwards. A watermark, or a printer's
 * code up the margin, is part of no row that it crosses.
 */
function linesOf(page: Placed[], index: number): PdfLine[] {
  const rows: Placed[][] = [];
  for (const run of page.toSorted((a, b) => Math.abs(a.turn) - Math.abs(b.turn) || a.turn - b.turn || b.y - a.y)) {
    const row = rows.at(-1);
    if (row?.[0]?.turn === run.turn && row[0].y - run.y < (run.height || 10) * 0.45) row.push(run);
    else rows.push([run]);
  }
  return rows.map((row) => ({ page: index + 1, y: row[0]?.y ?? 0, height: row[0]?.height || 10, cells: cellsOf(row) }));
}

/** The lines of so many of a PDF's first and last pages. A refusal's message is a clause, such as "it is empty". */
export async function pdfLines(bytes: Buffer, pages: typeof PDF_PAGES_READ, timeLimitMs: number): Promise<PdfLine[]> {
  if (bytes.length === 0) throw new Refusal('it is empty');
  if (!bytes.subarray(0, 1024).includes('%PDF-')) throw new Refusal(FAULTS.broken);
  const outcome = await thread.ask({ bytes: new Uint8Array(bytes), maxPages: MAX_PDF_PAGES, ...pages }, timeLimitMs);
  if ('fault' in outcome) throw new Refusal(FAULTS[outcome.fault]);
  const lines = outcome.pages.flatMap(linesOf);
  if (lines.length === 0) throw new Refusal('it holds no text, so it may be a scan');
  return lines;
}

/** A PDF as lines, with the cells of a row joined by tabs. */
export async function pdfText(
  bytes: Buffer,
  timeLimitMs: number = MAX_PDF_SECONDS * 1000,
  pages: typeof PDF_PAGES_READ = PDF_PAGES_READ,
): Promise<string> {
  const lines = await pdfLines(bytes, pages, timeLimitMs);
  return lines
    .map(({ cells }) => cells.map(({ text }) => text).join('\t'))
    .join('\n')
    .slice(0, (pages.first + pages.last) * MOST_TEXT_A_PAGE);
}
