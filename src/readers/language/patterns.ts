import { fold } from './fold.js';
import { AMOUNT_MASK, DATE_MASK, MASK_FILL, type Span } from './span.js';
import { ANY_LANGUAGE, type Vocabulary } from './languages.js';
import type { Concept } from './concepts.js';

const TOKEN = /\[[^\]]{1,20}\]|\(\?<?[!=]|<[a-zA-Z]{1,20}>| ?~ ?|_ | [$@]|[ *#$@^¶(.+-]|[^[(<~_ *#$@^¶.+-]+/g;
const AMOUNT = `${AMOUNT_MASK}${MASK_FILL}{0,60}(?!${MASK_FILL})`;
const DATE = `${DATE_MASK}${MASK_FILL}{0,60}(?!${MASK_FILL})`;
const NEVER = '(?:(?!))';
/** README.md explains these. None is an unbounded repeat, so no phrase can make a pattern run away. */
const SYNTAX: Partial<Record<string, string>> = {
  '*': '[a-zа-џ]{0,14}',
  '#': '\\d{1,4}',
  $: AMOUNT,
  '@': DATE,
  ' $': `[ :\\t]{0,3}${AMOUNT}`,
  ' @': `[ :\\t]{0,3}${DATE}`,
  '^': '(?<![^\\n\\t])',
  '¶': '(?![^\\n\\t])',
  '(': '(?:',
  '.': '\\.',
  '+': '\\+',
  '-': '[- ]?',
  '_ ': '(?:[^\\s]{1,30} ){0,4}?',
};

function spellingsOf(words: ReadonlyMap<string, number>): string {
  return `(?:${[...words.keys()].join('|') || NEVER})`;
}

function translate(token: string, vocabulary: Vocabulary): string {
  if (token.includes('~')) return vocabulary.script ? '[^\\n]{0,40}?' : '\\b[^\\n]{0,80}?\\b';
  if (token === ' ') return vocabulary.script ? '(?: ?)' : ' ';
  if (token === '<number>') return spellingsOf(vocabulary.numbers);
  if (token === '<monthName>') return spellingsOf(vocabulary.months);
  if (token.startsWith('<')) return sourceOf(vocabulary, token.slice(1, -1));
  return SYNTAX[token] ?? fold(token);
}

function sourceOf(vocabulary: Vocabulary, name: string): string {
  const phrases = [...vocabulary.lists.optional(name), ...ANY_LANGUAGE.optional(name)];
  if (phrases.length === 0) return NEVER;
  const sources = phrases
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(TOKEN, (token) => translate(token, vocabulary)));
  return `(?:${sources.join('|')})`;
}

const compiled = new Map<Vocabulary, Map<string, RegExp>>();

/** Compiled on first use, so a household pays only for the languages that it gets mail in. */
export function patternOf(vocabulary: Vocabulary, concept: Concept): RegExp {
  return patternOfPhrase(vocabulary, `<${concept}>`);
}

/** For a phrase that is the same in every language once its concepts are filled in, such as `<per> # <month>`. */
export function patternOfPhrase(vocabulary: Vocabulary, phrase: string): RegExp {
  let patterns = compiled.get(vocabulary);
  if (!patterns) compiled.set(vocabulary, (patterns = new Map()));
  let pattern = patterns.get(phrase);
  if (!pattern) {
    const source = phrase.replace(TOKEN, (token) => translate(token, vocabulary));
    pattern = new RegExp(
      vocabulary.script ? `(?:${source})(?!(?<=[а-џ])[а-џ])` : `\\b(?:${source})(?!(?<=[a-z])[a-z])`,
      'g',
    );
    patterns.set(phrase, pattern);
  }
  return pattern;
}

/** More than this adds no evidence, and would only make later steps slow. */
const MAX_MATCHES = 100;

export function spansOf(pattern: RegExp, folded: string): Span[] {
  const spans: Span[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(folded); match && spans.length < MAX_MATCHES; match = pattern.exec(folded)) {
    if (match[0] === '') pattern.lastIndex += 1;
    else spans.push({ start: match.index, end: pattern.lastIndex });
  }
  return spans;
}

export function mentions(folded: string, concept: Concept, vocabularies: readonly Vocabulary[]): boolean {
  return vocabularies.some((vocabulary) => folded.search(patternOf(vocabulary, concept)) >= 0);
}
