import { decimalsOf, toMinor } from '../../../values/money.js';
import { quoted, refusalAt } from '../line-refusal.js';
import { isNegative, type AmountText } from './amount-text.js';

export type DecimalMark = '.' | ',';

/** `1.234` and `1,234` may be a thousand or a fraction. Every other spelling explains itself. */
function isDoubtful(digits: string): boolean {
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits);
}

/** A number that a file stores as one, as text. A fourth decimal keeps 1.234 from being taken for a thousand. */
export function storedNumber(number: number): string {
  return String(Number(number.toFixed(7))).replace(/\.\d{3}$/, '$&0');
}

function ownDecimalMark(digits: string): DecimalMark | null {
  const [point, comma] = [digits.lastIndexOf('.'), digits.lastIndexOf(',')];
  if (point === comma || isDoubtful(digits)) return null;
  const last = point > comma ? '.' : ',';
  if (digits.indexOf(last) === Math.max(point, comma)) return last;
  return last === '.' ? ',' : '.';
}

/** The decimal mark that these amounts use. Null if none of them shows it, or if they disagree. */
export function decimalMarkOf(amounts: Iterable<AmountText | null>): DecimalMark | null {
  const marks = new Set<DecimalMark | null>();
  for (const amount of amounts) if (amount) marks.add(ownDecimalMark(amount.digits));
  if (marks.has('.') === marks.has(',')) return null;
  return marks.has('.') ? '.' : ',';
}

// Nobody groups these with points.
const POINT_CURRENCIES = new Set('USD GBP CHF AUD NZD CAD INR CNY SGD HKD MXN SEK ZAR THB PHP MYR ILS AED'.split(' '));

/** Where every amount is like `12.500`, it may be thousands, or dinars, or cents with a third decimal. */
export function markOfDoubtful(
  amounts: { amount: AmountText; line: number }[],
  currency: string,
  isStated: boolean,
): DecimalMark | null {
  const [first] = amounts;
  const allDoubtful = amounts.every(({ amount: { digits } }) => isDoubtful(digits) && digits.includes('.'));
  if (!first || !allDoubtful || decimalsOf(currency) !== 2) return null;
  if (isStated) return POINT_CURRENCIES.has(currency) ? '.' : null;
  throw refusalAt(
    first.line,
    `${quoted(first.amount.digits)} could be thousands or have three decimals. Pass --currency to settle it.`,
  );
}

/** The unsigned amount as a plain decimal. With no mark known, three digits after a separator are thousands. */
function plainDecimal({ digits }: AmountText, mark: DecimalMark | null): string {
  const decimal = ownDecimalMark(digits) ?? mark;
  const at = decimal ? digits.lastIndexOf(decimal) : -1;
  const whole = (at === -1 ? digits : digits.slice(0, at)).replace(/[.,]|^0+/g, '') || '0';
  return at === -1 ? whole : `${whole}.${digits.slice(at + 1)}`;
}

/** Near enough for weighing evidence. Money itself comes from `minorUnits`. */
export function roughValue(amount: AmountText, mark: DecimalMark | null): number {
  return Number(plainDecimal(amount, mark)) * (isNegative(amount) ? -1 : 1);
}

/** Exact and signed as written. */
export function minorUnits(amount: AmountText, mark: DecimalMark | null, currency: string, line: number): number {
  const thousandths = mark === null && decimalsOf(currency) === 3 && isDoubtful(amount.digits);
  const decimal = thousandths ? amount.digits.replace(',', '.') : plainDecimal(amount, mark);
  // 12.989999999 is a spreadsheet's floating point showing through.
  const minor = toMinor(/\.\d{8}/.test(decimal) ? Number(decimal).toFixed(5) : decimal, currency);
  if (minor !== null) return isNegative(amount) ? 0 - minor : minor;
  const cause = /^\d{14}/.test(decimal)
    ? 'is too large to be an amount.'
    : `has more decimals than ${currency} has. If the currency is another, pass --currency.`;
  throw refusalAt(line, `${quoted(amount.digits)} ${cause}`);
}
