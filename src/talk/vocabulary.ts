import { anyOf, WordLists } from '../values/word-lists.js';
import { wholeWords } from './words.js';

/** What people call a kind of bill. kinds.txt explains the parts. */
export interface Kind {
  categories: string[];
  /** It is one of several kinds within its categories, as water is among utilities. */
  isPart: boolean;
  said: string[];
  /** The words by which a bill's name shows this kind. */
  inNames: string[];
}

interface Vocabulary {
  phrases: WordLists;
  spellings: Map<string, string>;
  kinds: Kind[];
  /** The words of the phrases. */
  grammar: Set<string>;
  /** Those, and the words for kinds. */
  known: Set<string>;
}

const read = (file: string): WordLists => new WordLists(new URL(file, import.meta.url));
const entriesOf = (line: string): string[] => line.split(',').map((entry) => entry.trim());

function kindOf(lines: readonly string[]): Kind {
  const after = (...signs: string[]): string[] =>
    lines.filter((line) => signs.includes(line.charAt(0))).flatMap((line) => entriesOf(line.slice(1)));
  const said = lines.filter((line) => /^[a-z]/.test(line)).flatMap(entriesOf);
  const isPart = after('<').length > 0;
  return { categories: after('=', '<'), isPart, said, inNames: [...said, ...after('~')] };
}

/** `bills?` holds two words. */
function wordsOfPhrase(phrase: string): string[] {
  return (phrase.match(/[a-z]+\??/g) ?? []).flatMap((word) =>
    word.endsWith('?') ? [word.slice(0, -1), word.slice(0, -2)] : word,
  );
}

function load(): Vocabulary {
  const [phrases, kindLists] = [read('phrases.txt'), read('kinds.txt')];
  const kinds = kindLists.names.map((name) => kindOf(kindLists.list(name)));
  const grammar = new Set(phrases.names.flatMap((name) => phrases.list(name).flatMap(wordsOfPhrase)));
  const spellings = read('spellings.txt')
    .list('spellings')
    .flatMap((line) => {
      const [meant = '', typed = ''] = line.split(':');
      return entriesOf(typed).map((each) => [each, meant] as const);
    });
  const known = new Set([...grammar, ...kinds.flatMap(({ said }) => said.flatMap(wordsOfPhrase))]);
  return { phrases, spellings: new Map(spellings), kinds, grammar, known };
}

let loaded: Vocabulary | undefined;
const patterns = new Map<string, RegExp>();

export function vocabulary(): Vocabulary {
  return (loaded ??= load());
}

/** The source of a pattern for one list of phrases.txt. */
export function phrases(list: string): string {
  return anyOf(vocabulary().phrases.list(list));
}

export function patternOf(list: string): RegExp {
  const pattern = patterns.get(list) ?? wholeWords(phrases(list));
  patterns.set(list, pattern);
  return pattern;
}

export function says(list: string, line: string): boolean {
  return line.search(patternOf(list)) >= 0;
}
