import { foldText, wordsOf } from '../../values/catalogue/spelling.js';

// A list holds one phrase a line, in lower case and without accents, and headings that begin with `#`.
// `*` lets a word go on, as compounds do. `$` ends the text. `+` marks a phrase that is telling even in a mail's prose.

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/** A text as the patterns expect it: its plain words, with a space before and after each. */
export function spacedWords(text: string): string {
  // `foldText` reads only so much at a time.
  const parts = text.match(/[^]{1,400}(?=\s|$)|[^]{1,400}/g) ?? [];
  return ` ${parts.flatMap((part) => wordsOf(foldText(part))).join(' ')} `;
}

function sourceOf(phrase: string): string {
  if (UNSPACED.test(phrase)) return phrase;
  const end = phrase.endsWith('$') ? '(?= $)' : phrase.endsWith('*') ? '' : '(?= )';
  return `${phrase.startsWith('*') ? '' : ' '}${phrase.replace(/[*$]/g, '')}${end}`;
}

export function phrasePattern(list: string, { inProse = false } = {}): RegExp {
  const phrases = list
    .split('\n')
    .filter((line) => line && !line.startsWith('#') && (!inProse || line.startsWith('+')));
  return new RegExp(phrases.map((phrase) => sourceOf(phrase.replace('+', ''))).join('|'));
}
