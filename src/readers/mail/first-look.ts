import { fold } from '../language/fold.js';
import { languagesOf, ANY_LANGUAGE, VOCABULARIES, type Vocabulary } from '../language/languages.js';
import { mentions, patternOf, patternOfPhrase, spansOf } from '../language/patterns.js';
import type { Concept } from '../language/concepts.js';
import type { Letter } from './mail.js';
import { mayBeAboutATerm } from './terms/with-terms.js';

const OTHER_LANGUAGES = new RegExp(ANY_LANGUAGE.list('otherStems').join('|'));
const STORAGE_SIZE = /\d ?[gt][bo]\b/;
const STEMS = VOCABULARIES.flatMap(({ stems }) => stems);
const BILLING_WORD = new RegExp(
  [...new Set([...STEMS, ...STEMS.map(fold)]), OTHER_LANGUAGES.source, STORAGE_SIZE.source].join('|'),
);
const FIGURE = /\d[.,]\d\d\b|[$€£¥₩₹] ?\d|\d ?(?:[€円원元]|kr\b|zl\b|usd|eur|gbp)/;
const CADENCE = '(<per>|/) ?(<month>|<year>)|<monthly>|<yearly>';

const TOP_LENGTH = 500;
const SHORT_LENGTH = 900;
const OPENING_LENGTH = 1500;
const LANGUAGE_LENGTH = 1000;
const LOOK_LENGTH = 6000;
const SMALL_PRINT_LENGTH = 400;
const STANDING: Concept[] = ['recurring', 'standingBill'];
const TROUBLE: Concept[] = ['priceChange', 'failed', 'cancelled'];
const EVENTS: Concept[] = ['paid', 'billed', 'upcoming', 'ending', 'refunded', 'trial', ...TROUBLE];

/** Folded text, from the least to the most. */
interface Glance {
  subject: string;
  opening: string;
  whole: string;
  languages: Vocabulary[];
  bulk: boolean;
}

function says({ languages }: Glance, folded: string, ...concepts: Concept[]): boolean {
  return concepts.some((concept) => mentions(folded, concept, languages));
}

function isAboutUse(glance: Glance): boolean {
  const { subject, opening } = glance;
  if (says(glance, opening, 'inactive')) return true;
  return STORAGE_SIZE.test(opening)
    ? says(glance, opening, 'usage')
    : opening.includes('%') && says(glance, subject, 'usage');
}

function speaksOfRecurrence(glance: Glance): boolean {
  if (!says(glance, glance.whole, ...STANDING)) return false;
  const lines = glance.whole
    .split('\n')
    .filter((line) => line.length > SMALL_PRINT_LENGTH || !says(glance, line, 'boilerplate'));
  return says(glance, lines.join(' '), ...STANDING);
}

function count({ languages }: Glance, folded: string, concept: Concept): number {
  return languages.flatMap((language) => spansOf(patternOf(language, concept), folded)).length;
}

function hasCadence({ languages, opening }: Glance, length: number = OPENING_LENGTH): boolean {
  return languages.some((language) => opening.slice(0, length).search(patternOfPhrase(language, CADENCE)) >= 0);
}

function mayBeBilling(glance: Glance): boolean {
  const { subject, opening, whole, languages } = glance;
  if (says(glance, subject, ...STANDING, ...TROUBLE, 'trial') && !says(glance, subject, 'promotion')) return true;
  const recurring = speaksOfRecurrence(glance);
  if (recurring && says(glance, opening, 'deliveryPlan') && !says(glance, subject, 'promotion')) return true;
  // Some vendors call the first month of a plan an order.
  const isPurchase = (): boolean =>
    says(glance, opening, 'oneOff') &&
    !says(glance, opening.slice(0, TOP_LENGTH), 'planName') &&
    !(recurring && hasCadence(glance, TOP_LENGTH));
  if (says(glance, subject, ...EVENTS)) return recurring || !isPurchase();

  const top = opening.slice(0, TOP_LENGTH);
  // Most mail stops here, before the costlier searches.
  if (!recurring && !FIGURE.test(opening) && !says(glance, top, ...TROUBLE, 'trial')) return false;
  // One in the subject counts twice.
  const pitches = count(glance, `${subject}\n${whole}`, 'promotion');
  const [lead = ''] = languages
    .map((language) => top.split(patternOf(language, 'promotion'), 1)[0] ?? '')
    .toSorted((a, b) => a.length - b.length);
  if (recurring && says(glance, lead, ...STANDING, 'trial') && says(glance, lead, ...EVENTS)) return true;
  if (pitches >= 2)
    return recurring
      ? says(glance, opening, 'paid', 'upcoming', 'trialStart', ...TROUBLE)
      : says(glance, top, 'failed');
  if (recurring && says(glance, opening, ...EVENTS, 'started', 'planChanged')) return true;
  if (recurring && !glance.bulk && pitches === 0 && says(glance, top, ...STANDING) && !isPurchase()) return true;
  if (says(glance, top, 'free') && says(glance, opening, 'laterPrice') && pitches < 2 && hasCadence(glance))
    return true;
  if (recurring)
    return (FIGURE.test(opening) || (FIGURE.test(whole) && says(glance, whole, 'billed'))) && !isPurchase();

  // A price in a short mail, with no pitch and no parcel, is worth reading whatever its words.
  if (!FIGURE.test(opening) || (pitches === 0 && whole.length < SHORT_LENGTH)) return !isPurchase();
  return !isPurchase() && ((pitches === 0 && hasCadence(glance)) || says(glance, top, ...EVENTS, 'started'));
}

function isMarkedInvoice(item: unknown): boolean {
  return typeof item === 'object' && item !== null && '@type' in item && item['@type'] === 'Invoice';
}

export function hasBillingWord(text: string): boolean {
  return BILLING_WORD.test(text.toLowerCase());
}

/** Cheap, and errs towards letting mail through: it looks for words, and leaves their meaning to a reader. */
export function mayBeAboutABill({ subject, text, markup, bulk }: Letter): boolean {
  if (markup.some(isMarkedInvoice)) return true;
  // An attached invoice follows the body, so the end counts as well.
  const body = text.length > 2 * LOOK_LENGTH ? `${text.slice(0, LOOK_LENGTH)}\n${text.slice(-LOOK_LENGTH)}` : text;
  const heading = subject.slice(0, TOP_LENGTH);
  const lower = `${heading}\n${body.replace(/https?:\S+/g, '')}`.toLowerCase();
  if (!BILLING_WORD.test(lower) && !(lower.length < SHORT_LENGTH && FIGURE.test(lower))) return false;
  if (OTHER_LANGUAGES.test(lower.slice(0, OPENING_LENGTH))) return true;

  const whole = fold(lower).replace(/[ \t]{2,}|\t/g, ' ');
  const opening = whole.slice(0, OPENING_LENGTH).replace(/\s*\n\s*/g, ' ');
  const glance = {
    subject: fold(heading),
    opening,
    whole,
    languages: languagesOf(whole.slice(0, LANGUAGE_LENGTH)).all,
    bulk,
  };
  return mayBeBilling(glance) || isAboutUse(glance);
}

export function isWorthReading(letter: Letter): boolean {
  return mayBeAboutABill(letter) || mayBeAboutATerm(letter);
}
