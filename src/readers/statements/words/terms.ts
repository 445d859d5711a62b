import { plainLetters } from '../../language/plain-words.js';

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

function entriesOf(list: string): string[] {
  return list.split(/[,\n]/).flatMap((entry) => plainLetters(entry).trim() || []);
}

/**
 * Finds any term of a comma-separated list in folded text, as whole words. A `*` at either end lets the word go on,
 * for compounds and inflections. Terms in scripts without spaces match anywhere.
 */
export function terms(list: string): RegExp {
  const bounded: Record<'whole' | 'start' | 'end' | 'anywhere', string[]> = {
    whole: [],
    start: [],
    end: [],
    anywhere: [],
  };
  for (const entry of entriesOf(list)) {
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
export function exactly(list: string): RegExp {
  return new RegExp(`^${anyOf(entriesOf(list))}$`);
}

function anyOf(words: string[]): string {
  return words.length > 0 ? `(?:${words.join('|')})` : '(?!)';
}
