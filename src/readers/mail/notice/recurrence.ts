import { daysBetween } from '../../../values/dates.js';
import type { NoticeKind } from '../../../values/notice.js';
import { fold } from '../../language/fold.js';
import { mentions } from '../../language/patterns.js';
import { contains, overlaps, type Span } from '../../language/span.js';
import { cadenceBetween, cadenceOfAmount } from '../roles/cadences.js';
import type { Values } from '../roles/values.js';
import type { Seller } from '../seller/vendor.js';
import type { MailText } from '../text/mail-text.js';
import { isBilledAs } from './choose-interval.js';

const OPENING_LENGTH = 1500;
const SHORTEST_MONTH = 27;
/** Whole dates are masked, so this finds only a month that is named by itself. */
const MONTH_OF_YEAR = '<monthName>,? 20[0-9][0-9]';
/** Shops write from orders@. A billing department has standing accounts. */
const BILLING_MAILBOX = /^[^@]{0,20}(?:billing|bills?\b|subscription|renewal|member|abo\b)/;

function isInOpening(mail: MailText, span: Span): boolean {
  return span.start < mail.subject.end + OPENING_LENGTH && !mail.inFooter(span);
}

function namesAPlan(mail: MailText): boolean {
  const seats = mail.cues('seats').filter((cue) => /[a-z]/.test(mail.foldedWords(cue)));
  return [...mail.facts('planName'), ...seats].some((cue) => isInOpening(mail, cue));
}

function hasStandingAccount({ mail, amounts }: Values): boolean {
  const isCharged = (account: Span): boolean => amounts.some((amount) => contains(mail.sentence(account), amount));
  return (
    BILLING_MAILBOX.test(mail.letter.from?.address ?? '') ||
    mail.statements('standingAccount').length > 0 ||
    [...mail.facts('yourAccount'), ...mail.facts('accountRef')].some(isCharged)
  );
}

/** The month that it is for, or a cadence in a sentence about the reader or the charge. */
function speaksOfAPeriod({ mail, amounts, cadences }: Values): boolean {
  const isOwn = (cadence: Span): boolean => {
    const sentence = mail.sentence(cadence);
    return mail.says('you', sentence) || amounts.some((amount) => !amount.incidental && contains(sentence, amount));
  };
  const named = cadences.filter((cadence) => cadence.form !== 'length' && !mail.isHedged(cadence) && isOwn(cadence));
  return [...mail.find(MONTH_OF_YEAR), ...named].some((period) => isInOpening(mail, period));
}

/** A single purchase is neither announced ahead nor paid up to a day. */
function looksAhead({ mail, dates }: Values, kind: NoticeKind): boolean {
  const paidUpTo = dates.some(
    ({ role, date }) => role === 'endsOn' && daysBetween(mail.date ?? date, date) >= SHORTEST_MONTH,
  );
  // A day of renewal is weighed by itself.
  const dated = dates.some(({ role }) => role === 'renewsOn');
  return paidUpTo || (kind === 'renewal_notice' && !dated);
}

/** How many of the things that a service's mail shows in passing this one has. None of them says that it recurs. */
function countCircumstances(values: Values, kind: NoticeKind): number {
  const signs = [
    namesAPlan(values.mail),
    hasStandingAccount(values),
    speaksOfAPeriod(values),
    looksAhead(values, kind),
  ];
  return signs.filter(Boolean).length;
}

const WEAK = 1;
/** One clear sign, or two weak ones, is enough where nothing speaks against. */
const CLEAR = 2;
const LABEL_LENGTH = 80;
/** These kinds seldom concern a single purchase. */
const KIND_WEIGHT: Partial<Record<NoticeKind, number>> = {
  payment_failed: CLEAR,
  trial_ending: WEAK,
  cancellation: WEAK,
  price_change: WEAK,
  bill: WEAK,
};

function distinct(mail: MailText, cues: readonly Span[]): number {
  return new Set(cues.map((cue) => mail.foldedWords(cue))).size;
}

/** More for several wordings and for the subject. What stands only far down is weak. */
function weigh(mail: MailText, cues: readonly Span[]): number {
  if (cues.every(({ start }) => start > mail.subject.end + OPENING_LENGTH))
    return Math.min(CLEAR, distinct(mail, cues));
  return CLEAR + Math.min(2, distinct(mail, cues) - 1) + (cues.some((cue) => mail.inSubject(cue)) ? 1 : 0);
}

function isLabel(mail: MailText, cue: Span): boolean {
  const { start, end } = mail.line(cue);
  return end - start < LABEL_LENGTH;
}

function isAddressed(mail: MailText, cue: Span): boolean {
  return isLabel(mail, cue) || mail.says('you', mail.sentence(cue));
}

/** A link to manage subscriptions stands under receipts for single purchases too. */
function isLink(mail: MailText, cue: Span): boolean {
  return mail.cues('manageLink').some((link) => overlaps(link, cue));
}

function isPitch(mail: MailText, cue: Span): boolean {
  return mail.isBeside(cue, 'promotion');
}

/** "Your order" speaks of a purchase, and "your subscription order" does not. */
function purchaseCues(mail: MailText): Span[] {
  return mail.facts('oneOff').filter((cue) => !mail.says('you', cue) || !mail.says('subscription', cue));
}

function byWording({ mail, amounts }: Values): number {
  const purchases = purchaseCues(mail);
  // "You will not be billed any more" says that they were, again and again.
  const stoppedCharges = mail.facts('cancelled').filter((cue) => mail.says('billingCycle', cue));
  const cues = [
    ...mail.statements('recurring'),
    ...mail.statements('standingBill'),
    ...mail.facts('trial'),
    ...stoppedCharges,
  ].filter((cue) => !isPitch(mail, cue) && !purchases.some((other) => overlaps(other, cue)));
  const totalsEnd = amounts.findLast(({ role }) => role === 'total')?.end ?? Infinity;
  const isAside = (cue: Span): boolean =>
    isLink(mail, cue) || mail.isTerms(cue) || mail.isHedged(cue) || (cue.start > totalsEnd && !isAddressed(mail, cue));
  return cues.every(isAside) ? Math.min(WEAK, cues.length) : weigh(mail, cues);
}

function byValues({ mail, amounts, dates, periods, cadences }: Values, kind: NoticeKind): number {
  const named = mail
    .facts('subscription')
    .some((cue) => cue.start < OPENING_LENGTH && isAddressed(mail, cue) && !isLink(mail, cue) && !isPitch(mail, cue));
  // "Weekly Planner" is a product.
  const real = cadences.filter(
    ({ form, end }) => named || form !== 'word' || !/^ \p{Lu}/u.test(mail.text.slice(end, end + 2)),
  );
  const total = amounts.findLast(({ role }) => role === 'total');
  const priced = amounts.some((amount) => {
    const underTotal = total !== undefined && amount.start > total.end && amount.role === null;
    return !amount.incidental && !underTotal && cadenceOfAmount(mail, amount, real) !== undefined;
  });
  const period = kind !== 'price_change' && periods.some(({ from, to }) => /[MY]/.test(cadenceBetween(from, to) ?? ''));
  const billed = real.some((cadence) => cadence.form === 'word' && isBilledAs(mail, cadence) && isLabel(mail, cadence));
  const weak = [
    named,
    real.some((cadence) => cadence.form === 'word' && isLabel(mail, cadence)),
    // A shop's price changes at once. Only a standing customer is given notice.
    dates.some(
      ({ role }) => role === 'renewsOn' || ((role === 'startsOn' || role === 'endsOn') && kind === 'price_change'),
    ),
  ];
  return CLEAR * [priced || billed, period].filter(Boolean).length + WEAK * weak.filter(Boolean).length;
}

function bySender(mail: MailText, seller: Seller): number {
  return seller.sellsSubscriptions || mentions(fold(seller.vendor), 'provider', mail.languages.all) ? CLEAR : 0;
}

function against(mail: MailText): number {
  const cues = purchaseCues(mail);
  const inBody = cues.filter((cue) => !mail.inFooter(cue));
  const outright = mail.facts('once').some((cue) => !mail.inFooter(cue)) ? WEAK : 0;
  // Goods that come on subscription are shipped like any others.
  if (outright === 0 && mail.says('recurring', mail.subject) && !cues.some((cue) => mail.inSubject(cue)))
    return Math.min(CLEAR, inBody.length);
  if (inBody.length === 0) return distinct(mail, cues) > 1 ? WEAK : 0;
  const several =
    distinct(
      mail,
      cues.filter(({ start }) => start < OPENING_LENGTH),
    ) > 1;
  return weigh(mail, cues) + (several ? WEAK : 0) + outright;
}

/** Weighs the signs of something that recurs against those of a purchase, a parcel or a ticket. */
export function recurs(values: Values, kind: NoticeKind, seller: Seller): boolean {
  const { mail } = values;
  const stated = byWording(values) + byValues(values, kind);
  const forGoods = kind === 'bill' && stated === 0 && mail.says('unitPrice') ? WEAK : 0;
  const doubt = against(mail) + forGoods;
  // Circumstance tips the scale only where nothing speaks against.
  const hinted = doubt === 0 && kind !== 'price_change' ? WEAK * countCircumstances(values, kind) : 0;
  return stated + hinted + bySender(mail, seller) + (KIND_WEIGHT[kind] ?? 0) - doubt >= CLEAR;
}
