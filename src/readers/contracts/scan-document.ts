import type { CalendarDate } from '../../values/dates.js';
import { findAmounts } from '../language/amounts.js';
import { likelyCurrencies } from '../language/currencies.js';
import { dateOrderOf } from '../language/date-order.js';
import { findDates } from '../language/dates.js';
import { fold } from '../language/fold.js';
import { languagesOf } from '../language/languages.js';
import { AMOUNT_MASK, DATE_MASK, mask, overlaps } from '../language/span.js';
import { TermText } from './term-text.js';

export interface DocumentContext {
  homeCurrency: string;
  /** The day of the mail that brought it. */
  date: CalendarDate | null;
  senderAddress: string;
}

const WRAPPED_LENGTH = 55;
const SENTENCE_END =
  /(?<!\b(?:\p{L}|\d\d?|inc|ltd|co|corp|no|nr|st|str|art|attn|zzgl|inkl|excl|mwst))[.!?] (?=\p{Lu})/giu;

/** A page breaks its lines where they are full, and a table puts a value under its label. */
function separator(line: string, next: string): string {
  if (/[.!?]$/.test(line) && !/^\p{Ll}/u.test(next)) return '\n';
  if (/^[\p{Lu}][^:\t]{1,30}[:\t]/u.test(next)) return '\n';
  if (/^\p{Ll}/u.test(next) || /[,(]$/.test(line) || (line.length >= WRAPPED_LENGTH && !line.includes('\t')))
    return ' ';
  const isValue = /\d/.test(next) && next.length <= 24 && !/\d\S*$/.test(line);
  return isValue || line.endsWith(':') ? '\t' : '\n';
}

function unwrapped(text: string): string {
  const lines = text
    .normalize('NFC')
    .split('\n')
    .map((line) => line.replace(/[^\S\t]+/g, ' ').trim());
  return lines
    .map((line, at) => {
      const next = lines[at + 1];
      return line && `${line}${next ? separator(line, next) : '\n'}`;
    })
    .join('');
}

/** Unlike a mail, a contract is read to its end. */
export function scanDocument(whole: string, { homeCurrency, date, senderAddress }: DocumentContext): TermText {
  const text = unwrapped(whole);
  const plain = fold(text);
  const languages = languagesOf(plain);
  const likely = likelyCurrencies({ text, local: languages.main?.currencies ?? [], senderAddress, homeCurrency });
  const amounts = findAmounts(text, (candidates) => likely.find((currency) => candidates.includes(currency)));
  const locale = {
    language: languages.main?.language ?? null,
    currency: amounts[0]?.currency ?? homeCurrency,
    senderAddress,
  };
  const dates = findDates(text, date, dateOrderOf(plain, null, locale), languages.all).filter(
    (one) => !one.relative && !amounts.some((amount) => overlaps(amount, one)),
  );
  const folded = mask(mask(plain, dates, DATE_MASK), amounts, AMOUNT_MASK).split('');
  const masked = mask(mask(text, dates, DATE_MASK), amounts, AMOUNT_MASK);
  for (const { index } of masked.matchAll(SENTENCE_END))
    if (/\p{Lu}/u.test(text.charAt(index + 2))) folded[index + 1] = '\n';
  return new TermText({ text, folded: folded.join(''), amounts, dates, languages });
}
