import { foldText, wordsOf } from '../../values/catalogue/spelling.js';
import { WordLists } from '../../values/word-lists.js';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/** A text as the patterns expect it: its plain words, with a space before and after each. */
export function spacedWords(text: string): string {
  // `foldText` reads only so much at a time.
  const parts = text.match(/[^]{1,400}(?=\s|$)|[^]{1,400}/g) ?? [];
  return ` ${parts.flatMap((part) => wordsOf(foldText(part))).join(' ')} `;
}

function sourceOf(phrase: string): string {
  if (UNSPACED.test(phrase)) return phrase;
  const end = phrase.endsWith('¶') ? '(?= $)' : phrase.endsWith('*') ? '' : '(?= )';
  return `${phrase.startsWith('*') ? '' : ' '}${phrase.replace(/[*¶]/g, '')}${end}`;
}

export function phrasePattern(phrases: readonly string[]): RegExp {
  return new RegExp(phrases.map((phrase) => sourceOf(phrase.replace('+', ''))).join('|'));
}

export function wordsIn(file: 'harmless' | 'names' | 'people' | 'sensitive' | 'wages'): WordLists {
  return new WordLists(new URL(`words/${file}.txt`, import.meta.url));
}
