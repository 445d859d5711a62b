import { WordLists } from '../../../values/word-lists.js';
import { AMOUNT_MASK, DATE_MASK, MASK_FILL, type Span } from '../../language/span.js';

export interface Word {
  /** `$` for money, `@` for a date and `#` for a number. */
  stem: string;
  /** Its list in senses.txt. */
  sense: string | undefined;
}

/** Enough to tell "renews" from "renewed", and to join most forms of a long word. */
const STEM_LENGTH = 7;
const SHORTEST_STEM = 3;
const MOST_REMEMBERED = 30_000;
/** Senses this many words apart still bear on each other, as in "could not take your payment". */
const REACH = 5;
const UNSPACED = '\\u3040-\\u30ff\\u4e00-\\u9fff\\uac00-\\ud7af';
const [ZERO, NINE, FIRST_UNSPACED] = [0x30, 0x39, 0x3040];
const WORD = new RegExp(
  `[a-zа-џ]{1,40}(?:'[a-z]{1,2}\\b)?|[${AMOUNT_MASK}${DATE_MASK}](?=${MASK_FILL})|\\d[\\d.,]*|[~%?!/$€£¥₩₹]|[${UNSPACED}]+`,
  'g',
);
const SPELT = /[a-zа-џ]{2,40}/g;
const MONEY: Word = { stem: '$', sense: 'money' };
const NUMBER: Word = { stem: '#', sense: undefined };
const SIGNS = new Map<string, Word>([
  ...Array.from(`${AMOUNT_MASK}$€£¥₩₹`, (sign) => [sign, MONEY] as const),
  [DATE_MASK, { stem: '@', sense: 'date' }],
]);

const SENSES = new WordLists(new URL('senses.txt', import.meta.url));
const ENTRIES = new Map(
  SENSES.names.flatMap((sense) =>
    SENSES.list(sense).flatMap((line) => line.split(' ').map((entry) => [entry, sense] as const)),
  ),
);
const INNER_STEMS = [...ENTRIES.keys()]
  .filter((entry) => entry.startsWith('*'))
  .toSorted((a, b) => b.length - a.length);
const known = new Map<string, Word>();

function senseOf(word: string): string | undefined {
  const inner = INNER_STEMS.find((entry) =>
    `${word} `.includes(entry.endsWith('*') ? entry.slice(1, -1) : `${entry.slice(1)} `),
  );
  const shortest = Math.max(SHORTEST_STEM, inner?.replaceAll('*', '').length ?? 0);
  let sense = ENTRIES.get(word);
  for (let length = word.length; !sense && length >= shortest; length--)
    sense = ENTRIES.get(`${word.slice(0, length)}*`);
  return sense ?? ENTRIES.get(inner ?? '');
}

function wordOf(written: string): Word {
  let word = known.get(written);
  if (!word) {
    if (known.size === MOST_REMEMBERED) known.clear();
    known.set(written, (word = SIGNS.get(written) ?? { stem: written.slice(0, STEM_LENGTH), sense: senseOf(written) }));
  }
  return word;
}

/** The words of folded text. In a script without spaces, any two characters are a word. */
export function wordsIn(folded: string): Word[] {
  const words: Word[] = [];
  for (const written of folded.match(WORD) ?? []) {
    const first = written.charCodeAt(0);
    if (first >= FIRST_UNSPACED)
      for (let at = 0; at < Math.max(1, written.length - 1); at++) words.push(wordOf(written.slice(at, at + 2)));
    else words.push(first >= ZERO && first <= NINE ? NUMBER : wordOf(written));
  }
  return words;
}

/** Each word that has one of the senses. */
export function spansOfSenses<Sense extends string>(
  folded: string,
  senses: readonly Sense[],
): (Span & { sense: Sense })[] {
  return [...folded.matchAll(SPELT)].flatMap(({ 0: written, index }) => {
    const { sense: own } = wordOf(written);
    const sense = senses.find((one) => one === own);
    return sense ? { start: index, end: index + written.length, sense } : [];
  });
}

export function stemsOf(words: readonly Word[]): string[] {
  return words.map(({ stem }) => stem);
}

export function sensesOf(words: readonly Word[]): string[] {
  return words.map(({ sense }) => sense).filter((sense) => sense !== undefined);
}

export function pairsOf(words: readonly Word[]): string[] {
  return words.slice(1).map(({ stem }, at) => `${words[at]?.stem} ${stem}`);
}

/** Each two senses that stand close, in whichever order. */
export function linksOf(words: readonly Word[]): string[] {
  const links: string[] = [];
  for (const [at, { sense }] of words.entries()) {
    if (!sense) continue;
    for (const { sense: other } of words.slice(at + 1, at + 1 + REACH))
      if (other && other !== sense) links.push(sense < other ? `${sense} ${other}` : `${other} ${sense}`);
  }
  return links;
}
