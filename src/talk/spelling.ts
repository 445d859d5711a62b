import { isEnglishWord } from '../bills/discretion/english.js';
import { vendorByName } from '../values/catalogue/catalogue.js';
import { slipsBetween } from '../values/name-search.js';
import { says, vocabulary } from './vocabulary.js';
import type { Word } from './words.js';

const LONGEST_WORD = 30;

const KEYS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];

function keyOf(letter: string): [row: number, column: number] {
  const row = KEYS.findIndex((keys) => keys.includes(letter));
  return [row, KEYS[row]?.indexOf(letter) ?? Number.NaN];
}

/** In a short word a wrong letter is a slip only on the next key: "gyn" is the gym, and Jane is not June. */
function isChance(typed: string, word: string): boolean {
  const wrong = Array.from(typed).flatMap((letter, at) =>
    letter === word[at] ? [] : [[keyOf(letter), keyOf(word.charAt(at))] as const],
  );
  const [only] = typed.length < 5 && typed.length === word.length && wrong.length === 1 ? wrong : [];
  return only !== undefined && !(Math.abs(only[0][0] - only[1][0]) <= 1 && Math.abs(only[0][1] - only[1][1]) <= 1);
}

function nearest(typed: string, candidates: Iterable<string>): { word: string; slips: number } | null {
  const allowed = typed.length < 7 ? 1 : 2;
  let best = null;
  for (const word of candidates) {
    // People seldom miss both of the first letters, and a short word is one slip from too many.
    const startsAlike =
      word[0] === typed[0] ||
      (typed.length > 3 && (word[1] === typed[1] || word[0] === typed[1] || word[1] === typed[0]));
    if (!startsAlike || word.length < 3 || Math.abs(word.length - typed.length) > allowed || isChance(typed, word))
      continue;
    // A dropped or swapped letter is likelier than a wrong one.
    const slips =
      slipsBetween(typed, word) -
      (Array.from(typed).every((letter) => word.includes(letter)) ? 0.2 : 0) -
      (word[0] === typed[0] ? 0.1 : 0);
    if (slips <= allowed && slips < (best?.slips ?? Infinity)) best = { word, slips };
  }
  return best;
}

/** Writes short forms out. */
export function spelledOut(words: readonly Word[], isName: (text: string) => boolean): Word[] {
  const { spellings } = vocabulary();
  return words.flatMap((word) => {
    // "We're" is not "were". A word that has been written out already is not what was typed.
    const typed = word.typed.toLowerCase().replace('’', "'");
    const short = typed.replace("'", '') === word.text && spellings.has(typed) ? typed : word.text;
    const meant = word.role || isName(word.text) ? undefined : spellings.get(short);
    return meant ? meant.split(' ').map((text, at) => ({ typed: at === 0 ? word.typed : '', text })) : word;
  });
}

/** Mends each word that is no word towards a name or the vocabulary, and parts two that ran together. */
export function mended(words: readonly Word[], isName: (text: string) => boolean, names: () => string[]): Word[] {
  const { grammar, known, spellings } = vocabulary();
  return words.flatMap((word, place) => {
    const { text, role } = word;
    if (role || !/^\p{L}{3,}$/u.test(text) || text.length > LONGEST_WORD) return word;
    if (known.has(text) || isName(text) || isEnglishWord(text) || vendorByName(text)) return word;
    // A capital within a sentence starts a name or a month, so Costa is not "costs".
    const isProper = place > 0 && /^\p{Lu}\p{Ll}/u.test(word.typed);
    const everyday = [...known, ...[...spellings.keys()].filter(({ length }) => length > 3)].filter(
      (each) => !isProper || !grammar.has(each) || says('times', each),
    );
    const [name, other] = [nearest(text, names()), nearest(text, everyday)];
    const best = name && name.slips <= (other?.slips ?? Infinity) ? name : other;
    if (best && best.slips <= 1) return { ...word, text: best.word };
    const isWord = (part: string): boolean => part.length > 1 && (known.has(part) || (part.length > 3 && isName(part)));
    const cut = Array.from(text).findIndex((_, at) => isWord(text.slice(0, at)) && isWord(text.slice(at)));
    if (cut > 0 && !best) return [text.slice(0, cut), text.slice(cut)].map((part) => ({ typed: part, text: part }));
    return best ? { ...word, text: best.word } : word;
  });
}

/** The name or key word that a real word is one slip from. A word for money is none: "the rice" asks for no price. */
export function meantBy(text: string, names: readonly string[]): string | null {
  const keyWords = [...vocabulary().known].filter(
    (word) => !says('filler', word) && (word.length > 6 || !says('price', word)),
  );
  const near = text.length > 3 && text.length <= LONGEST_WORD ? nearest(text, [...names, ...keyWords]) : null;
  // Among short words, only a dropped or swapped letter is more than chance.
  return near && near.slips <= (text.length > 5 ? 1 : 0.75) && near.word[0] === text[0] ? near.word : null;
}
