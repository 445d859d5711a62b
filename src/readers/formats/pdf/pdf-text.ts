import { Refusal } from '../../../values/refusal.js';
import { MAX_PDF_MEGABYTES, MAX_PDF_PAGES, MAX_PDF_SECONDS, PDF_PAGES_READ } from '../../limits.js';
import { Thread } from '../thread.js';

/** A run of text and where it stands, in points from the page's bottom left corner. */
interface Placed {
  text: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

type Answer = { pages: Placed[][] } | { fault: 'locked' | 'broken' | 'too_long' };

const thread = new Thread<Answer>(new URL('./pdf-worker.js', import.meta.url), MAX_PDF_MEGABYTES);

const MAX_TEXT_LENGTH = 100_000;
const FAULTS = {
  locked: 'it needs a password',
  broken: 'it is damaged, or not a PDF',
  too_long: `it has more than ${MAX_PDF_PAGES} pages`,
  crashed: 'the PDF reader crashed or could not start',
  too_slow: 'reading it took too long',
  too_large: `it unpacks to more than ${MAX_PDF_MEGABYTES} MB`,
};

function lineOf(row: Placed[]): string {
  let line = '';
  let previous: Placed | undefined;
  for (const run of row.toSorted((a, b) => a.x - b.x)) {
    // Bold is sometimes made by printing the same words twice.
    if (previous?.text === run.text && run.x - previous.x < Math.min(1, run.width / 2)) continue;
    const gap = previous ? (run.x - previous.x - previous.width) / (run.height || 10) : 0;
    line += (gap > 1.2 ? '\t' : gap > 0.15 ? ' ' : '') + run.text.replace(/\p{Cc}/gu, ' ');
    previous = run;
  }
  return line.trim();
}

/** Rows by position, since a PDF may draw all its labels first and all its sums afterwards. */
function linesOf(page: Placed[]): string[] {
  const rows: Placed[][] = [];
  for (const run of page.toSorted((a, b) => b.y - a.y)) {
    const row = rows.at(-1);
    if (row?.[0] && row[0].y - run.y < (run.height || 10) * 0.45) row.push(run);
    else rows.push([run]);
  }
  return rows.map(lineOf);
}

/** A PDF as lines, with the cells of a row joined by tabs. */
export async function pdfText(bytes: Buffer, timeLimitMs: number = MAX_PDF_SECONDS * 1000): Promise<string> {
  if (bytes.length === 0) throw new Refusal('it is empty');
  if (!bytes.subarray(0, 1024).includes('%PDF-')) throw new Refusal(FAULTS.broken);
  const outcome = await thread.ask(
    { bytes: new Uint8Array(bytes), maxPages: MAX_PDF_PAGES, ...PDF_PAGES_READ },
    timeLimitMs,
  );
  if ('fault' in outcome) throw new Refusal(FAULTS[outcome.fault]);
  const text = outcome.pages.flatMap(linesOf).join('\n');
  if (text === '') throw new Refusal('it holds no text, so it may be a scan');
  return text.slice(0, MAX_TEXT_LENGTH);
}
