import type { CalendarDate } from '../../../values/dates.js';
import { decimalsOf } from '../../../values/money.js';
import { findAmounts } from '../../language/amounts.js';
import { findDates } from '../../language/dates.js';
import type { Letter } from '../mail.js';

interface Span {
  start: number;
  end: number;
}

const MAX_QUOTE_LENGTH = 400;
const MAX_PLACES = 20;
/** Values are found in the words around a quote, or "9.99" could be cut out of "19.99". */
const MARGIN = 40;

export function flatten(text: string): string {
  return text.normalize('NFKC').replace(/\s+/g, ' ').trim();
}

function overlap(one: Span, other: Span): boolean {
  return one.start < other.end && other.start < one.end;
}

/** Answers whether a quote is really in a letter, and really holds a value. */
export class QuotedValues {
  readonly text: string;
  readonly #date: CalendarDate | null;

  constructor({ subject, text, date }: Letter) {
    this.text = flatten(`${subject}\n${text}`);
    this.#date = date;
  }

  /** Each place where the quote stands: the words around it, and its span within them. */
  #places(quote: string = ''): { words: string; span: Span }[] {
    const wanted = flatten(quote);
    if (wanted === '' || wanted.length > MAX_QUOTE_LENGTH) return [];
    const places = [];
    for (
      let at = this.text.indexOf(wanted);
      at >= 0 && places.length < MAX_PLACES;
      at = this.text.indexOf(wanted, at + 1)
    ) {
      const start = Math.min(at, MARGIN);
      places.push({
        words: this.text.slice(at - start, at + wanted.length + MARGIN),
        span: { start, end: start + wanted.length },
      });
    }
    return places;
  }

  has(quote: string | undefined): boolean {
    return this.#places(quote).length > 0;
  }

  holdsCount(quote: string | undefined, count: number): boolean {
    return this.#places(quote).some(({ words, span }) =>
      [...words.matchAll(/\d+/g)].some(
        ({ 0: digits, index }) =>
          Number(digits) === count && overlap(span, { start: index, end: index + digits.length }),
      ),
    );
  }

  holdsDate(quote: string | undefined, date: CalendarDate): boolean {
    return this.#places(quote).some(({ words, span }) =>
      (['dmy', 'mdy'] as const).some((order) =>
        findDates(words, this.#date, order).some((found) => found.date === date && overlap(found, span)),
      ),
    );
  }

  holdsAmount(quote: string | undefined, amountMinor: number, currency: string): boolean {
    const settle = (candidates: readonly string[]): string =>
      candidates.includes(currency) ? currency : (candidates[0] ?? '');
    const figure = new RegExp(`^\\d[\\d.,']*${decimalsOf(currency) > 0 ? `[.,]\\d{${decimalsOf(currency)}}` : ''}$`);
    return this.#places(quote).some(({ words, span }) => {
      const marked = findAmounts(words, settle);
      if (
        marked.some((found) => found.amountMinor === amountMinor && found.currency === currency && overlap(found, span))
      )
        return true;
      // A table may name its currency once, above a column of bare figures.
      const isBareFigure = [...words.matchAll(/\d(?:[\d.,']{0,20}\d)?/g)].some(({ 0: digits, index }) => {
        const place = { start: index, end: index + digits.length };
        const isIt = figure.test(digits) && Number(digits.replace(/\D/g, '')) === amountMinor;
        return isIt && overlap(place, span) && !marked.some((found) => overlap(found, place));
      });
      return (
        isBareFigure &&
        (this.text.includes(currency) ||
          findAmounts(this.text.replace(/\p{Sc}/gu, '$&1 '), settle).some((found) => found.currency === currency))
      );
    });
  }
}
