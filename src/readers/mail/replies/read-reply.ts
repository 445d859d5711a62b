import type { Money } from '../../../values/money.js';
import { offeredPrice, type PriceContext } from './offered-price.js';
import { REPLY_LANGUAGES, type Topic, type ReplyLanguage } from './reply-language.js';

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
  const find = (test: (language: ReplyLanguage, lower: string) => boolean): Sentence | undefined =>
    sentences.find(({ lower }) => REPLY_LANGUAGES.some((language) => test(language, lower)));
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
  const refusal = find((language, lower) => language.has('declined', lower));
  const pending = find((language, lower) => language.has('pending', lower));
  const unfinished = find((language, lower) => language.has('unfinished', lower));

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
  const receipt = pending ?? find((language, lower) => language.has('automatic', lower));
  const mention = find((language, lower) => language.has('cancelled', lower));
  if (receipt && (pending || !mention || mention === receipt)) return reply('acknowledged', receipt);
  return reply('unclear', mention ?? sentences.find((sentence) => sentence.text.length > 25) ?? sentences[0]);
}

/** The sentence that says money has been paid back, unless something in the reply is still open. */
export function findRefund(text: string): string | null {
  const sentences = sentencesOf(text.slice(0, LONGEST_REPLY));
  const says = (topic: Topic, { lower }: Sentence): boolean =>
    REPLY_LANGUAGES.some((language) => language.has(topic, lower));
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

function confirms(language: ReplyLanguage, lower: string): boolean {
  if (!language.has('cancelled', lower) || /[?¿]/.test(lower.replace(/https?:\S+/g, ''))) return false;
  return !language.has('doubt', language.without('harmless', lower));
}

function redirects(language: ReplyLanguage, lower: string): boolean {
  return language.has('elsewhere', lower) && language.has('doIt', lower) && !confirms(language, lower);
}

/** The part of a sentence that makes an offer, which is what follows any refusal in it. */
function offerIn(language: ReplyLanguage, { text, lower }: Sentence): string | null {
  if (!language.has('offer', lower)) return null;
  if (!language.has('declined', lower)) return text;
  const clauses = text.split(/[,;、] ?(?!\d)| (?=but )/);
  const refused = clauses.findLastIndex((clause) => language.has('declined', clause.toLowerCase()));
  const rest = refused < 0 ? '' : clauses.slice(refused + 1).join(', ');
  return language.has('offer', rest.toLowerCase()) ? rest : null;
}

/** The first offer with a price, or else the first offer. The price may follow in a sentence of its own. */
function findOffer(sentences: Sentence[], context: PriceContext): { sentence: Sentence; price: Money | null } | null {
  const offers = sentences.flatMap((sentence, index) =>
    REPLY_LANGUAGES.flatMap((language) => {
      const words = offerIn(language, sentence);
      return words === null ? [] : [{ sentence, words, language, next: sentences[index + 1] }];
    }),
  );
  for (const { sentence, words, language } of offers) {
    const price = offeredPrice(words, language, context);
    if (price) return { sentence, price };
  }
  const [first] = offers;
  if (!first) return null;
  const { sentence, words, language, next } = first;
  const isTeaser = next && !/\d/.test(words) && !language.has('declined', next.lower);
  const price = isTeaser ? offeredPrice(next.text, language, context) : null;
  return { sentence: next && price ? next : sentence, price };
}
