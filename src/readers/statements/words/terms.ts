import { anyOf, WordLists } from '../../../values/word-lists.js';
import { plainLetters } from '../../language/plain-words.js';

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

const files = new Map<string, WordLists>();

/** A text file in this folder. */
type File = 'headers' | 'rows' | 'directions' | 'titles' | 'lists';

function entriesOf(file: File, name: string): string[] {
  const lists = files.get(file) ?? new WordLists(new URL(`${file}.txt`, import.meta.url));
  files.set(file, lists);
  return lists.list(name).map(plainLetters);
}

/**
 * Finds any term of a list in folded text, as whole words. A `*` at either end lets the word go on,
 * for compounds and inflections. Terms in scripts without spaces match anywhere.
 */
export function terms(file: File, name: string): RegExp {
  const bounded: Record<'whole' | 'start' | 'end' | 'anywhere', string[]> = {
    whole: [],
    start: [],
    end: [],
    anywhere: [],
  };
  for (const entry of entriesOf(file, name)) {
    const [openStart, openEnd] = [entry.startsWith('*'), entry.endsWith('*')];
    const word = entry.replaceAll('*', '');
    if (UNSPACED_SCRIPT.test(word) || (openStart && openEnd)) bounded.anywhere.push(word);
    else if (openStart) bounded.end.push(word);
    else bounded[openEnd ? 'start' : 'whole'].push(word);
  }
  const { whole, start, end, anywhere } = bounded;
  return new RegExp(`(?:^| )(?:${anyOf(whole)}(?: |$)|${anyOf(start)})|${anyOf(end)}(?: |$)|${anyOf(anywhere)}`);
}

/** Matches folded text that is one of the list's terms and nothing else. */
export function exactly(file: File, name: string): RegExp {
  return new RegExp(`^${anyOf(entriesOf(file, name))}$`);
}
