import { mightReachAPerson, safeLink } from '../../../../values/addresses.js';
import type { Letter } from '../../mail.js';
import { fold } from '../page/fold.js';
import type { MailText } from '../page/page.js';
import type { ReadDetails } from './price-details.js';
import { cover, overlaps } from '../page/span.js';
import type { Read } from '../roles/values.js';
import { mentions } from '../vocabulary/patterns.js';
import type { Concept } from '../vocabulary/vocabulary.js';

const REFERENCE =
  /^[ .:：#\t\n]{0,5}(?:is |lautet )?#?((?=[\w/.-]{0,24}\d)[A-Za-z\d][\w/.-]{2,30}[A-Za-z\d](?: \d{2,6}\b){0,4})(?![\w@*])/;
const ADDRESS = /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,5}/gi;
const MAX_ADDRESSES = 20;

function referenceAfter(page: MailText, concept: Concept): Read<string> | null {
  for (const cue of page.cues(concept)) {
    const match = REFERENCE.exec(page.text.slice(cue.end, cue.end + 70));
    const value = match?.[1];
    if (!match || !value) continue;
    const span = { start: cue.end + match[0].length - value.length, end: cue.end + match[0].length };
    const isValue = [...page.amounts, ...page.dates].some((other) => overlaps(other, span));
    // Under a row of headings, the first cell is another column's.
    const underOtherHeading = match[0].includes('\n') && page.words(page.line(cue)).includes('\t');
    if (!isValue && !underOtherHeading && !/^x{3}/i.test(value)) return { value, evidence: cover(cue, span) };
  }
  return null;
}

function contactAddress(page: MailText): Read<string> | null {
  if (!page.text.includes('@')) return null;
  const offered = [...page.text.matchAll(ADDRESS)].slice(0, MAX_ADDRESSES).flatMap(({ 0: address, index }) => {
    const evidence = { start: index, end: index + address.length };
    const before = { start: Math.max(page.line(evidence).start, index - 120), end: index };
    const value = address.toLowerCase();
    const isOffered =
      page.says('contact', before) &&
      !page.says('boilerplate', before) &&
      !/(?:sent to|account:?) $/.test(page.foldedWords(before));
    return isOffered && mightReachAPerson(value) ? [{ value, evidence, cancels: page.says('cancelLink', before) }] : [];
  });
  return offered.find(({ cancels }) => cancels) ?? offered[0] ?? null;
}

/** The link that cancels, or else the one that manages the subscription. Never one that leaves a mailing list. */
export function cancelLink(page: MailText): Letter['links'][number] | null {
  const { all } = page.languages;
  const links = page.letter.links
    .map((link) => ({ ...link, words: fold(link.text.slice(-80)) }))
    .filter(
      ({ url, words }) =>
        !/unsubscribe|opt-?out/i.test(url) && !/policy|e-?mail/.test(words) && !mentions(words, 'mailingList', all),
    );
  const first = (accept: (link: (typeof links)[number]) => boolean): Letter['links'][number] | undefined =>
    links.find((link) => accept(link) && safeLink(link.url));
  // In plain text, a link's words are the line before it, and its own are the last of them.
  const ownWords = (words: string): string => words.slice(words.lastIndexOf('://') + 1);
  const link =
    first(({ words }) => mentions(ownWords(words), 'cancelLink', all)) ??
    first(({ url }) => /\/[\w-]{0,20}cancel/i.test(url.slice(0, 300))) ??
    first(({ words }) => mentions(ownWords(words), 'manageLink', all));
  const url = link && safeLink(link.url)?.url;
  return link && url ? { text: link.text, url } : null;
}

export function readReferences(page: MailText): ReadDetails {
  return {
    invoiceNumber: referenceAfter(page, 'invoiceNumber'),
    accountRef: referenceAfter(page, 'accountRef'),
    contactAddress: contactAddress(page),
  };
}
