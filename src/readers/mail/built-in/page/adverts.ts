import type { Concept } from '../vocabulary/vocabulary.js';
import type { MailText } from './page.js';
import { contains, type Span } from './span.js';

const MAX_SENTENCES = 400;
const OPENING_LENGTH = 600;
const ROW_LENGTH = 45;
const PITCHES: Concept[] = ['promotion', 'upsell'];
/** Things that have happened to the reader's account, which no offer claims. */
const HAPPENED: Concept[] = ['paid', 'cancelled', 'failed', 'refunded', 'priceChange'];
const MATTERS: Concept[] = [...HAPPENED, 'billed', 'upcoming', 'started', 'planChanged', 'trial', 'ending', 'oneOff'];
const SUMS: Concept[] = ['total', 'subtotal', 'amountPaid', 'amountDue', 'tax'];
const DAYS: Concept[] = ['renewsOn', 'dueOn', 'paidOn', 'startsOn', 'trial', 'ending'];

function sentencesOf(page: MailText): Span[] {
  let start = page.subject.end + 1;
  return page.folded
    .slice(start)
    .split('\n', MAX_SENTENCES)
    .map(({ length }) => ({ start, end: (start += length + 1) - 1 }));
}

function states(page: MailText, concepts: Concept[], within: Span): boolean {
  return concepts.some((concept) => page.facts(concept).some((cue) => contains(within, cue)));
}

function mentions(page: MailText, concepts: Concept[], within: Span): boolean {
  return concepts.some((concept) => page.says(concept, within));
}

/** Where line breaks are lost, a pitch that has a capital opens a sentence of its own. */
function fromPitch(page: MailText, sentence: Span): Span {
  const first = Math.min(...PITCHES.flatMap((pitch) => page.cues(pitch, sentence)).map(({ start }) => start));
  return { start: /\p{Lu}/u.test(page.text.charAt(first)) ? first : sentence.start, end: sentence.end };
}

/** A pitch above the matter, with nothing of the matter in it. */
function isBanner(page: MailText, sentence: Span): boolean {
  return (
    sentence.start === page.subject.end + 1 &&
    page.says('promotion', sentence) &&
    !mentions(page, [...MATTERS, 'free'], sentence)
  );
}

/** A row of a bill, a day in the reader's own calendar, or a price that the mail has already given. */
function isOwnFact(page: MailText, sentence: Span, advertStart: number): boolean {
  const amounts = page.amounts.filter((amount) => contains(sentence, amount));
  const dated = page.dates.some((date) => !date.relative && contains(sentence, date));
  const words = page.words(sentence);
  const isRow = words.includes('\t') || (words.length < ROW_LENGTH && !/[.!?]$/.test(words));
  const repeated = amounts.some(({ amountMinor }) =>
    page.amounts.some((earlier) => earlier.end < advertStart && earlier.amountMinor === amountMinor),
  );
  if (repeated || (dated && mentions(page, DAYS, sentence))) return true;
  if (mentions(page, PITCHES, sentence)) return false;
  if (isRow && (dated || mentions(page, [...SUMS, 'invoiceNumber'], sentence))) return true;
  return states(page, HAPPENED, sentence);
}

/**
 * The offers that follow a mail's matter, each from its pitch up to the next fact about the reader's own account. Their
 * terms are worded like a bill: "after your trial, it renews at $9.99 a month". A mail that opens with its pitch has
 * none, since it is one.
 */
export function advertsIn(page: MailText): Span[] {
  if (!PITCHES.some((pitch) => page.says(pitch)) || page.says('promotion', page.subject)) return [];
  const adverts: Span[] = [];
  let advert: Span | null = null;
  let saidItsMatter = false;
  const isAnnounced = states(page, MATTERS, page.subject);
  const hasHappened = HAPPENED.some((event) =>
    page.facts(event).some((cue) => cue.start < OPENING_LENGTH && page.says('you', page.sentence(cue))),
  );
  // Where a trial ends or a plan was changed, the price of staying on may be worded as an offer.
  const offersItsOwn = ({ start }: Span): boolean =>
    states(page, ['trial', 'planChanged'], { start: 0, end: start }) &&
    !page.amounts.some(({ end, amountMinor }) => end < start && amountMinor > 0);
  for (const sentence of sentencesOf(page)) {
    const pitches = mentions(page, PITCHES, sentence);
    if (!saidItsMatter) {
      if (pitches && !isAnnounced && !hasHappened) return [];
      if (pitches && isBanner(page, sentence)) adverts.push(sentence);
      const hasValue = [...page.amounts, ...page.dates].some((value) => contains(sentence, value));
      saidItsMatter =
        !pitches &&
        (states(page, MATTERS, sentence) ||
          (hasValue && (isAnnounced || mentions(page, [...SUMS, ...DAYS], sentence))));
    } else if (!advert && !pitches) continue;
    else if (isOwnFact(page, sentence, advert?.start ?? sentence.start)) advert = null;
    else if (advert) advert.end = sentence.end;
    else if (!offersItsOwn(sentence)) adverts.push((advert = fromPitch(page, sentence)));
  }
  return adverts;
}
