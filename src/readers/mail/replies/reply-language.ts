import { anyOf, WordLists } from '../../../values/word-lists.js';

/** Each has a file in languages/. */
const LANGUAGES = 'en de fr es pt it nl sv pl ja ko zh'.split(' ');

/** languages/en.txt says what each is for. */
export type Topic =
  | 'cancelled'
  | 'harmless'
  | 'doubt'
  | 'unfinished'
  | 'doIt'
  | 'elsewhere'
  | 'offer'
  | 'reductionOf'
  | 'takenOff'
  | 'otherPrice'
  | 'refunded'
  | 'declined'
  | 'pending'
  | 'automatic';

// The Latin letters of the nine spaced languages.
const LETTER = '[a-zß-öø-ž]';

const GAPS: Partial<Record<Topic, string>> = {
  // What is cancelled and the verb must stand in one clause.
  cancelled: '[^,;、]{0,60}',
  // A refusal ends at "but": what follows may well be an offer.
  declined: '(?:(?! (?:but|aber|jedoch|mais|pero|mas|ma|maar|men|ale) ).){0,60}',
};

/** One language's phrases, read and compiled as they are needed. All text given to it is lower-case. */
export class ReplyLanguage {
  private readonly patterns = new Map<string, RegExp>();
  private read: WordLists | undefined;

  constructor(private readonly language: string) {}

  has(topic: Topic, text: string): boolean {
    return text.search(this.pattern(topic)) >= 0;
  }

  opens(topic: Topic, text: string): boolean {
    return text.search(this.pattern(topic, '^ ?')) >= 0;
  }

  /** Whether the text ends in it, but for a currency's sign or code. */
  closes(topic: Topic, text: string): boolean {
    return text.search(this.pattern(topic, '', ' ?(?:[a-z]{0,3}[$€£¥₩]|[a-z]{3})? ?$')) >= 0;
  }

  without(topic: Topic, text: string): string {
    return text.replace(this.pattern(topic), ' ');
  }

  private pattern(topic: Topic, before: string = '', after: string = ''): RegExp {
    const key = `${before}${topic}${after}`;
    const known = this.patterns.get(key);
    if (known) return known;
    const lists = (this.read ??= new WordLists(new URL(`languages/${this.language}.txt`, import.meta.url)));
    const [start, end] = lists.optional('unspaced').includes('yes') ? ['', ''] : [`(?<!${LETTER})`, `(?!${LETTER})`];
    const body = anyOf(lists.list(topic))
      .replaceAll('<service>', `${start}<service>${end}`)
      .replace(/<([a-z]+)>/gi, (_, name: string) => anyOf(lists.list(name)))
      .replaceAll('*', `${LETTER}{0,14}`)
      .replaceAll('~', GAPS[topic] ?? '.{0,60}');
    const pattern = new RegExp(`${before}${start}${body}${end}${after}`, 'g');
    this.patterns.set(key, pattern);
    return pattern;
  }
}

export const REPLY_LANGUAGES: readonly ReplyLanguage[] = LANGUAGES.map((language) => new ReplyLanguage(language));
