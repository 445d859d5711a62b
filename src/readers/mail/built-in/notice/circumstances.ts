import { daysBetween } from '../../../../values/dates.js';
import type { NoticeKind } from '../../../../values/notice.js';
import type { MailText } from '../page/page.js';
import { contains, type Span } from '../page/span.js';
import type { Values } from '../roles/values.js';

const OPENING_LENGTH = 1500;
const SHORTEST_MONTH = 27;
/** Whole dates are masked, so this finds only a month that is named by itself. */
const MONTH_OF_YEAR = '<monthName>,? 20[0-9][0-9]';
/** Shops write from orders@. A billing department has standing accounts. */
const BILLING_MAILBOX = /^[^@]{0,20}(?:billing|bills?\b|subscription|renewal|member|abo\b)/;

function isInOpening(page: MailText, span: Span): boolean {
  return span.start < page.subject.end + OPENING_LENGTH && !page.inFooter(span);
}

function namesAPlan(page: MailText): boolean {
  const seats = page.cues('seats').filter((cue) => /[a-z]/.test(page.foldedWords(cue)));
  return [...page.facts('planName'), ...seats].some((cue) => isInOpening(page, cue));
}

function hasStandingAccount({ page, amounts }: Values): boolean {
  const isCharged = (account: Span): boolean => amounts.some((amount) => contains(page.sentence(account), amount));
  return (
    BILLING_MAILBOX.test(page.letter.from?.address ?? '') ||
    page.statements('standingAccount').length > 0 ||
    [...page.facts('yourAccount'), ...page.facts('accountRef')].some(isCharged)
  );
}

/** The month that it is for, or a cadence in a sentence about the reader or the charge. */
function speaksOfAPeriod({ page, amounts, cadences }: Values): boolean {
  const isOwn = (cadence: Span): boolean => {
    const sentence = page.sentence(cadence);
    return page.says('you', sentence) || amounts.some((amount) => !amount.incidental && contains(sentence, amount));
  };
  const named = cadences.filter((cadence) => cadence.form !== 'length' && !page.isHedged(cadence) && isOwn(cadence));
  return [...page.find(MONTH_OF_YEAR), ...named].some((period) => isInOpening(page, period));
}

/** A single purchase is neither announced ahead nor paid up to a day. */
function looksAhead({ page, dates }: Values, kind: NoticeKind): boolean {
  const paidUpTo = dates.some(
    ({ role, date }) => role === 'endsOn' && daysBetween(page.date ?? date, date) >= SHORTEST_MONTH,
  );
  // A day of renewal is weighed by itself.
  const dated = dates.some(({ role }) => role === 'renewsOn');
  return paidUpTo || (kind === 'renewal_notice' && !dated);
}

/** How many of the things that a service's mail shows in passing this one has. None of them says that it recurs. */
export function countCircumstances(values: Values, kind: NoticeKind): number {
  const signs = [
    namesAPlan(values.page),
    hasStandingAccount(values),
    speaksOfAPeriod(values),
    looksAhead(values, kind),
  ];
  return signs.filter(Boolean).length;
}
