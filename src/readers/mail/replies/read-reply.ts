import type { Money } from '../../../values/money.js';
import { offeredPrice, type PriceContext } from './offered-price.js';
import { WORDINGS, type Topic, type Wording } from './wording.js';

export interface VendorReply {
  kind: 'confirmed' | 'use_website' | 'offer' | 'declined' | 'acknowledged' | 'unclear';
  /** The price offered, where the reply names exactly one. */
  offer: Money | null;
  /** The words that the reading rests on. */
  quote: string;
}

interface Sentence {
  text: string;
  lower: string;
}

const LONGEST_REPLY = 8000;
const LONGEST_QUOTE = 300;

// The full stop in "zum 31. März" ends no sentence.
const SENTENCE_END =
  /(?<=[!?]) |(?<=\.) (?!(?<=\d\. )(?:Jan|Feb|Mär|Apr|Mai|Ju[nl]i|Aug|Sep|Okt|Nov|Dez))|(?<=。)|(?<=[^ -~][!?])|\n/;

/**
 * Reads a vendor's answer, with quoted text already removed. Reporting a cancellation that has not happened is the
 * worst outcome, so a confirmation counts only when nothing else in the reply points another way.
 */
export function readReply(text: string, context: PriceContext): VendorReply {
  const sentences = sentencesOf(text.slice(0, LONGEST_REPLY));
  const find = (test: (wording: Wording, lower: string) => boolean): Sentence | undefined =>
    sentences.find(({ lower }) => WORDINGS.some((wording) => test(wording, lower)));
  const reply = (kind: VendorReply['kind'], sentence?: Sentence, offer: Money | null = null): VendorReply => ({
    kind,
    offer,
    quote: Array.from(sentence?.text ?? '')
      .slice(0, LONGEST_QUOTE)
      .join(''),
  });

  const confirmation = find(confirms);
  const offer = findOffer(sentences, context);
  const redirection = find(redirects);
  const refusal = find((wording, lower) => wording.has('declined', lower));
  const pending = find((wording, lower) => wording.has('pending', lower));
  const unfinished = find((wording, lower) => wording.has('unfinished', lower));

  if (confirmation) {
    const objection = unfinished ?? offer?.sentence ?? redirection ?? pending;
    // What was not read may take it all back.
    const isCertain = !objection && text.length <= LONGEST_REPLY;
    return isCertain ? reply('confirmed', confirmation) : reply('unclear', objection ?? confirmation);
  }
  if (offer && (offer.price || !(redirection ?? refusal ?? pending)))
    return reply('offer', offer.sentence, offer.price);
  if (redirection) return reply('use_website', redirection);
  if (refusal) return reply('declined', refusal);
  // A question to the owner must reach the owner, however the mail opens.
  const question = unfinished ?? sentences.find(({ lower }) => lower.endsWith('?'));
  if (unfinished || (question && !pending)) return reply('unclear', question);
  const receipt = pending ?? find((wording, lower) => wording.has('automatic', lower));
  const mention = find((wording, lower) => wording.has('cancelled', lower));
  if (receipt && (pending || !mention || mention === receipt)) return reply('acknowledged', receipt);
  return reply('unclear', mention ?? sentences.find((sentence) => sentence.text.length > 25) ?? sentences[0]);
}

/** The sentence that says money has been paid back, unless something in the reply is still open. */
export function findRefund(text: string): string | null {
  const sentences = sentencesOf(text.slice(0, LONGEST_REPLY));
  const says = (topic: Topic, { lower }: Sentence): boolean => WORDINGS.some((wording) => wording.has(topic, lower));
  if (sentences.some((sentence) => says('unfinished', sentence) || says('declined', sentence))) return null;
  return sentences.find((sentence) => says('refunded', sentence) && !sentence.lower.endsWith('?'))?.text ?? null;
}

/** Lines that a mail program wrapped are joined again, so that a condition stays with its sentence. */
function sentencesOf(text: string): Sentence[] {
  const paragraphs = text
    .normalize('NFKC')
    .replace(/[‘’`]/g, "'")
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, (gap: string, at: number, all: string) =>
      /\n[^\n]*\n/.test(gap) && /[.!?。]/.test(all.charAt(at - 1)) ? '\n' : ' ',
    );
  return paragraphs
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter(Boolean)
    .map((sentence) => ({ text: sentence, lower: sentence.toLowerCase() }));
}

function confirms(wording: Wording, lower: string): boolean {
  if (!wording.has('cancelled', lower) || /[?¿]/.test(lower.replace(/https?:\S+/g, ''))) return false;
  return !wording.has('doubt', wording.without('harmless', lower));
}

function redirects(wording: Wording, lower: string): boolean {
  return wording.has('elsewhere', lower) && wording.has('doIt', lower) && !confirms(wording, lower);
}

/** The part of a sentence that makes an offer, which is what follows any refusal in it. */
function offerIn(wording: Wording, { text, lower }: Sentence): string | null {
  if (!wording.has('offer', lower)) return null;
  if (!wording.has('declined', lower)) return text;
  const clauses = text.split(/[,;、] ?(?!\d)| (?=but )/);
  const refused = clauses.findLastIndex((clause) => wording.has('declined', clause.toLowerCase()));
  const rest = refused < 0 ? '' : clauses.slice(refused + 1).join(', ');
  return wording.has('offer', rest.toLowerCase()) ? rest : null;
}

/** The first offer with a price, or else the first offer. The price may follow in a sentence of its own. */
function findOffer(sentences: Sentence[], context: PriceContext): { sentence: Sentence; price: Money | null } | null {
  const offers = sentences.flatMap((sentence, index) =>
    WORDINGS.flatMap((wording) => {
      const words = offerIn(wording, sentence);
      return words === null ? [] : [{ sentence, words, wording, next: sentences[index + 1] }];
    }),
  );
  for (const { sentence, words, wording } of offers) {
    const price = offeredPrice(words, wording, context);
    if (price) return { sentence, price };
  }
  const [first] = offers;
  if (!first) return null;
  const { sentence, words, wording, next } = first;
  const isTeaser = next && !/\d/.test(words) && !wording.has('declined', next.lower);
  const price = isTeaser ? offeredPrice(next.text, wording, context) : null;
  return { sentence: next && price ? next : sentence, price };
}
