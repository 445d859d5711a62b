import type { FoundAmount } from '../amounts.js';
import { labelOf } from './labels.js';
import { markSums } from './sums.js';
import type { MailText } from '../page/page.js';
import { contains, cover, overlaps, type Span } from '../page/span.js';

const ROLES = [
  'aside',
  'subtotal',
  'oldPrice',
  'newPrice',
  'amountRefunded',
  'discount',
  'laterPrice',
  'amountComing',
  'amountDue',
  'amountPaid',
  'total',
] as const;

export type AmountRole = (typeof ROLES)[number] | 'price' | 'tax';

export interface Amount extends FoundAmount {
  role: AmountRole | null;
  evidence: Span;
  /** It stands in an advertisement or in small print. */
  incidental: boolean;
}

const SETTLED: (AmountRole | null)[] = ['total', 'amountPaid', 'amountDue'];
const MAY_BE_NEGATIVE: (AmountRole | null)[] = ['amountRefunded', 'amountDue', 'total'];
const LABEL_LENGTH = 40;
const SHORTEST_PROSE = 8;
const TOPICS = [
  'subscription',
  'recurring',
  'planName',
  'charging',
  'price',
  'paid',
  'billed',
  'failed',
  'monthly',
  'yearly',
] as const;

/** "Total incl. VAT" is a total, "Total before tax" a subtotal, and "Total tax" the tax. */
function withTax(page: MailText, amount: Span, role: AmountRole | null, lead: Span): AmountRole | null {
  const tax = page.cues('tax', lead).at(-1);
  if (!tax) {
    const after = page.cues('tax', { start: amount.end, end: Math.min(amount.end + 12, page.sentence(amount).end) })[0];
    const between = after && { start: amount.end, end: after.start };
    return between &&
      role === null &&
      /^ (?:[a-z]{2} )?$/.test(page.foldedWords(between)) &&
      page.says('including', lead)
      ? 'tax'
      : role;
  }
  if (lead.end - tax.end > LABEL_LENGTH) return role;
  const qualifier = { start: Math.max(lead.start, tax.start - 20), end: lead.end };
  const named = role !== null || page.says('price', lead);
  if (named && page.says('excluding', qualifier)) return role === 'total' ? 'subtotal' : role;
  const opensWithTax =
    !/[a-z]{4}/.test(
      page.foldedWords({ start: lead.start, end: page.cues('including', qualifier)[0]?.start ?? lead.start }),
    ) && !page.languages.main?.script;
  if (named && page.says('including', qualifier) && !opensWithTax) return role;
  // "... plus tax, and you will be charged $9" has moved on from the tax.
  const movedOn =
    role !== null &&
    ROLES.some((other) => page.cues(other).some(({ start }) => start > tax.end + 3 && start < lead.end));
  return movedOn ? role : 'tax';
}

/** "We spent $2,000,000 on our network": a whole sentence with no word for the reader, a bill or a cadence. */
function isSmallTalk(page: MailText, amount: Span): boolean {
  const sentence = page.sentence(amount);
  const words = page.words(sentence);
  if (!/[.!?]$/.test(words) || words.split(' ').length < SHORTEST_PROSE || page.isPersonal(amount)) return false;
  const isAlone = !page.amounts.some((other) => other.start !== amount.start && contains(sentence, other));
  const hasCadence = page.find('(<per>|/) ?(<month>|<year>|<week>)').some((cadence) => overlaps(cadence, sentence));
  return isAlone && !hasCadence && !TOPICS.some((topic) => page.says(topic, sentence));
}

/** It stands in an offer, in small print, or unexplained in the footer. */
function isIncidental(page: MailText, amount: Span, role: AmountRole | null): boolean {
  if (SETTLED.includes(role)) return false;
  const sentence = page.sentence(amount);
  const chosen = page.says('planChanged') && !page.says('cancelled');
  const offered =
    page.says('upsell', { start: sentence.start, end: amount.end }) && !chosen && !page.says('trial', sentence);
  if (offered && role !== 'oldPrice') return true;
  if (role === 'amountComing' || role === 'newPrice') return false;
  if (page.isBeside(amount, 'promotion') || page.isBeside(amount, 'boilerplate')) return true;
  if (role === null || role === 'oldPrice') return isSmallTalk(page, amount) || (role === null && page.isTerms(amount));
  return role === 'price' && page.isTerms(amount);
}

function withRole(page: MailText, found: FoundAmount): Amount {
  const label = labelOf<AmountRole>(page, found, page.amounts, ROLES, ['price']);
  const isDeduction = found.negative && !MAY_BE_NEGATIVE.includes(label.role);
  const role = isDeduction ? 'discount' : withTax(page, found, label.role, label.lead);
  const evidence = role === 'tax' ? cover(label.lead, found) : label.evidence;
  return { ...found, role, evidence, incidental: isIncidental(page, found, role) };
}

/** Every amount of the mail, with what it is. */
export function readAmounts(page: MailText): Amount[] {
  const amounts = page.amounts.map((found) => withRole(page, found));
  markSums(page, amounts);
  if (!page.bareAmounts) return amounts;
  return amounts.filter(({ role, evidence, start }) => role !== null && start - evidence.start < LABEL_LENGTH);
}
