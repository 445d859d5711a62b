import { intervalOf, isInterval, type Interval } from '../../values/cadence.js';
import { anyOf, WordLists } from '../../values/word-lists.js';
import type { FoundAmount } from '../language/amounts.js';
import type { FoundDate } from '../language/dates.js';
import { fold } from '../language/fold.js';
import { VOCABULARIES, type Languages, type Vocabulary } from '../language/languages.js';
import { patternOfPhrase, spansOf } from '../language/patterns.js';
import { contains, overlaps, type Span } from '../language/span.js';

const LANGUAGES = ['en', 'de', 'fr', 'es', 'nl'];
const UNITS = { D: 'unitDays', W: 'unitWeeks', M: 'unitMonths', Y: 'unitYears' } as const;
const LONGEST_QUOTE = 300;

interface TermLanguage extends Vocabulary {
  counts: Map<string, number>;
}

const TERM_LANGUAGES = VOCABULARIES.filter(({ language }) => LANGUAGES.includes(language)).map((base): TermLanguage => {
  const lists = new WordLists(new URL(`words/${base.language}.txt`, import.meta.url));
  const counts = lists.list('counts').flatMap((line) => {
    const words = line.slice(line.indexOf(' ') + 1).split('|');
    return words.map((word) => [fold(word), Number.parseInt(line)] as const);
  });
  return { ...base, lists, counts: new Map(counts) };
});

const GATE = new RegExp(TERM_LANGUAGES.flatMap(({ lists }) => lists.list('gate')).join('|'));

/** Cheap enough for every mail. */
export function maySpeakOfTerms(folded: string): boolean {
  return GATE.test(folded);
}

const lengthPatterns = new Map<TermLanguage, RegExp>();

/** "60 days", "sixty (60) days", "60 (sixty) days", "12-month", "dreimonatig". */
function lengthPattern(language: TermLanguage): RegExp {
  const known = lengthPatterns.get(language);
  if (known) return known;
  const spelled = [...language.counts.keys()]
    .toSorted((a, b) => b.length - a.length)
    .join('|')
    .replaceAll(' ', '[- ]');
  const units = Object.values(UNITS).map((name) => `(${anyOf(language.lists.list(name).map(fold))})`);
  const pattern = new RegExp(
    `\\b(\\d{1,3}|${spelled})(?: ?\\((?:(\\d{1,3})|[a-z -]{2,30})\\))?[- ]?(?:${units.join('|')})\\b`,
    'g',
  );
  lengthPatterns.set(language, pattern);
  return pattern;
}

export interface FoundLength extends Span {
  length: Interval;
}

function lengthsIn(folded: string, language: TermLanguage): FoundLength[] {
  const workingDays = patternOfPhrase(language, '<workingDays>');
  return [...folded.matchAll(lengthPattern(language))].flatMap((match) => {
    const [words, written = '', inBrackets, ...units] = match;
    const count = Number(inBrackets ?? language.counts.get(written.replaceAll('-', ' ')) ?? written);
    const unit = (['D', 'W', 'M', 'Y'] as const)[units.findIndex(Boolean)] ?? 'D';
    const length = intervalOf(words.search(workingDays) < 0 ? count : Math.ceil((count * 7) / 5), unit);
    return isInterval(length) ? { start: match.index, end: match.index + words.length, length } : [];
  });
}

/** Text in which amounts and dates have been found. `folded` masks them, and has one sentence a line. */
export interface Scanned {
  text: string;
  folded: string;
  amounts: FoundAmount[];
  dates: FoundDate[];
  languages: Languages;
}

/** A mail or a document, searched with the lists in words/. */
export class TermText {
  readonly text: string;
  readonly folded: string;
  readonly amounts: FoundAmount[];
  readonly dates: FoundDate[];
  readonly lengths: FoundLength[] = [];
  readonly #languages: TermLanguage[];
  readonly #found = new Map<string, Span[]>();

  constructor({ text, folded, amounts, dates, languages }: Scanned) {
    this.text = text;
    this.amounts = amounts;
    this.dates = dates;
    this.#languages = TERM_LANGUAGES.filter((one) => languages.all.some(({ language }) => language === one.language));
    let masked = '';
    const found = this.#languages.flatMap((language) => lengthsIn(folded, language));
    for (const length of found.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
      if (length.start < masked.length) continue;
      masked += folded.slice(masked.length, length.start).padEnd(length.end - masked.length, 'q');
      this.lengths.push(length);
    }
    this.folded = masked + folded.slice(masked.length);
  }

  /** Where a phrase of this list stands, in order. */
  find(list: string, within?: Span): Span[] {
    let spans = this.#found.get(list);
    if (!spans) {
      spans = this.#languages.flatMap((language) => spansOf(patternOfPhrase(language, `<${list}>`), this.folded));
      this.#found.set(
        list,
        spans.sort((a, b) => a.start - b.start),
      );
    }
    return within ? spans.filter((span) => overlaps(within, span)) : spans;
  }

  /** A long contract has more of a common word than `find` keeps, so this looks at the stretch alone. */
  says(list: string, within: Span = { start: 0, end: this.text.length }): boolean {
    const folded = this.folded.slice(within.start, within.end);
    return this.#languages.some((language) => folded.search(patternOfPhrase(language, `<${list}>`)) >= 0);
  }

  sentence({ start, end }: Span): Span {
    const lineEnd = this.folded.indexOf('\n', end);
    return {
      start: start === 0 ? 0 : this.folded.lastIndexOf('\n', start - 1) + 1,
      end: lineEnd < 0 ? this.folded.length : lineEnd,
    };
  }

  /** The last of these values that stands in the span. */
  lastIn<Value extends Span>(values: readonly Value[], span: Span | undefined): Value | undefined {
    return span && values.findLast((value) => contains(span, value));
  }

  words({ start, end }: Span): string {
    return this.text.slice(start, end).replace(/\s+/g, ' ').trim();
  }

  /** Its sentence, cut around it where that is long. */
  quote(span: Span): string {
    const { start, end } = this.sentence(span);
    const room = Math.max(0, LONGEST_QUOTE - (span.end - span.start)) / 2;
    return this.words({
      start: Math.max(start, Math.min(span.start - room, end - LONGEST_QUOTE)),
      end: Math.min(end, Math.max(span.end + room, start + LONGEST_QUOTE)),
    });
  }
}
