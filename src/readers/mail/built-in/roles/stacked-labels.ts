import type { MailText } from '../page/page.js';
import { AMOUNT_MASK, contains, DATE_MASK, MASK_FILL, overlaps, type Span } from '../page/span.js';
import type { Concept } from '../vocabulary/vocabulary.js';

const MAX_ROWS = 8;
const LABEL_LENGTH = 40;
const ONLY_A_VALUE = new RegExp(`^(?:-? ?[${AMOUNT_MASK}${DATE_MASK}]${MASK_FILL}{0,60}|[a-z#]{0,4}[\\d/-]{3,24})$`);
const ONLY_VALUES = new RegExp(`^(?:-?[${AMOUNT_MASK}${DATE_MASK}]${MASK_FILL}{0,60}(?: |$)){2,8}$`);
const AMOUNT_HEADINGS: Concept[] = [
  'aside',
  'oldPrice',
  'newPrice',
  'amountDue',
  'amountPaid',
  'subtotal',
  'total',
  'tax',
  'price',
];
const DATE_HEADINGS: Concept[] = ['renewsOn', 'dueOn', 'paidOn', 'issuedOn'];
const LABELS: Concept[] = [
  'total',
  'subtotal',
  'tax',
  'price',
  'discount',
  'aside',
  'amountDue',
  'amountPaid',
  'dueOn',
  'renewsOn',
  'paidOn',
  'issuedOn',
  'invoiceNumber',
  'accountRef',
];

/** The lines next to one, in one direction, for as long as they fit. */
function run(from: Span, step: (line: Span) => Span | null, fits: (line: Span) => boolean): Span[] {
  const lines: Span[] = [];
  for (let line = step(from); line && lines.length < MAX_ROWS && fits(line); line = step(line)) lines.push(line);
  return lines;
}

/** Text taken from a PDF often has a column of labels and then the column of their values, one to a line. */
export function stackedLabel(page: MailText, value: Span): Span | null {
  const isValue = (line: Span): boolean => ONLY_A_VALUE.test(page.foldedWords(line));
  const isLabel = (line: Span): boolean =>
    line.end - line.start <= LABEL_LENGTH &&
    ![AMOUNT_MASK, DATE_MASK].some((mask) => page.foldedWords(line).includes(mask)) &&
    LABELS.some((concept) => page.says(concept, line));
  const own = page.line(value);
  if (!isValue(own)) return null;
  const above = run(own, (line) => page.lineAbove(line), isValue);
  const below = run(own, (line) => page.lineBelow(line), isValue);
  if (above.length + below.length === 0) return null;
  const labels = run(above.at(-1) ?? own, (line) => page.lineAbove(line), isLabel);
  // Both columns are counted from their last row.
  return labels.length > above.length + below.length ? (labels[below.length] ?? null) : null;
}

/** It may also have a row of headings over a row of values, with only spaces between. Both are counted from their end. */
export function headingWithoutColumns(page: MailText, value: Span): Span | null {
  const [row, above] = [page.line(value), page.lineAbove(value)];
  if (!above || !ONLY_VALUES.test(page.foldedWords(row)) || /\d/.test(page.words(above))) return null;
  const isAmount = page.folded.charAt(value.start) === AMOUNT_MASK;
  const values = (isAmount ? page.amounts : page.dates).filter((other) => contains(row, other));
  const cuesOf = (concepts: Concept[]): Span[] => concepts.flatMap((concept) => page.cues(concept, above));
  const own = cuesOf(isAmount ? AMOUNT_HEADINGS : DATE_HEADINGS);
  // The "due" of "amount due" heads no date.
  const longestFirst = cuesOf([...AMOUNT_HEADINGS, ...DATE_HEADINGS]).toSorted(
    (a, b) => b.end - b.start - (a.end - a.start),
  );
  const headings = longestFirst
    .filter((cue, index) => !longestFirst.slice(0, index).some((longer) => overlaps(longer, cue)) && own.includes(cue))
    .toSorted((a, b) => b.start - a.start);
  return headings[values.filter(({ start }) => start > value.start).length] ?? null;
}
