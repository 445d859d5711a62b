import { decimalsOf } from '../../../values/money.js';
import type { NoticeKind } from '../../../values/notice.js';
import type { Amount, AmountRole } from '../roles/amount-roles.js';
import { cadenceOfAmount } from '../roles/cadences.js';
import { contains } from '../../language/span.js';
import type { Values } from '../roles/values.js';
import { ownPlanCadence } from './choose-interval.js';

/** `rate` is any price with a cadence, and null an amount with no label. */
type Preference = AmountRole | 'rate' | null;

const PREFERENCES: Record<NoticeKind, Preference[]> = {
  receipt: [
    'amountPaid',
    'total',
    'amountDue',
    'price',
    'rate',
    'amountComing',
    null,
    'newPrice',
    'subtotal',
    'laterPrice',
  ],
  bill: ['amountDue', 'total', 'amountComing', 'amountPaid', 'price', 'rate', null, 'subtotal'],
  renewal_notice: [
    'amountComing',
    'amountDue',
    'total',
    'newPrice',
    'amountPaid',
    'price',
    'rate',
    'laterPrice',
    null,
    'oldPrice',
  ],
  price_change: ['newPrice', 'amountComing', 'laterPrice', 'rate', 'price', 'total', 'amountDue', null],
  trial_ending: [
    'amountComing',
    'laterPrice',
    'rate',
    'newPrice',
    'price',
    'amountPaid',
    'amountDue',
    'total',
    null,
    'oldPrice',
  ],
  cancellation: ['rate', 'price', 'amountDue', 'total', 'amountPaid'],
  payment_failed: ['amountDue', 'amountPaid', 'total', 'amountComing', 'price', 'rate', null],
  refund: ['amountRefunded', 'total', 'price', 'discount', 'amountPaid', null],
};
const NEVER_A_PRICE: (AmountRole | null)[] = ['aside', 'tax', 'discount', 'oldPrice', 'subtotal', 'amountRefunded'];
const TABLE_LENGTH = 250;
const LABEL_REACH = 60;
const COVER_TIMES = 50;

/** Of the totals in one table, the last has everything in it. A second table is another purchase, or a copy. */
function lastOfTable(totals: Amount[]): Amount | undefined {
  return totals.reduce<Amount | undefined>(
    (chosen, total) =>
      !chosen || (total.start - chosen.end < TABLE_LENGTH && total.currency === chosen.currency) ? total : chosen,
    undefined,
  );
}

/** The first, unless its label stands far off and another's does not. */
function bestLabelled(amounts: Amount[]): Amount | undefined {
  const within = (reach: number): Amount | undefined =>
    amounts.find(({ start, evidence }) => start - evidence.start < reach);
  return within(LABEL_REACH / 2) ?? within(LABEL_REACH) ?? amounts[0];
}

/** In "$4 a month, billed yearly at $48", it is $48 that leaves the account. */
function chargedInstead({ mail, amounts, cadences }: Values, rate: Amount): Amount | undefined {
  if (cadenceOfAmount(mail, rate, cadences)?.interval !== 'P1M') return undefined;
  const sentence = mail.sentence(rate);
  const yearly = amounts.find(
    (other) => contains(sentence, other) && Math.abs(other.amountMinor - 12 * rate.amountMinor) <= 12,
  );
  return yearly && mail.says('billingCycle', sentence) ? yearly : undefined;
}

/** "Renews at $96. With a one-time discount, you will be charged $72": the coming charge is the lower. */
function afterDiscount({ mail, amounts }: Values, kind: NoticeKind, listed: Amount): Amount | undefined {
  if (kind !== 'renewal_notice') return undefined;
  return amounts.find(
    (other) =>
      (other.role === 'amountComing' || other.role === 'total') &&
      other.amountMinor < listed.amountMinor &&
      other.start - listed.end < TABLE_LENGTH &&
      !mail.isHedged(other) &&
      mail.says('discount', { start: listed.end, end: other.start }),
  );
}

/** Where the mail has one figure, an unexpected label beside it is more likely misread than meant. */
function onlyAmount(amounts: Amount[], kind: NoticeKind): Amount | null {
  const [first] = amounts;
  if (!first || first.amountMinor === 0 || amounts.some(({ amountMinor }) => amountMinor !== first.amountMinor))
    return null;
  const ruledOut =
    first.role === 'oldPrice' ? kind === 'price_change' : ['aside', 'tax', 'discount'].includes(first.role ?? '');
  return ruledOut ? null : first;
}

/** "Your last payment of $18" is an earlier one on a bill, but here it is the one that failed. */
function namedAsFailed({ mail }: Values, amounts: Amount[]): Amount | null {
  const sentences = mail.facts('failed').map((cue) => mail.sentence(cue));
  const named = amounts.filter((amount) => sentences.some((sentence) => contains(sentence, amount)));
  return named.find((amount) => mail.says('charging', amount.evidence) && !mail.says('price', amount.evidence)) ?? null;
}

/** A mail that gives monthly and yearly prices alike means the one of "your annual plan". The old price comes first. */
function newPriceOfOwnPlan({ mail, cadences }: Values, amounts: Amount[]): Amount | undefined {
  const own = ownPlanCadence(mail, cadences);
  const intervalOf = (amount: Amount): string | undefined =>
    (
      cadenceOfAmount(mail, amount, cadences) ??
      cadences.findLast((cadence) => cadence.end < amount.start && contains(mail.sentence(amount), cadence))
    )?.interval;
  const announced = amounts.find(({ role }) => role === 'newPrice');
  if (!own || !announced || [undefined, own.interval].includes(intervalOf(announced))) return undefined;
  return amounts.findLast((amount) => intervalOf(amount) === own.interval && !NEVER_A_PRICE.includes(amount.role));
}

/** Where no word marks the new price, a sentence that announces a change and has two prices ends on it. */
function secondOfPair({ mail }: Values, amounts: Amount[]): Amount | undefined {
  if (amounts.some(({ role }) => role === 'newPrice' || role === 'amountComing')) return undefined;
  const pair = mail
    .facts('priceChange')
    .map((cue) => amounts.filter((amount) => contains(mail.sentence(cue), amount)))
    .find(({ length }) => length === 2);
  return pair?.[1] && !NEVER_A_PRICE.includes(pair[1].role) ? pair[1] : undefined;
}

/** Plans to choose from, at one cadence. None of them is yet the reader's price. */
function isPriceList({ mail, cadences }: Values, amounts: Amount[]): boolean {
  if (amounts.some(({ role }) => role !== null && role !== 'price')) return false;
  const monthly = amounts.filter((amount) => cadenceOfAmount(mail, amount, cadences)?.interval === 'P1M');
  return new Set(monthly.map(({ amountMinor }) => amountMinor)).size > 1;
}

/** Round thousands under a vague label, many times a price beside them, are a sum insured or a loan by any name. */
function isCover({ amounts }: Values, { role, amountMinor, currency }: Amount): boolean {
  if ((role !== 'price' && role !== null) || amountMinor % (1000 * 10 ** decimalsOf(currency)) !== 0) return false;
  return amounts.some(
    (other) => other.role === 'price' && other.amountMinor > 0 && other.amountMinor * COVER_TIMES <= amountMinor,
  );
}

/** The one amount that the notice is about. */
export function chooseAmount(values: Values, kind: NoticeKind): Amount | null {
  const { mail, cadences } = values;
  const mayBeZero = kind === 'receipt' || kind === 'bill';
  // The price after a trial is often worded as an offer.
  const followsTrial = (amount: Amount): boolean =>
    amount.role === 'laterPrice' ||
    (!mail.inFooter(amount) && (amount.role === 'price' || cadenceOfAmount(mail, amount, cadences) !== undefined));
  const usable = values.amounts.filter(
    (amount) => !isCover(values, amount) && (!amount.incidental || (kind === 'trial_ending' && followsTrial(amount))),
  );
  const matching = (preference: Preference): Amount[] =>
    usable.filter((amount) =>
      preference === 'rate'
        ? !NEVER_A_PRICE.includes(amount.role) && cadenceOfAmount(mail, amount, cadences) !== undefined
        : amount.role === preference,
    );
  if ((kind === 'trial_ending' || kind === 'cancellation') && isPriceList(values, usable)) return null;
  const own = kind === 'price_change' ? (newPriceOfOwnPlan(values, usable) ?? secondOfPair(values, usable)) : undefined;
  if (own) return own;
  for (const preference of PREFERENCES[kind]) {
    const settles = preference === 'total' || preference === PREFERENCES[kind][0];
    const candidates = matching(preference).filter(({ amountMinor }) => amountMinor > 0 || (mayBeZero && settles));
    const chosen =
      preference === 'total'
        ? lastOfTable(candidates)
        : (bestLabelled(candidates.filter(({ amountMinor }) => amountMinor > 0)) ?? candidates[0]);
    if (chosen) return chargedInstead(values, chosen) ?? afterDiscount(values, kind, chosen) ?? chosen;
  }
  if (kind === 'cancellation') return null;
  return onlyAmount(usable, kind) ?? (kind === 'payment_failed' ? namedAsFailed(values, usable) : null);
}
