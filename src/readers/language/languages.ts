import { fold } from './fold.js';
import { cs } from './vocabulary/basic/cs.js';
import { da } from './vocabulary/basic/da.js';
import { fi } from './vocabulary/basic/fi.js';
import { hu } from './vocabulary/basic/hu.js';
import { id } from './vocabulary/basic/id.js';
import { nb } from './vocabulary/basic/nb.js';
import { ro } from './vocabulary/basic/ro.js';
import { ru } from './vocabulary/basic/ru.js';
import { sk } from './vocabulary/basic/sk.js';
import { tr } from './vocabulary/basic/tr.js';
import { uk } from './vocabulary/basic/uk.js';
import { vi } from './vocabulary/basic/vi.js';
import { de } from './vocabulary/de.js';
import { en } from './vocabulary/en.js';
import { es } from './vocabulary/es.js';
import { fr } from './vocabulary/fr.js';
import { it } from './vocabulary/it.js';
import { ja } from './vocabulary/ja.js';
import { ko } from './vocabulary/ko.js';
import { nl } from './vocabulary/nl.js';
import { pl } from './vocabulary/pl.js';
import { pt } from './vocabulary/pt.js';
import { sv } from './vocabulary/sv.js';
import type { Vocabulary } from './concepts.js';
import { zh } from './vocabulary/zh.js';

/** Japanese comes before Chinese, whose characters it also uses. */
const FULL_VOCABULARIES = [en, de, fr, es, pt, it, nl, sv, pl, ja, ko, zh];
/** Enough for a plain receipt, reminder, cancellation or failed payment. */
const BASIC_VOCABULARIES = [cs, sk, da, nb, fi, hu, ro, tr, id, vi, ru, uk];
export const VOCABULARIES: readonly Vocabulary[] = [...FULL_VOCABULARIES, ...BASIC_VOCABULARIES];

const SAMPLE_LENGTH = 2000;
const HEADING_LENGTH = 200;
const FEWEST_CHARACTERS = 8;
const ENOUGH_WORDS = 3;

const SCRIPTS = VOCABULARIES.flatMap((vocabulary) =>
  vocabulary.script ? [{ vocabulary, pattern: new RegExp(vocabulary.script, 'g') }] : [],
);
const SPEAKERS = new Map<string, Vocabulary[]>();
for (const vocabulary of VOCABULARIES) {
  for (const word of fold(vocabulary.commonWords).split(/\s+/)) {
    SPEAKERS.set(word, [...(SPEAKERS.get(word) ?? []), vocabulary]);
  }
}

const STEMS = VOCABULARIES.map((vocabulary) => [vocabulary, stemsOf(vocabulary).map(fold)] as const);

export function stemsOf({ stems }: Vocabulary): string[] {
  return stems.split(',').map((stem) => stem.trim());
}

export interface Languages {
  /** Null where too few words tell. */
  main: Vocabulary | null;
  /** Always with English, which turns up in the mail of every country. */
  all: Vocabulary[];
}

type Votes = Map<Vocabulary, number>;

function vote(votes: Votes, vocabulary: Vocabulary, weight: number): void {
  if (weight > 0) votes.set(vocabulary, (votes.get(vocabulary) ?? 0) + weight);
}

function voteByWords(votes: Votes, text: string, weight: number): void {
  for (const word of text.match(/[a-z]+/g) ?? []) {
    const speakers = SPEAKERS.get(word);
    // The letters of "e-mail" and "T-shirt" are words in some languages.
    for (const author of speakers ?? [])
      vote(votes, author, (word.length > 2 ? weight : weight / 2) / (speakers?.length ?? 1));
  }
}

function voteByScript(votes: Votes, text: string): void {
  if (!/[\u0400-\u04ff\u3040-\ud7af]/.test(text)) return;
  for (const { vocabulary, pattern } of SCRIPTS) {
    const count = text.match(pattern)?.length ?? 0;
    const enough = vocabulary === zh ? count >= FEWEST_CHARACTERS && !votes.has(ja) : count >= 3;
    if (enough) vote(votes, vocabulary, 3 * count);
  }
}

export function languagesOf(folded: string): Languages {
  const votes: Votes = new Map();
  const heading = folded.slice(0, HEADING_LENGTH);
  voteByWords(votes, heading, 2);
  // A heading may have no common word, but it has a word for its bill.
  if (Math.max(0, ...votes.values()) < 2 * ENOUGH_WORDS) {
    for (const [vocabulary, stems] of STEMS)
      vote(votes, vocabulary, stems.filter((stem) => heading.includes(stem)).length);
  }
  const leader = [...votes].toSorted((a, b) => b[1] - a[1]).find(([vocabulary]) => vocabulary !== en);
  voteByWords(votes, folded.slice(HEADING_LENGTH, SAMPLE_LENGTH), 1);
  voteByScript(votes, folded.slice(0, SAMPLE_LENGTH));

  const ranked = [...votes].toSorted((a, b) => b[1] - a[1]);
  const [main, most] = ranked[0] ?? [null, 0];
  const close = ranked.filter(([, count]) => count >= most / 2).map(([vocabulary]) => vocabulary);
  // A short notice in one language may stand over a long footer in another.
  const opening = leader && leader[1] >= ENOUGH_WORDS ? [leader[0]] : [];
  return { main: most >= 1 ? main : null, all: [...new Set([...close.slice(0, 3), ...opening, en])] };
}

const numbered = new Map<string, Map<string, number>>();

/** The number of each spelling in a vocabulary's `months` or `numbers`. */
export function numberedWords(list: string): Map<string, number> {
  let words = numbered.get(list);
  if (!words) {
    const entries = fold(list).split(/\s+/).filter(Boolean);
    words = new Map(entries.flatMap((entry, index) => entry.split('|').map((word) => [word, index + 1] as const)));
    numbered.set(list, words);
  }
  return words;
}

/** "3", "three" or "drei". */
export function countIn(folded: string, vocabularies: readonly Vocabulary[]): number | null {
  const digits = /\d{1,4}/.exec(folded);
  if (digits) return Number(digits[0]);
  for (const word of folded.match(/[a-z]+|十?[一二三四五六七八九十两兩]|열?[한두세네]/g) ?? []) {
    for (const { numbers } of vocabularies) {
      const count = numberedWords(numbers).get(word);
      if (count) return count;
    }
  }
  return null;
}
