import type { Concept } from '../language/concepts.js';
import { fold } from '../language/fold.js';
import { languagesOf, ANY_LANGUAGE, VOCABULARIES, type Languages } from '../language/languages.js';
import { mentions } from '../language/patterns.js';
import type { Features } from './fitted/features.js';
import { Weights } from './fitted/weights.js';
import { passagesOf, singleWords } from './fitted/passages.js';
import type { Letter } from './mail.js';
import { mayBeAboutATerm } from './terms/with-terms.js';

const FIRST_LOOK_WEIGHTS = new Weights('first-look');
/** Odds of about one in twelve. */
export const WORTH_READING = -2.5;
/** A mail that opens with the stock phrase of an event is read at longer odds. */
const WORTH_READING_AN_EVENT = -5;
const EVENTS: Concept[] = ['paid', 'billed', 'upcoming', 'priceChange', 'trial', 'cancelled', 'failed'];

const OTHER_LANGUAGES = new RegExp(ANY_LANGUAGE.list('otherStems').join('|'));
const STORAGE_SIZE = /\d ?[gt][bo]\b/;
const STEMS = VOCABULARIES.flatMap(({ stems }) => stems);
const BILLING_WORD = new RegExp(
  [...new Set([...STEMS, ...STEMS.map(fold)]), OTHER_LANGUAGES.source, STORAGE_SIZE.source].join('|'),
);
const FIGURE = /\d[.,]\d\d\b|[$€£¥₩₹] ?\d|\d ?(?:[€₽円원元]|руб|kr\b|zl\b|usd|eur|gbp)/;

/** A lone space is left where it is, which saves a replacement for every word. */
const GAP = /(?! [!-~])(?:[\s\p{Cf}]|\u034f)+/gu;

const SUBJECT_LENGTH = 300;
const OPENING_LENGTH = 600;
const LOOK_LENGTH = 1800;
/** Links and the padding after a preheader can fill most of a text. */
const RAW_LENGTH = 6000;

function plainly(text: string): string {
  const words = text.replace(/https?:\S+/g, '').replace(GAP, ' ');
  return fold(words.slice(0, LOOK_LENGTH).normalize('NFC'));
}

type Says = (text: string, concept: Concept) => boolean;

/** In the languages of the opening, which are found only if a phrase is asked for. */
function saysIn(opening: string): Says {
  let languages: Languages | undefined;
  return (text, concept) => mentions(text, concept, (languages ??= languagesOf(opening)).all);
}

function isAboutUse(subject: string, opening: string, says: Says): boolean {
  const hasFigure = STORAGE_SIZE.test(opening)
    ? says(opening, 'usage')
    : opening.includes('%') && says(subject, 'usage');
  return hasFigure || (BILLING_WORD.test(opening) && says(opening, 'inactive'));
}

function isMarkedInvoice(item: unknown): boolean {
  return typeof item === 'object' && item !== null && '@type' in item && item['@type'] === 'Invoice';
}

export function hasBillingWord(text: string): boolean {
  return BILLING_WORD.test(text.toLowerCase());
}

/** It speaks of a subscription in a language that only a model reads. */
export function isForAModel({ subject, text }: Letter): boolean {
  return OTHER_LANGUAGES.test(`${subject.slice(0, SUBJECT_LENGTH)} ${text.slice(0, OPENING_LENGTH)}`.toLowerCase());
}

/** The subject and the top of the text, folded, and without links or padding. */
function topOf({ subject, text }: Letter): [subject: string, text: string] {
  return [plainly(subject.slice(0, SUBJECT_LENGTH)), plainly(text.slice(0, RAW_LENGTH))];
}

export function glanceAt(letter: Letter, top: [string, string] = topOf(letter)): Features {
  return singleWords(passagesOf(letter.from, ...top));
}

/** Cheap, and errs towards letting mail through: it weighs words, and leaves their meaning to a reader. */
export function mayBeAboutABill(letter: Letter): boolean {
  const { text, markup, hasAttachedText } = letter;
  if (markup.some(isMarkedInvoice) || (hasAttachedText && hasBillingWord(text)) || isForAModel(letter)) return true;
  const top = topOf(letter);
  const words = top.join('\n');
  if (!FIGURE.test(words) && !BILLING_WORD.test(words)) return false;
  const { bill = 0 } = FIRST_LOOK_WEIGHTS.sums(glanceAt(letter, top));
  if (bill >= WORTH_READING) return true;
  const opening = words.slice(0, OPENING_LENGTH);
  const says = saysIn(opening);
  const isAnEvent = bill >= WORTH_READING_AN_EVENT && EVENTS.some((event) => says(opening, event));
  return isAnEvent || isAboutUse(top[0], opening, says);
}

export function isWorthReading(letter: Letter): boolean {
  return mayBeAboutABill(letter) || mayBeAboutATerm(letter);
}
