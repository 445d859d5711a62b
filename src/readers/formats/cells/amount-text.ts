import { currencyMark } from './currency-marks.js';
import { withPlainDigits } from './digits.js';

/** An amount as written. What its points and commas mean is settled later, for the whole file. */
export interface AmountText {
  digits: string;
  /** `debit` and `credit` are marks such as DR and CR, which name a direction whatever the file's signs mean. */
  sign: 'minus' | 'plus' | 'debit' | 'credit' | null;
  currency: string | null;
}

const PLAIN = /^(-?)(\d{1,15}(?:[.,]\d{1,2})?)$/;
const EXPONENT = /^[-+]?\d(?:[.,]\d{1,17})?e[-+]?\d{1,2}$/i;
const PARTS = /^(\D*?)(\d(?:[\d.,' ]*\d)?|[.,]\d+)(?:[.,]-{1,2}(?= |$)|\.(?= |$))?(\D*)$/;
const WELL_FORMED = [
  /^\d*(?:[.,]\d+)?$/,
  /^\d{1,3}(?:(?:,\d{2})*(?:,\d{3})+)(?:\.\d+)?$/,
  /^\d{1,3}(?:\.\d{3})+(?:,\d+)?$/,
  // Some exporters set only the last separator of thousands. Cents after it leave no doubt.
  /^\d{4,}(?:\.\d{3},|,\d{3}\.)\d\d$/,
  /^\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?$/,
];
const NOTHING = /^(?:[-–—*]{0,3}|\p{Sc} ?-?|null|none|n\/?a)$/iu;

export function isBlankAmount(cell: string): boolean {
  return NOTHING.test(cell);
}

function signOf(word: string): AmountText['sign'] {
  if (word === '-' || word === '(' || word === '△' || word === '▲') return 'minus';
  if (word === '+') return 'plus';
  if (/^(?:dr|db|d|s|af|od|debit)\.?$/i.test(word)) return 'debit';
  return /^(?:cr|c|h|bij|credit)\.?$/i.test(word) ? 'credit' : null;
}

export function readAmount(cell: string): AmountText | null {
  const plain = PLAIN.exec(cell);
  if (plain) return { digits: plain[2] ?? '', sign: plain[1] ? 'minus' : null, currency: null };
  if (cell.length > 40) return null;
  const text = withPlainDigits(cell)
    .replace(/[’`]/g, "'")
    // The amount before conversion may follow in brackets.
    .replace(/(?<=\d\D{0,5}) \(\D{0,5}\d[\d.,]*\D{0,5}\)$/, '')
    // An exporter that negates by writing a minus gives its credits two.
    .replace(/^--(?=\d)/, '');
  const spelled = EXPONENT.test(text) ? Number(text.replace(',', '.')).toFixed(8) : text;
  const [, before = '', digits = '', after = ''] = PARTS.exec(spelled) ?? [];
  if (!digits || !WELL_FORMED.some((form) => form.test(digits))) return null;

  // The point of "kr.12" or "Rs.450" ends the abbreviation.
  const abbreviated = /\p{L}$/u.test(before) && digits.startsWith('.');
  const amount: AmountText = {
    digits: digits.slice(abbreviated ? 1 : 0).replace(/[ ']/g, ''),
    sign: null,
    currency: null,
  };
  const marks = `${before} ${after}`.replace(/\((\p{L}+)\)/u, ' $1 ');
  if (marks.includes('(') !== marks.includes(')')) return null;
  for (const word of marks.match(/[-+(△▲]|[^-+()△▲\s]+/g) ?? []) {
    const sign = signOf(word);
    const currency = sign ? null : currencyMark(word);
    if (!sign && !currency) return null;
    if (sign && !(sign === 'minus' && amount.sign === 'debit')) amount.sign = sign;
    if (currency && (amount.currency === null || /^[A-Z]{3}$/.test(currency))) amount.currency = currency;
  }
  return amount;
}

export function isNegative({ sign }: AmountText): boolean {
  return sign === 'minus' || sign === 'debit';
}

export function hasValue(amount: AmountText | null | undefined): boolean {
  return /[1-9]/.test(amount?.digits ?? '');
}
