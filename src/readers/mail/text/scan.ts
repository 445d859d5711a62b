import { isCalendarDate, type CalendarDate } from '../../../values/dates.js';
import type { Letter } from '../mail.js';
import { findAmounts, findBareAmounts, type FoundAmount } from '../../language/amounts.js';
import { findDates, type FoundDate } from '../../language/dates.js';
import { languagesOf, type Languages, type Vocabulary } from '../../language/languages.js';
import { mentions, patternOfPhrase, spansOf } from '../../language/patterns.js';
import { likelyCurrencies } from '../../language/currencies.js';
import { dateOrderOf } from '../../language/date-order.js';
import { fold } from '../../language/fold.js';
import { AMOUNT_MASK, DATE_MASK, mask, overlaps, type Span } from '../../language/span.js';
import { breakRows, breakSentences, tidyText } from './tidy-text.js';

const SUMS = ['total', 'subtotal', 'amountDue', 'amountPaid'] as const;

/** An invoice may mark the currency of its items and leave it off the last row: "Total 49.95". */
function isSum(folded: string, figure: Span, vocabularies: readonly Vocabulary[]): boolean {
  const label = /(?:^|[\n\t])([^\n\t\d]{3,30})[\t\n]?$/.exec(
    folded.slice(Math.max(0, figure.start - 40), figure.start),
  )?.[1];
  const endsLine = /^\n?$/.test(folded.charAt(figure.end));
  return endsLine && label !== undefined && SUMS.some((sum) => mentions(label, sum, vocabularies));
}

/** All the searching of a letter's text, done once for the text with its adverts and without. */
export class Scan {
  readonly letter: Letter;
  readonly date: CalendarDate | null;
  readonly text: string;
  readonly folded: string;
  readonly languages: Languages;
  readonly amounts: FoundAmount[];
  readonly bareAmounts: boolean;
  readonly dates: FoundDate[];
  readonly #found = new Map<string, Span[]>();

  constructor(letter: Letter, homeCurrency: string) {
    this.letter = letter;
    this.date = letter.date !== null && isCalendarDate(letter.date) ? letter.date : null;
    this.text = tidyText(letter.subject, letter.text);
    const folded = fold(this.text);
    this.languages = languagesOf(folded);

    const { main, all } = this.languages;
    const senderAddress = letter.from?.address ?? '';
    const likely = likelyCurrencies({ text: this.text, local: main?.currencies ?? [], senderAddress, homeCurrency });
    const marked = findAmounts(this.text, (candidates) => likely.find((currency) => candidates.includes(currency)));
    const locale = { language: main?.language ?? null, currency: marked[0]?.currency ?? null, senderAddress };
    const dates = findDates(this.text, this.date, dateOrderOf(folded, this.date, locale), all);
    this.dates = dates.filter((date) => !marked.some((amount) => overlaps(amount, date)));

    const dated = mask(
      folded,
      this.dates.filter(({ relative }) => !relative),
      DATE_MASK,
    );
    this.bareAmounts = marked.length === 0;
    const bare = findBareAmounts(mask(dated, marked, AMOUNT_MASK), marked[0]?.currency ?? likely[0] ?? homeCurrency);
    this.amounts = this.bareAmounts
      ? bare
      : [...marked, ...bare.filter((figure) => isSum(folded, figure, all))].toSorted((a, b) => a.start - b.start);
    this.folded = breakRows(breakSentences(mask(dated, this.amounts, AMOUNT_MASK), this.text), this.text);
  }

  find(phrase: string): Span[] {
    let spans = this.#found.get(phrase);
    if (!spans) {
      spans = [];
      for (const vocabulary of this.languages.all)
        spans.push(...spansOf(patternOfPhrase(vocabulary, phrase), this.folded));
      if (spans.length > 1) spans.sort((a, b) => a.start - b.start || b.end - a.end);
      this.#found.set(phrase, spans);
    }
    return spans;
  }
}
