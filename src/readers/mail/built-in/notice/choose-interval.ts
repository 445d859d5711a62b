import type { Interval } from '../../../../values/cadence.js';
import type { NoticeKind } from '../../../../values/notice.js';
import type { MailText } from '../page/page.js';
import { contains, cover, distance, overlaps, type Span } from '../page/span.js';
import type { Amount } from '../roles/amount-roles.js';
import { cadenceBetween, cadenceOfAmount, type Cadence } from '../roles/cadences.js';
import type { Read, Values } from '../roles/values.js';
import type { Concept } from '../vocabulary/vocabulary.js';

const SHORT_LINE = 90;
const AFTER_BILLED = /^[ :\t\n]{0,3}(?:automatically |on an? )?$/;

function beside(page: MailText, cadence: Span, reach: number, ...concepts: Concept[]): boolean {
  const sentence = page.sentence(cadence);
  return concepts.some((concept) =>
    page.cues(concept).some((cue) => overlaps(cue, sentence) && distance(cue, cadence) <= reach),
  );
}

/** Leaves out "switch to yearly and save", "one month's notice" and "your 30-day trial". */
function isAboutThisBill({ page, amounts }: Values, cadence: Cadence): boolean {
  const sentence = page.sentence(cadence);
  const price = amounts.find((amount) => distance(amount, cadence) <= 3);
  if (cadence.form === 'length') {
    const isOpening = beside(page, cadence, 0, 'openingPeriod') && page.says('laterPrice');
    if (isOpening || beside(page, cadence, 12, 'trial', 'noticePeriod', 'termEnd', 'dueOn')) return false;
    // "30-day renewal reminder".
    if (page.cues('upcoming').some(({ start }) => start === cadence.end + 1)) return false;
  }
  const offered = page.says('upsell', { start: sentence.start, end: cadence.start });
  if (offered && !page.says('planChanged') && !page.says('trial', sentence)) return false;
  if (price) return true;
  const isRefundPolicy = page.says('amountRefunded', sentence) && !page.says('refunded', sentence);
  return (
    !isRefundPolicy &&
    !page.says('promotion', sentence) &&
    !page.says('boilerplate', sentence) &&
    !beside(page, cadence, 0, 'noticePeriod')
  );
}

/** "Billed yearly" holds whatever unit the price is given in. */
export function isBilledAs(page: MailText, cadence: Cadence): boolean {
  return page
    .cues('billingCycle')
    .some(
      ({ end }) =>
        end <= cadence.start &&
        cadence.start - end < 20 &&
        AFTER_BILLED.test(page.foldedWords({ start: end, end: cadence.start })),
    );
}

/** "Your annual plan", "2-year subscription", "6-month premium". */
function namesThePlan(page: MailText, cadence: Cadence): boolean {
  if (cadence.form === 'rate') return false;
  const inPhrase = cadence.form === 'word' && page.statements('recurring').some((cue) => contains(cue, cadence));
  return (
    inPhrase ||
    beside(page, cadence, 1, 'subscription') ||
    (cadence.form === 'length' && page.cues('price').some(({ start }) => start === cadence.end + 1))
  );
}

/** Of the plans that a mail names, the one that it calls the reader's. */
export function ownPlanCadence(page: MailText, cadences: readonly Cadence[]): Cadence | undefined {
  return cadences.find(
    (cadence) => namesThePlan(page, cadence) && page.says('you', page.sentence(cadence)) && !page.isHedged(cadence),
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
function ofNamedMonth(page: MailText): Read<Interval> | null {
  const [month, ...others] = page
    .find('<monthName>')
    .filter((name) => page.inSubject(name) && !page.says('hedge', name));
  return month && others.length === 0 && (page.says('billed', page.subject) || page.says('standingBill', page.subject))
    ? { value: 'P1M', evidence: month }
    : null;
}

function asRead(cadence: Cadence | undefined): Read<Interval> | undefined {
  return cadence && { value: cadence.interval, evidence: cadence };
}

/** Goes from the surest evidence to the loosest. */
export function chooseInterval(values: Values, kind: NoticeKind, amount: Amount | null): Read<Interval> | null {
  const { page, amounts } = values;
  const cadences = values.cadences.filter((cadence) => isAboutThisBill(values, cadence));
  const unpitched = cadences.filter(
    (cadence) => !amounts.some((price) => price.incidental && distance(price, cadence) <= 3),
  );
  const stated = unpitched.filter((cadence) => !page.isHedged(cadence));
  const inLabels = stated.filter((cadence) => page.words(page.line(cadence)).length <= SHORT_LINE);
  const ofPrices = (keep: (price: Amount) => boolean): Cadence | undefined =>
    amounts
      .filter(keep)
      .map((price) => cadenceOfAmount(page, price, cadences))
      .find(Boolean);
  const nearTopic = (cadence: Cadence): boolean =>
    beside(page, cadence, cadence.form === 'length' ? 16 : 40, 'subscription', 'recurring', 'upcoming', 'standingBill');
  // "1 month $9.00", as a line of a bill.
  const isPricedLength = ({ end }: Cadence): boolean =>
    amounts.some(({ start, amountMinor }) => start === end + 1 && amountMinor === amount?.amountMinor);

  const billed = stated.find((cadence) => isBilledAs(page, cadence));
  const own = ofPrices((price) => price === amount);
  if (amount && own && !(billed && contains(page.line(amount), billed)))
    return { value: own.interval, evidence: cover(own, amount) };
  return (
    asRead(billed) ??
    asRead(ofPrices(({ amountMinor }) => amountMinor === amount?.amountMinor)) ??
    asRead(ownPlanCadence(page, stated) ?? stated.find((cadence) => namesThePlan(page, cadence))) ??
    (kind === 'trial_ending' ? undefined : ofPeriod(values)) ??
    asRead(ofPrices(({ incidental, role }) => !incidental && role !== 'aside' && role !== 'discount')) ??
    asRead(inLabels.find(({ form }) => form === 'word')) ??
    asRead(unpitched.find(nearTopic)) ??
    asRead(stated.find((cadence) => amount && cadence.form !== 'length' && contains(page.sentence(amount), cadence))) ??
    asRead(inLabels.find((cadence) => !page.inFooter(cadence) && !/[.!?]$/.test(page.words(page.line(cadence))))) ??
    asRead(stated.find(isPricedLength)) ??
    (kind === 'bill' || kind === 'receipt' ? ofNamedMonth(page) : null)
  );
}
