import type { Interval } from '../../../values/cadence.js';
import type { NoticeKind } from '../../../values/notice.js';
import type { MailText } from '../text/mail-text.js';
import { contains, cover, distance, overlaps, type Span } from '../../language/span.js';
import type { Amount } from '../roles/amount-roles.js';
import { cadenceBetween, cadenceOfAmount, type Cadence } from '../roles/cadences.js';
import type { Read, Values } from '../roles/values.js';
import type { Concept } from '../../language/concepts.js';

const SHORT_LINE = 90;
const AFTER_BILLED = /^[ :\t\n]{0,3}(?:automatically |on an? )?$/;

function beside(mail: MailText, cadence: Span, reach: number, ...concepts: Concept[]): boolean {
  const sentence = mail.sentence(cadence);
  return concepts.some((concept) =>
    mail.cues(concept).some((cue) => overlaps(cue, sentence) && distance(cue, cadence) <= reach),
  );
}

/** Leaves out "switch to yearly and save", "one month's notice" and "your 30-day trial". */
function isAboutThisBill({ mail, amounts }: Values, cadence: Cadence): boolean {
  const sentence = mail.sentence(cadence);
  const price = amounts.find((amount) => distance(amount, cadence) <= 3);
  if (cadence.form === 'length') {
    const isOpening =
      beside(mail, cadence, 0, 'openingPeriod') && mail.cues('laterPrice').some(({ start }) => start > cadence.start);
    if (isOpening || beside(mail, cadence, 12, 'trial', 'noticePeriod', 'termEnd', 'dueOn')) return false;
    // "30-day renewal reminder".
    if (mail.cues('upcoming').some(({ start }) => start === cadence.end + 1)) return false;
  }
  const offered = mail.says('upsell', { start: sentence.start, end: cadence.start });
  if (offered && !mail.says('planChanged') && !mail.says('trial', sentence)) return false;
  if (price) return true;
  const isRefundPolicy = mail.says('amountRefunded', sentence) && !mail.says('refunded', sentence);
  return (
    !isRefundPolicy &&
    !mail.says('promotion', sentence) &&
    !mail.says('boilerplate', sentence) &&
    !beside(mail, cadence, 0, 'noticePeriod')
  );
}

/** "Billed yearly" holds whatever unit the price is given in. */
export function isBilledAs(mail: MailText, cadence: Cadence): boolean {
  return mail
    .cues('billingCycle')
    .some(
      ({ end }) =>
        end <= cadence.start &&
        cadence.start - end < 20 &&
        AFTER_BILLED.test(mail.foldedWords({ start: end, end: cadence.start })),
    );
}

/** "Your annual plan", "2-year subscription", "6-month premium". */
function namesThePlan(mail: MailText, cadence: Cadence): boolean {
  if (cadence.form === 'rate') return false;
  const inPhrase = cadence.form === 'word' && mail.statements('recurring').some((cue) => contains(cue, cadence));
  return (
    inPhrase ||
    beside(mail, cadence, 1, 'subscription') ||
    (cadence.form === 'length' && mail.cues('price').some(({ start }) => start === cadence.end + 1))
  );
}

/** Of the plans that a mail names, the one that it calls the reader's. */
export function ownPlanCadence(mail: MailText, cadences: readonly Cadence[]): Cadence | undefined {
  return cadences.find(
    (cadence) => namesThePlan(mail, cadence) && mail.says('you', mail.sentence(cadence)) && !mail.isHedged(cadence),
  );
}

function ofPeriod({ periods }: Values): Read<Interval> | undefined {
  for (const period of periods) {
    const value = cadenceBetween(period.from, period.to);
    if (value) return { value, evidence: period };
  }
  return undefined;
}

/** "Your bill for March". Whole dates are masked, so a month that is still there stands by itself. */
function ofNamedMonth(mail: MailText): Read<Interval> | null {
  const [month, ...others] = mail
    .find('<monthName>')
    .filter((name) => mail.inSubject(name) && !mail.says('hedge', name));
  return month && others.length === 0 && (mail.says('billed', mail.subject) || mail.says('standingBill', mail.subject))
    ? { value: 'P1M', evidence: month }
    : null;
}

function asRead(cadence: Cadence | undefined): Read<Interval> | undefined {
  return cadence && { value: cadence.interval, evidence: cadence };
}

/** Goes from the surest evidence to the loosest. */
export function chooseInterval(values: Values, kind: NoticeKind, amount: Amount | null): Read<Interval> | null {
  const { mail, amounts } = values;
  const cadences = values.cadences.filter((cadence) => isAboutThisBill(values, cadence));
  const unpitched = cadences.filter(
    (cadence) => !amounts.some((price) => price.incidental && distance(price, cadence) <= 3),
  );
  const stated = unpitched.filter((cadence) => !mail.isHedged(cadence));
  const inLabels = stated.filter((cadence) => mail.words(mail.line(cadence)).length <= SHORT_LINE);
  const ofPrices = (keep: (price: Amount) => boolean): Cadence | undefined =>
    amounts
      .filter(keep)
      .map((price) => cadenceOfAmount(mail, price, cadences))
      .find(Boolean);
  const nearTopic = (cadence: Cadence): boolean =>
    beside(mail, cadence, cadence.form === 'length' ? 16 : 40, 'subscription', 'recurring', 'upcoming', 'standingBill');
  // "1 month $9.00", as a line of a bill.
  const isPricedLength = ({ end }: Cadence): boolean =>
    amounts.some(({ start, amountMinor }) => start === end + 1 && amountMinor === amount?.amountMinor);
  // "We renewed your domain for 2 years", "we will charge $99 for 12 months of Studio".
  const isRenewedFor = (cadence: Cadence): boolean =>
    mail.folded.endsWith(' for ', cadence.start) &&
    (beside(mail, cadence, 60, 'recurring') || (amount !== null && contains(mail.sentence(amount), cadence)));

  const billed = stated.find((cadence) => isBilledAs(mail, cadence));
  const own = ofPrices((price) => price === amount);
  if (amount && own && !(billed && contains(mail.line(amount), billed)))
    return { value: own.interval, evidence: cover(own, amount) };
  return (
    asRead(billed) ??
    asRead(ofPrices(({ amountMinor }) => amountMinor === amount?.amountMinor)) ??
    asRead(
      stated.find((cadence) => amount && contains(mail.sentence(amount), cadence) && namesThePlan(mail, cadence)),
    ) ??
    asRead(stated.find(({ start }) => amount && mail.foldedWords({ start: amount.end, end: start }) === ' for ')) ??
    asRead(ownPlanCadence(mail, stated) ?? stated.find((cadence) => namesThePlan(mail, cadence))) ??
    (kind === 'trial_ending' ? undefined : ofPeriod(values)) ??
    asRead(ofPrices(({ incidental, role }) => !incidental && role !== 'aside' && role !== 'discount')) ??
    asRead(inLabels.find(({ form }) => form === 'word')) ??
    asRead(unpitched.find(nearTopic)) ??
    asRead(stated.find((cadence) => amount && cadence.form !== 'length' && contains(mail.sentence(amount), cadence))) ??
    asRead(inLabels.find((cadence) => !mail.inFooter(cadence) && !/[.!?]$/.test(mail.words(mail.line(cadence))))) ??
    asRead(stated.find(isPricedLength) ?? stated.find(isRenewedFor)) ??
    // "Up by £3 a month."
    (kind === 'price_change' ? asRead(ofPrices(({ incidental }) => !incidental)) : undefined) ??
    (kind === 'bill' || kind === 'receipt' ? ofNamedMonth(mail) : null)
  );
}
