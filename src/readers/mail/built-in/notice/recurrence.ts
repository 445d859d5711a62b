import type { NoticeKind } from '../../../../values/notice.js';
import { fold } from '../page/fold.js';
import type { MailText } from '../page/page.js';
import { overlaps, type Span } from '../page/span.js';
import { cadenceBetween, cadenceOfAmount } from '../roles/cadences.js';
import type { Values } from '../roles/values.js';
import { isBilledAs } from './choose-interval.js';
import { countCircumstances } from './circumstances.js';
import type { Seller } from '../seller/vendor.js';
import { mentions } from '../vocabulary/patterns.js';

const WEAK = 1;
/** One clear sign, or two weak ones, is enough where nothing speaks against. */
const CLEAR = 2;
const OPENING_LENGTH = 1500;
const LABEL_LENGTH = 80;
/** These kinds seldom concern a single purchase. */
const KIND_WEIGHT: Partial<Record<NoticeKind, number>> = {
  payment_failed: CLEAR,
  trial_ending: WEAK,
  cancellation: WEAK,
  price_change: WEAK,
  bill: WEAK,
};

function distinct(page: MailText, cues: readonly Span[]): number {
  return new Set(cues.map((cue) => page.foldedWords(cue))).size;
}

/** More for several wordings and for the subject. What stands only far down is weak. */
function weigh(page: MailText, cues: readonly Span[]): number {
  if (cues.every(({ start }) => start > page.subject.end + OPENING_LENGTH))
    return Math.min(CLEAR, distinct(page, cues));
  return CLEAR + Math.min(2, distinct(page, cues) - 1) + (cues.some((cue) => page.inSubject(cue)) ? 1 : 0);
}

function isLabel(page: MailText, cue: Span): boolean {
  const { start, end } = page.line(cue);
  return end - start < LABEL_LENGTH;
}

function isAddressed(page: MailText, cue: Span): boolean {
  return isLabel(page, cue) || page.says('you', page.sentence(cue));
}

/** A link to manage subscriptions stands under receipts for single purchases too. */
function isLink(page: MailText, cue: Span): boolean {
  return page.cues('manageLink').some((link) => overlaps(link, cue));
}

function isPitch(page: MailText, cue: Span): boolean {
  return page.isBeside(cue, 'promotion');
}

/** "Your order" speaks of a purchase, and "your subscription order" does not. */
function purchaseCues(page: MailText): Span[] {
  return page.facts('oneOff').filter((cue) => !page.says('you', cue) || !page.says('subscription', cue));
}

function byWording({ page, amounts }: Values): number {
  const purchases = purchaseCues(page);
  // "You will not be billed any more" says that they were, again and again.
  const stoppedCharges = page.facts('cancelled').filter((cue) => page.says('billingCycle', cue));
  const cues = [
    ...page.statements('recurring'),
    ...page.statements('standingBill'),
    ...page.facts('trial'),
    ...stoppedCharges,
  ].filter((cue) => !isPitch(page, cue) && !purchases.some((other) => overlaps(other, cue)));
  const totalsEnd = amounts.findLast(({ role }) => role === 'total')?.end ?? Infinity;
  const isAside = (cue: Span): boolean =>
    isLink(page, cue) || page.isTerms(cue) || page.isHedged(cue) || (cue.start > totalsEnd && !isAddressed(page, cue));
  return cues.every(isAside) ? Math.min(WEAK, cues.length) : weigh(page, cues);
}

function byValues({ page, amounts, dates, periods, cadences }: Values, kind: NoticeKind): number {
  const named = page
    .facts('subscription')
    .some((cue) => cue.start < OPENING_LENGTH && isAddressed(page, cue) && !isLink(page, cue) && !isPitch(page, cue));
  // "Weekly Planner" is a product.
  const real = cadences.filter(
    ({ form, end }) => named || form !== 'word' || !/^ \p{Lu}/u.test(page.text.slice(end, end + 2)),
  );
  const total = amounts.findLast(({ role }) => role === 'total');
  const priced = amounts.some((amount) => {
    const underTotal = total !== undefined && amount.start > total.end && amount.role === null;
    return !amount.incidental && !underTotal && cadenceOfAmount(page, amount, real) !== undefined;
  });
  const period = kind !== 'price_change' && periods.some(({ from, to }) => /[MY]/.test(cadenceBetween(from, to) ?? ''));
  const billed = real.some((cadence) => cadence.form === 'word' && isBilledAs(page, cadence) && isLabel(page, cadence));
  const weak = [
    named,
    real.some((cadence) => cadence.form === 'word' && isLabel(page, cadence)),
    // A shop's price changes at once. Only a standing customer is given notice.
    dates.some(
      ({ role }) => role === 'renewsOn' || ((role === 'startsOn' || role === 'endsOn') && kind === 'price_change'),
    ),
  ];
  return CLEAR * [priced || billed, period].filter(Boolean).length + WEAK * weak.filter(Boolean).length;
}

function bySender(page: MailText, seller: Seller): number {
  return seller.sellsSubscriptions || mentions(fold(seller.vendor), 'provider', page.languages.all) ? CLEAR : 0;
}

function against(page: MailText): number {
  const cues = purchaseCues(page);
  const inBody = cues.filter((cue) => !page.inFooter(cue));
  const outright = page.facts('once').some((cue) => !page.inFooter(cue)) ? WEAK : 0;
  // Goods that come on subscription are shipped like any others.
  if (outright === 0 && page.says('recurring', page.subject) && !cues.some((cue) => page.inSubject(cue)))
    return Math.min(CLEAR, inBody.length);
  if (inBody.length === 0) return distinct(page, cues) > 1 ? WEAK : 0;
  const several =
    distinct(
      page,
      cues.filter(({ start }) => start < OPENING_LENGTH),
    ) > 1;
  return weigh(page, cues) + (several ? WEAK : 0) + outright;
}

/** Weighs the signs of something that recurs against those of a purchase, a parcel or a ticket. */
export function recurs(values: Values, kind: NoticeKind, seller: Seller): boolean {
  const { page } = values;
  const stated = byWording(values) + byValues(values, kind);
  const forGoods = kind === 'bill' && stated === 0 && page.says('unitPrice') ? WEAK : 0;
  const doubt = against(page) + forGoods;
  // Circumstance tips the scale only where nothing speaks against.
  const hinted = doubt === 0 && kind !== 'price_change' ? WEAK * countCircumstances(values, kind) : 0;
  return stated + hinted + bySender(page, seller) + (KIND_WEIGHT[kind] ?? 0) - doubt >= CLEAR;
}
