import { Refusal } from '../values/refusal.js';

export const MEGABYTE = 1024 * 1024;

/** Mail servers take up to 50 MB, which base64 makes into about 68. */
export const MAX_MAIL_BYTES = 75 * MEGABYTE;
/** Twice those of the largest mail in base64. The parser's time follows lines more than bytes. */
export const MAX_MAIL_LINES = 2_000_000;
export const MAX_HEADER_BYTES = 1 * MEGABYTE;
export const MAX_PARTS = 2000;
export const MAX_PART_DEPTH = 50;
export const MAX_FORWARD_DEPTH = 10;
export const MAX_ATTACHED_MAILS = 500;
/** Of the text, and of the HTML. */
export const MAX_BODY_LENGTH = 2 * MEGABYTE;

export const MAX_PDFS = 5;
export const MAX_PDF_PAGES = 200;
/** An invoice has its totals at the start or the end, and itemises between them. */
export const PDF_PAGES_READ = { first: 8, last: 2 };
export const MAX_PDF_SECONDS = 15;
export const MAX_PDF_MEGABYTES = 400;

export const MAX_STATEMENT_BYTES = 50 * MEGABYTE;
export const MAX_STATEMENT_PDF_SECONDS = 60;
export const MAX_EXPANDED_BYTES = 100 * MEGABYTE;
export const MAX_ZIP_ENTRIES = 1000;
export const MAX_WORKBOOK_SECONDS = 120;
export const MAX_WORKBOOK_MEGABYTES = 1500;
export const MAX_ROWS = 250_000;
export const MAX_CELLS = 5_000_000;
export const MAX_COLUMNS = 200;
export const MAX_RECORD_LENGTH = 1_000_000;
export const MAX_NESTING = 40;
export const MAX_MARKUP_NESTING = 400;
export const MAX_SUBSCRIPTIONS = 5000;

export const TOO_LARGE = `The mail is larger than ${MAX_MAIL_BYTES / MEGABYTE} MB. Save it without its large attachments.`;

export function checkLimit(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new Refusal(`The file has more than ${limit.toLocaleString('en-US')} ${what}, which is the limit.`);
}

export function checkRowCount(count: number): void {
  checkLimit(count, MAX_ROWS, 'rows');
}
