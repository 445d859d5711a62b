import type { Concept } from '../../language/concepts.js';
import type { MailText } from './mail-text.js';
import { contains, type Span } from '../../language/span.js';

const MAX_SENTENCES = 400;
const OPENING_LENGTH = 600;
const ROW_LENGTH = 45;
const PITCHES: Concept[] = ['promotion', 'upsell'];
/** Things that have happened to the reader's account, which no offer claims. */
const HAPPENED: Concept[] = ['paid', 'cancelled', 'failed', 'refunded', 'priceChange'];
const TOPICS: Concept[] = [...HAPPENED, 'billed', 'upcoming', 'started', 'planChanged', 'trial', 'ending', 'oneOff'];
const SUMS: Concept[] = ['total', 'subtotal', 'amountPaid', 'amountDue', 'tax'];
const DAYS: Concept[] = ['renewsOn', 'dueOn', 'paidOn', 'startsOn', 'trial', 'ending'];

function sentencesOf(mail: MailText): Span[] {
  let start = mail.subject.end + 1;
  return mail.folded
    .slice(start)
    .split('\n', MAX_SENTENCES)
    .map(({ length }) => ({ start, end: (start += length + 1) - 1 }));
}

function states(mail: MailText, concepts: Concept[], within: Span): boolean {
  return concepts.some((concept) => mail.facts(concept).some((cue) => contains(within, cue)));
}

function mentions(mail: MailText, concepts: Concept[], within: Span): boolean {
  return concepts.some((concept) => mail.says(concept, within));
}

/** Where line breaks are lost, a pitch that has a capital opens a sentence of its own. */
function fromPitch(mail: MailText, sentence: Span): Span {
  const first = Math.min(...PITCHES.flatMap((pitch) => mail.cues(pitch, sentence)).map(({ start }) => start));
  return { start: /\p{Lu}/u.test(mail.text.charAt(first)) ? first : sentence.start, end: sentence.end };
}

/** A pitch above the point, with nothing of the point in it. */
function isBanner(mail: MailText, sentence: Span): boolean {
  return (
    sentence.start === mail.subject.end + 1 &&
    mail.says('promotion', sentence) &&
    !mentions(mail, [...TOPICS, 'free'], sentence)
  );
}

/** A row of a bill, a day in the reader's own calendar, or a price that the mail has already given. */
function isOwnFact(mail: MailText, sentence: Span, advertStart: number): boolean {
  const amounts = mail.amounts.filter((amount) => contains(sentence, amount));
  const dated = mail.dates.some((date) => !date.relative && contains(sentence, date));
  const words = mail.words(sentence);
  const isRow = words.includes('\t') || (words.length < ROW_LENGTH && !/[.!?]$/.test(words));
  const repeated = amounts.some(({ amountMinor }) =>
    mail.amounts.some((earlier) => earlier.end < advertStart && earlier.amountMinor === amountMinor),
  );
  if (repeated || (dated && mentions(mail, DAYS, sentence))) return true;
  if (mentions(mail, PITCHES, sentence)) return false;
  if (isRow && (dated || mentions(mail, [...SUMS, 'invoiceNumber'], sentence))) return true;
  return states(mail, HAPPENED, sentence);
}

/**
 * The offers that follow a mail's point, each from its pitch up to the next fact about the reader's own account. Their
 * terms are worded like a bill: "after your trial, it renews at $9.99 a month". A mail that opens with its pitch has
 * none, since it is one.
 */
export function advertsIn(mail: MailText): Span[] {
  if (!PITCHES.some((pitch) => mail.says(pitch)) || mail.says('promotion', mail.subject)) return [];
  const adverts: Span[] = [];
  let advert: Span | null = null;
  let hasMadeItsPoint = false;
  const isAnnounced = states(mail, TOPICS, mail.subject);
  const hasHappened = HAPPENED.some((event) =>
    mail.facts(event).some((cue) => cue.start < OPENING_LENGTH && mail.says('you', mail.sentence(cue))),
  );
  // Where a trial ends or a plan was changed, the price of staying on may be worded as an offer.
  const offersItsOwn = ({ start }: Span): boolean =>
    states(mail, ['trial', 'planChanged'], { start: 0, end: start }) &&
    !mail.amounts.some(({ end, amountMinor }) => end < start && amountMinor > 0);
  for (const sentence of sentencesOf(mail)) {
    const pitches = mentions(mail, PITCHES, sentence);
    if (!hasMadeItsPoint) {
      if (pitches && !isAnnounced && !hasHappened) return [];
      if (pitches && isBanner(mail, sentence)) adverts.push(sentence);
      const hasValue = [...mail.amounts, ...mail.dates].some((value) => contains(sentence, value));
      hasMadeItsPoint =
        !pitches &&
        (states(mail, TOPICS, sentence) || (hasValue && (isAnnounced || mentions(mail, [...SUMS, ...DAYS], sentence))));
    } else if (!advert && !pitches) continue;
    else if (isOwnFact(mail, sentence, advert?.start ?? sentence.start)) advert = null;
    else if (advert) advert.end = sentence.end;
    else if (!offersItsOwn(sentence)) adverts.push((advert = fromPitch(mail, sentence)));
  }
  return adverts;
}
