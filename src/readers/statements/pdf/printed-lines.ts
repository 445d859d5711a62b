import { bestOf } from '../../../bills/lists.js';
import { readAmount, type AmountText } from '../../formats/cells/amount-text.js';
import type { PdfCell, PdfLine } from '../../formats/pdf/pdf-text.js';
import { foldName } from '../../language/plain-words.js';
import * as words from '../words/header-words.js';
import { leadingDate, type Bounds, type LeadingDate } from './leading-date.js';

export type Role = 'amount' | 'debit' | 'credit' | 'balance' | 'other';

/** A sum on the page, and what the column name above it says that it is. */
export interface Figure {
  amount: AmountText;
  right: number;
  role: Role | null;
}

/** A line of a PDF, taken apart. */
export interface PrintedLine extends PdfLine {
  /** Counted through the whole file, from 1. */
  number: number;
  isHeader: boolean;
  date: LeadingDate | null;
  words: string;
  /** Where the words begin. */
  indent: number;
  figures: Figure[];
}

type Heading = PdfCell & { role: Role };

const CENTS = /[.,]\d\d$/;
const MARK = /^(?:CR|DR|DB|Cr|Dr|Db|S|H|Af|Bij|[-+])\.?$/;
const LAST_FIGURE =
  /(?:^|\s)((?:[-+−] ?)?\(?(?:[A-Z]{0,2}\p{Sc} ?)?[-−]?\d[\d,.'’\u00a0\u202f]*[.,]\d\d\)?(?: ?(?:€|EUR))?(?: ?(?:CR|DR|Cr|Dr|S|H|[-+]))?)$/u;

function roleOf(text: string): Role {
  const name = foldName(text);
  if (words.BALANCE.test(name)) return 'balance';
  if (words.DATE.test(name) || words.FOREIGN.test(name) || words.DESCRIPTION.test(name)) return 'other';
  const [debit, credit] = [words.DEBIT.test(name) || words.CHARGE.test(name), words.CREDIT.test(name)];
  if (debit !== credit) return debit ? 'debit' : 'credit';
  return debit || words.isMoneyName(name) ? 'amount' : 'other';
}

function headingsOf({ cells }: PdfLine): Heading[] | null {
  if (cells.length < 3 || cells.some(({ text }) => /\d\d/.test(text) || text.length > 45)) return null;
  const headings = cells.map((cell) => ({ ...cell, role: roleOf(cell.text) }));
  const isKnown = cells.filter(({ text }) => words.isKnownName(foldName(text))).length >= 2;
  if (!isKnown || !headings.some(({ role }) => role !== 'other' && role !== 'balance')) return null;
  // "Payments" beside "Deposits" go out.
  const hasOnlyCredits =
    headings.some(({ role }) => role === 'credit') && !headings.some(({ role }) => role === 'debit');
  return headings.map((one) => (hasOnlyCredits && one.role === 'amount' ? { ...one, role: 'debit' } : one));
}

/** Figures are set flush right, flush left or centred under their name. */
function roleAt({ left, right }: PdfCell, headings: readonly Heading[]): Role | null {
  const distance = (one: Heading): number =>
    Math.min(Math.abs(one.right - right), Math.abs(one.left - left), Math.abs(one.left + one.right - left - right) / 2);
  return bestOf(headings, (one) => -distance(one))?.role ?? null;
}

/** Narrow gaps run a description and its sums into one cell. */
function withFiguresApart(cell: PdfCell): PdfCell[] {
  const found = readAmount(cell.text) ? null : LAST_FIGURE.exec(cell.text.slice(-40))?.[1];
  if (!found || found === cell.text) return [cell];
  const left = cell.right - ((cell.right - cell.left) * found.length) / cell.text.length;
  const before = { text: cell.text.slice(0, -found.length).trim(), left: cell.left, right: left };
  return [...withFiguresApart(before), { text: found, left, right: cell.right }];
}

/** The day of the row, and then perhaps that of its posting. A number or a code may stand before them. */
function takeDates(cells: PdfCell[], bounds: Bounds | null): LeadingDate | null {
  const start = /^\w{1,4}$/.test(cells[0]?.text ?? '') && cells.length > 3 ? 1 : 0;
  const [first] = [0, 1].flatMap((turn) => {
    const at = cells.findIndex(({ text }, index) => index >= start && text !== '');
    const cell = cells[at];
    // Alone at the end of its line, 12.05 is a sum.
    const date = cell && !(at === cells.length - 1 && readAmount(cell.text)) ? leadingDate(cell.text, bounds) : null;
    if (!cell || !date || (turn === 1 && readAmount(date.text))) return [];
    cells[at] = {
      ...cell,
      text: date.rest,
      left: cell.right - ((cell.right - cell.left) * date.rest.length) / cell.text.length,
    };
    return date;
  });
  if (first) cells.splice(0, start);
  return first ?? null;
}

function takeApart(
  line: PdfLine,
  headings: readonly Heading[],
  bounds: Bounds | null,
): Omit<PrintedLine, 'number' | 'isHeader'> {
  const whole = [...line.cells];
  const date = takeDates(whole, bounds);
  const [figures, worded]: [Figure[], PdfCell[]] = [[], []];
  const marks: string[] = [];
  for (const cell of whole.flatMap(withFiguresApart).filter(({ text }) => text)) {
    const [amount, role] = [readAmount(cell.text), roleAt(cell, headings)];
    const isFigure =
      amount && (CENTS.test(amount.digits) || (role !== null && role !== 'other' && amount.digits.length < 12));
    if (isFigure) figures.push({ amount, role, right: cell.right });
    else if (MARK.test(cell.text)) marks[Math.max(0, figures.length - 1)] ??= cell.text;
    else if (!leadingDate(cell.text, bounds) || leadingDate(cell.text, bounds)?.rest) worded.push(cell);
  }
  // A mark in a column of its own belongs to the sum beside it. A lone dash may as well be an empty column.
  figures.forEach((figure, index) => {
    const mark = marks[index];
    const isBlank = mark === '-' && figure.role !== 'amount';
    if (mark && !isBlank) figure.amount.sign ??= readAmount(`1 ${mark}`)?.sign ?? null;
  });
  return { ...line, date, figures, words: worded.map(({ text }) => text).join(' '), indent: worded[0]?.left ?? 0 };
}

/** Column names hold until the next line of them, on any later page. */
export function lineReader(bounds: Bounds | null): (line: PdfLine, index: number) => PrintedLine {
  let headings: Heading[] = [];
  return (line, index) => {
    const own = headingsOf(line);
    headings = own ?? headings;
    return { ...takeApart(line, headings, bounds), number: index + 1, isHeader: own !== null };
  };
}
