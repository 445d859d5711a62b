import type { CalendarDate } from '../../../values/dates.js';
import type { FoundAmount } from '../../language/amounts.js';
import type { Concept } from '../../language/concepts.js';
import type { FoundDate } from '../../language/dates.js';
import type { Languages } from '../../language/languages.js';
import { patternOfPhrase } from '../../language/patterns.js';
import { contains, distance, type Span } from '../../language/span.js';
import type { Letter } from '../mail.js';
import type { Scan } from './scan.js';

const TOPICS = ['recurring', 'standingBill', 'failed', 'cancelled', 'priceChange', 'trial', 'oneOff'] as const;
const FOOTER = ['signOff', 'boilerplate', 'promotion', 'upsell'] as const;

function firstAfter(spans: readonly Span[], position: number): number {
  return Math.min(...spans.map(({ start }) => (start > position ? start : Infinity)));
}

/**
 * Where the mail has had its say: the first sign-off, offer or small print after its point. A table or an attached
 * invoice may still follow, so this only weakens what has no label of its own.
 */
function footerStart(mail: MailText): number {
  const points = [...mail.amounts, ...mail.dates, ...TOPICS.flatMap((concept) => mail.statements(concept))];
  const start = firstAfter(
    points.filter((span) => !mail.isBeside(span, 'promotion')),
    mail.subject.end,
  );
  const afterPoint =
    start === Infinity
      ? start
      : firstAfter(
          FOOTER.flatMap((concept) => mail.cues(concept)),
          mail.sentence({ start, end: start }).end,
        );
  const signOff = firstAfter(mail.cues('signOff'), mail.lineBelow(mail.subject)?.end ?? Infinity);
  // Where the subject says it all, the first words of the point may be the footer's own.
  const subjectSaysIt = TOPICS.some((concept) => mail.says(concept, mail.subject));
  const marker = subjectSaysIt ? Math.min(afterPoint, signOff) : afterPoint;
  return marker === Infinity ? Infinity : mail.sentence({ start: marker, end: marker }).start;
}

const DENIAL_LENGTH = 16;
const MAX_QUOTE_LENGTH = 160;
/** In mail that has lost its line breaks, a sentence can be the whole body. */
const CLAUSE_LENGTH = 160;

/** A letter made ready to read: its text, the amounts and dates in it, and where each concept is spoken of. */
export class MailText {
  readonly letter: Letter;
  readonly date: CalendarDate | null;
  /** The subject is its first line. */
  readonly text: string;
  /** The same text, place for place: folded, one sentence a line, with amounts and written dates masked. */
  readonly folded: string;
  readonly subject: Span;
  readonly languages: Languages;
  readonly amounts: FoundAmount[];
  /** No figure has a currency mark, so `amounts` holds bare ones, which count only beside a label. */
  readonly bareAmounts: boolean;
  readonly dates: FoundDate[];
  readonly #cues = new Map<Concept, Span[]>();
  readonly #statements = new Map<Concept, Span[]>();
  readonly #facts = new Map<Concept, Span[]>();
  readonly #scan: Scan;
  readonly #leftOut: readonly Span[];
  #whole: MailText | undefined;
  #footerStart: number | undefined;

  /** Nothing that stands in `leftOut` is found. */
  constructor(scan: Scan, leftOut: readonly Span[] = []) {
    this.#scan = scan;
    this.#leftOut = leftOut;
    this.letter = scan.letter;
    this.date = scan.date;
    this.text = scan.text;
    this.folded = scan.folded;
    this.subject = { start: 0, end: `${this.text}\n`.indexOf('\n') };
    this.languages = scan.languages;
    this.amounts = this.#kept(scan.amounts);
    this.bareAmounts = scan.bareAmounts;
    this.dates = this.#kept(scan.dates);
  }

  /** The same text with the parts that were left out. */
  get whole(): MailText {
    return this.#leftOut.length === 0 ? this : (this.#whole ??= new MailText(this.#scan));
  }

  /** The folded text with nothing in the parts that were left out. */
  get foldedRest(): string {
    return this.#leftOut.reduce(
      (text, { start, end }) => text.slice(0, start) + ' '.repeat(end - start) + text.slice(end),
      this.folded,
    );
  }

  without(parts: readonly Span[]): MailText {
    return new MailText(this.#scan, [...this.#leftOut, ...parts]);
  }

  /** Where a phrase in the syntax of the vocabulary stands, in any of the mail's languages. */
  find(phrase: string): Span[] {
    return this.#kept(this.#scan.find(phrase));
  }

  cues(concept: Concept, within?: Span): Span[] {
    const cues = once(this.#cues, concept, () => this.find(`<${concept}>`));
    return within ? cues.filter((cue) => contains(within, cue)) : cues;
  }

  says(concept: Concept, within?: Span): boolean {
    return this.cues(concept, within).length > 0;
  }

  /** The cues outside small print that are not denied, as in "no price change". */
  statements(concept: Concept): Span[] {
    return once(this.#statements, concept, () =>
      this.cues(concept).filter((cue) => !this.isBeside(cue, 'boilerplate') && !this.#isDenied(cue)),
    );
  }

  /** The statements that are facts: not "if your payment failed", and not the terms. */
  facts(concept: Concept): Span[] {
    return once(this.#facts, concept, () =>
      this.statements(concept).filter((cue) => !this.isHedged(cue) && !this.isTerms(cue)),
    );
  }

  /** In one clause with a cue of the concept. A price between them parts two clauses that have lost their line break. */
  isBeside(span: Span, concept: Concept): boolean {
    return this.cues(concept, this.sentence(span)).some((cue) => {
      const gap = { start: Math.min(cue.end, span.end), end: Math.max(cue.start, span.start) };
      return distance(cue, span) < 100 && !this.amounts.some((amount) => contains(gap, amount));
    });
  }

  /** Its sentence speaks to the reader. Languages that drop their pronouns get the benefit of the doubt. */
  isPersonal(span: Span): boolean {
    const { main } = this.languages;
    const unmarked =
      main !== null && (main.verbLast || main.lists.optional('you').length === 0) && !this.inFooter(span);
    return unmarked || this.says('you', this.sentence(span));
  }

  inFooter(span: Span): boolean {
    return span.start >= (this.#footerStart ??= footerStart(this));
  }

  /** Prose in the footer that speaks of customers in general: "Returned payments incur a fee." */
  isTerms(span: Span): boolean {
    return this.inFooter(span) && !this.isPersonal(span) && /[.!?]$/.test(this.words(this.line(span)));
  }

  isHedged(cue: Span): boolean {
    const sentence = this.sentence(cue);
    const end = this.languages.main?.verbLast ? Math.min(sentence.end, cue.end + 12) : cue.end;
    return this.says('hedge', { start: sentence.start, end });
  }

  sentence(span: Span): Span {
    const { start, end } = lineIn(this.folded, span);
    return { start: Math.max(start, span.start - CLAUSE_LENGTH), end: Math.min(end, span.end + CLAUSE_LENGTH) };
  }

  line(span: Span): Span {
    return lineIn(this.text, span);
  }

  lineAbove(span: Span): Span | null {
    const { start } = this.line(span);
    return start > this.subject.end + 1 ? this.line({ start: start - 1, end: start - 1 }) : null;
  }

  lineBelow(span: Span): Span | null {
    const { end } = this.line(span);
    return end < this.text.length ? this.line({ start: end + 1, end: end + 1 }) : null;
  }

  inSubject(span: Span): boolean {
    return span.start < this.subject.end;
  }

  words({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  foldedWords({ start, end }: Span): string {
    return this.folded.slice(start, end);
  }

  /** The span with as much of its sentence as fits. */
  quote(span: Span): string {
    const sentence = this.sentence(span);
    const room = Math.max(0, MAX_QUOTE_LENGTH - (span.end - span.start));
    const start = Math.max(sentence.start, span.start - Math.ceil(room * 0.7));
    const end = Math.min(sentence.end, span.end + room - (span.start - start));
    let words = this.words({ start, end });
    if (end < sentence.end && end - span.end > 20) words = words.replace(/ \S{0,20}$/, '');
    if (start > sentence.start && span.start - start > 20) words = words.replace(/^\S{0,20} /, '');
    return words
      .replace(/\s+/g, ' ')
      .trim()
      .slice(-2 * MAX_QUOTE_LENGTH);
  }

  /** Only in the mail's own language, since Portuguese has an innocent "no". */
  #isDenied({ start }: Span): boolean {
    const before = this.folded.slice(Math.max(0, start - DENIAL_LENGTH), start);
    const { main } = this.languages;
    return main !== null && before.search(patternOfPhrase(main, '<denial>-¶')) >= 0;
  }

  #kept<Found extends Span>(found: Found[]): Found[] {
    if (this.#leftOut.length === 0) return found;
    return found.filter((span) => !this.#leftOut.some((part) => contains(part, span)));
  }
}

function once(found: Map<Concept, Span[]>, concept: Concept, compute: () => Span[]): Span[] {
  let spans = found.get(concept);
  if (!spans) found.set(concept, (spans = compute()));
  return spans;
}

function lineIn(text: string, { start, end }: Span): Span {
  const lineEnd = text.indexOf('\n', end);
  return { start: start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1, end: lineEnd < 0 ? text.length : lineEnd };
}
