import type { MailText } from '../text/mail-text.js';
import { AMOUNT_MASK, contains, DATE_MASK, MASK_FILL, overlaps, type Span } from '../../language/span.js';
import type { Concept } from '../../language/concepts.js';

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
export function stackedLabel(mail: MailText, value: Span): Span | null {
  const isValue = (line: Span): boolean => ONLY_A_VALUE.test(mail.foldedWords(line));
  const isLabel = (line: Span): boolean =>
    line.end - line.start <= LABEL_LENGTH &&
    ![AMOUNT_MASK, DATE_MASK].some((mask) => mail.foldedWords(line).includes(mask)) &&
    LABELS.some((concept) => mail.says(concept, line));
  const own = mail.line(value);
  if (!isValue(own)) return null;
  const above = run(own, (line) => mail.lineAbove(line), isValue);
  const below = run(own, (line) => mail.lineBelow(line), isValue);
  if (above.length + below.length === 0) return null;
  const labels = run(above.at(-1) ?? own, (line) => mail.lineAbove(line), isLabel);
  // Both columns are counted from their last row.
  return labels.length > above.length + below.length ? (labels[below.length] ?? null) : null;
}

/** It may also have a row of headings over a row of values, with only spaces between. Both are counted from their end. */
export function headingWithoutColumns(mail: MailText, value: Span): Span | null {
  const [row, above] = [mail.line(value), mail.lineAbove(value)];
  if (!above || !ONLY_VALUES.test(mail.foldedWords(row)) || /\d/.test(mail.words(above))) return null;
  const isAmount = mail.folded.charAt(value.start) === AMOUNT_MASK;
  const values = (isAmount ? mail.amounts : mail.dates).filter((other) => contains(row, other));
  const cuesOf = (concepts: Concept[]): Span[] => concepts.flatMap((concept) => mail.cues(concept, above));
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
