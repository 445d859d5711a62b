import { foldText, wordsOf } from './catalogue/spelling.js';
import { vendorKey } from './vendor-names.js';

interface Name {
  whole: string;
  words: string[];
}

// Nobody mistypes a name longer than this, and comparing two costs the product of their lengths.
const LONGEST_TYPO = 40;

function toName(text: string): Name {
  const folded = foldText(text);
  const words = wordsOf(folded);
  return { whole: words.join('') || folded.trim(), words };
}

/** For each start of `target`, the fewest slips (a letter wrong, missing, extra, or swapped with the next) that turn `typed` into it. */
function slipsToEachStart(typed: string, target: string): number[] {
  let before: number[] = [];
  let last = Array.from({ length: target.length + 1 }, (_, column) => column);
  for (let row = 1; row <= typed.length; row += 1) {
    const next = [row];
    for (let column = 1; column <= target.length; column += 1) {
      const swapped = row > 1 && typed[row - 1] === target[column - 2] && typed[row - 2] === target[column - 1];
      next[column] = Math.min(
        (last[column] ?? Infinity) + 1,
        (next[column - 1] ?? Infinity) + 1,
        (last[column - 1] ?? Infinity) + (typed[row - 1] === target[column - 1] ? 0 : 1),
        swapped ? (before[column - 2] ?? Infinity) + 1 : Infinity,
      );
    }
    [before, last] = [last, next];
  }
  return last;
}

export function slipsBetween(typed: string, word: string): number {
  return slipsToEachStart(typed, word).at(-1) ?? 0;
}

function slipsToStartOf(typed: string, name: string): number {
  return Math.min(...slipsToEachStart(typed, name.slice(0, typed.length + 2)));
}

function nearest<T>(typed: string, candidates: readonly (Name & { item: T })[]): T | null {
  if (typed.length < 3 || typed.length > LONGEST_TYPO) return null;
  const allowed = typed.length < 6 ? 1 : 2;
  const [best] = candidates
    .map(({ item, whole, words }) => ({
      item,
      slips: Math.min(...[whole, ...words].map((name) => slipsToStartOf(typed, name))),
      lengthGap: Math.abs(whole.length - typed.length),
    }))
    .filter(({ slips }) => slips <= allowed)
    .toSorted((a, b) => a.slips - b.slips || a.lengthGap - b.lengthGap);
  return best?.item ?? null;
}

/**
 * The best kind of match that finds anything: the name, its start, the starts of its words, a part of it, or another
 * name of the same vendor. Only when none does is there a suggestion, which is to show and never to act on.
 */
export function findByName<T>(
  typed: string,
  items: readonly T[],
  nameOf: (item: T) => string,
): { matches: T[]; suggestion: T | null } {
  const wanted = toName(typed);
  if (wanted.whole === '') return { matches: [], suggestion: null };
  const wantedKey = vendorKey(typed);
  const candidates = items.map((item) => ({ item, ...toName(nameOf(item)) }));
  const tests: ((candidate: Name & { item: T }) => boolean)[] = [
    ({ whole }) => whole === wanted.whole,
    ({ whole }) => whole.startsWith(wanted.whole),
    ({ words }) =>
      wanted.words.length > 0 && wanted.words.every((start) => words.some((word) => word.startsWith(start))),
    ({ whole }) => whole.includes(wanted.whole),
    ({ item }) => vendorKey(nameOf(item)) === wantedKey,
  ];
  for (const test of tests) {
    const matches = candidates.filter(test).map(({ item }) => item);
    if (matches.length > 0) return { matches, suggestion: null };
  }
  return { matches: [], suggestion: nearest(wanted.whole, candidates) };
}
