import { readInterval } from '../values/typed/interval.js';
import { COUNT, countIn } from './periods.js';
import { PERS, type Per, type Query } from './query.js';
import { patternOf, phrases, vocabulary } from './vocabulary.js';
import { take, wholeWords, wordsIn, type Word } from './words.js';

export interface Person {
  id: string;
  name: string;
}

const NUMBER = String.raw`\d+(?:[.,]\d+)*`;
const SLANG: Partial<Record<string, string>> = { quid: 'GBP', bucks: '$' };
const ADVERBS: Partial<Record<string, Per>> = {
  daily: 'day',
  weekly: 'week',
  monthly: 'month',
  quarterly: 'quarter',
  yearly: 'year',
  annual: 'year',
  annually: 'year',
};

export function dropAsides(words: Word[]): void {
  while (take(words, patternOf('aside'), 'ASIDE', () => true));
}

/** By their whole or first name. A name that is also a word, such as Will or May, counts only as a name is written. */
export function takeMembers(words: Word[], members: readonly Person[]): string[] {
  const { known, spellings } = vocabulary();
  const found = new Set<string>();
  const names = members.map(({ id, name }) => ({ id, parts: wordsIn(name).map(({ text }) => text) }));
  for (const length of [3, 2, 1]) {
    for (const [at, word] of words.entries()) {
      const run = words.slice(at, at + length);
      const said = run.map(({ role, text }) => role ?? text).join(' ');
      const fitting = names.filter(({ parts }) =>
        [said, said.replace(/s$/, '')].includes(parts.slice(0, length).join(' ')),
      );
      const isWord = length === 1 && (known.has(said) || spellings.has(said));
      const before = words[at - 1]?.text ?? '';
      const standsAsName =
        /['’]s$/.test(word.typed) ||
        /^(?:does|did|has)$/.test(before) ||
        (/^\p{Lu}\p{Ll}/u.test(word.typed) &&
          at > 0 &&
          !/^(?:in|for|of|by|until|before|since|this|next|last|\d.*)$/.test(before));
      if (fitting.length === 0 || run.length < length || said === 'me' || (isWord && !standsAsName)) continue;
      for (const each of run) each.role = 'MEMBER';
      for (const { id } of fitting) found.add(id);
    }
  }
  return [...found];
}

/** "A month", "per year", "annually". */
export function takePer(words: Word[]): Per | undefined {
  const pattern = wholeWords(
    `(?:(?:in|for|over) )?(?:a|an|per|each|every|the whole|a whole|a full|a typical|an average) (${PERS.join('|')})|for the (year)|(${Object.keys(ADVERBS).join('|')})`,
  );
  return take(
    words,
    pattern,
    'PER',
    ([, unit, year, adverb = '']) => PERS.find((per) => per === (unit ?? year)) ?? ADVERBS[adverb],
  );
}

/** The cadence of a new bill. */
export function takeCadence(words: Word[]): string | undefined {
  const pattern = wholeWords(
    `(?:every|each|per|a) (?:(?:${COUNT}|other) )?(?:day|week|fortnight|month|quarter|year)s?|[a-z]+ly|annual|(?<=\\d )(?:month|year)`,
  );
  return take(words, pattern, 'PER', ([text]) => readInterval(text));
}

/** A sum, as `parseTypedAmount` takes it. A bare whole number is one only with `evenBare`, or after "over" or "under". */
export function takeAmount(words: Word[], evenBare: boolean): Pick<Query, 'amount' | 'over' | 'under'> | undefined {
  const [over, under, currency] = ['over', 'under', 'currency'].map(phrases);
  const pattern = wholeWords(
    `(?:(${over}) |(${under}) )?(?:(\\p{Sc}|${currency}) )?(${NUMBER})(?: (\\p{Sc}|${currency}))?`,
  );
  const read =
    (bare: boolean) =>
    ([, isOver, isUnder, before, figure = '', after]: RegExpExecArray) => {
      const mark = before ?? after;
      const amount = mark ? `${figure} ${SLANG[mark] ?? mark}` : figure;
      if (isOver || isUnder) return isOver ? { over: amount } : { under: amount };
      return mark || bare || /[.,]/.test(figure) ? { amount } : null;
    };
  return (
    take(words, pattern, 'AMOUNT', read(false)) ?? (evenBare ? take(words, pattern, 'AMOUNT', read(true)) : undefined)
  );
}

/** The three of "top three" and of "the 3 dearest". */
export function takeCount(words: Word[]): number | undefined {
  const pattern = wholeWords(
    `(?<=top )(?!a )(?:${COUNT})|(?!a |one )(?:${COUNT})(?= (?:${phrases('dearest')}|${phrases('cheapest')}))`,
  );
  return take(words, pattern, 'NUMBER', ([text]) => Math.min(countIn(text), 50) || null);
}
