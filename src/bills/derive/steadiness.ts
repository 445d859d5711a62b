import { approximateDays } from '../../values/cadence.js';
import { daysBetween } from '../../values/dates.js';
import { isListedPlusTax, isListPrice, ratioOf } from '../amounts.js';
import { isSentByHand } from '../discretion/person.js';
import { meanOf, neighbours } from '../lists.js';
import { isPaidAtAStore } from '../matching/draft.js';
import { isLevy, isSentByPayer, namesAnInvoice } from '../payees/payee-kind.js';
import { roughlyIn } from '../rough-rates.js';
import { daysApart } from '../timing.js';
import type { BillRecord } from './record.js';
import { isTaken, type Sighting } from './sightings.js';

// Whether a bill has a price at all, and which of its amounts are that price.

const ADD_USE = new Set(['phone', 'hosting']);
/** A yearly rise is seldom this much. */
const LEAST_SPIKE = 1.2;
/** A payment that is so much higher holds something besides the usual. */
const LEAST_EXTRA = 1.5;
const RESTLESS = 3;
/** Less is rounding, or a levy. */
const LEAST_RISE = 1.02;
const LARGEST_FEE_RISE = 1.25;
const LARGEST_RISE = 4;
/** Nobody invoices less for a piece of work. */
const LEAST_WORK_CENTS = 5000;
const PAYMENTS_TO_SETTLE = 6;
const PAYMENTS_RECALLED = 24;
const DAYS_TO_BOUNCE = 10;
const LONGEST_MONTH = 45;

function unitOf({ amountMinor, taxMinor, seats }: Sighting): number {
  return Math.round((amountMinor - (taxMinor ?? 0)) / (seats ?? 1));
}

/** How often the amount moved, by more than rounding and for more than one payment. */
function movesIn(taken: Sighting[]): number {
  return neighbours(withoutBlips(taken)).filter(([a, b]) => ratioOf(a.amountMinor, b.amountMinor) > 1.001).length;
}

/** A statement does not say why a sum moved. No price list changes every time, or three times in eight. */
function holdsNoPrice(taken: Sighting[]): boolean {
  if (taken.length < 3 || taken.some((one) => one.source !== 'row' || one.currency !== taken[0]?.currency))
    return false;
  return movesIn(taken.slice(-8)) >= Math.min(RESTLESS, taken.length - 1);
}

/** Prices move in steps and mostly up. Use moves both ways, and nearly every time. */
export function isVariable(
  { notices, rows, interval }: BillRecord,
  sightings: Sighting[],
  category: string | null,
): boolean {
  if (notices.slice(-3).some(({ metered }) => metered)) return true;
  if (isLevy(rows)) return true;
  if (interval && approximateDays(interval) >= 180) return false;
  const taken = sightings.filter((one) => isTaken(one) && one.origin !== 'chosen').slice(-12);
  if (notices.length === 0 && holdsNoPrice(taken)) return true;
  const links = neighbours(taken).filter(([a, b]) => a.currency === b.currency);
  const changes = links.filter(([a, b]) => a.amountMinor !== b.amountMinor && unitOf(a) !== unitOf(b));
  if (changes.length === 0 || changes.length * 2 < links.length) return false;
  const everyTime = changes.length === links.length;
  if (category === 'utility' && everyTime) return true;
  const falls = changes.filter(([a, b]) => unitOf(b) < unitOf(a)).length;
  const leaps = changes.filter(([a, b]) => ratioOf(unitOf(a), unitOf(b)) > 1.1).length;
  const invoiced = taken.every(({ source }) => source === 'invoice');
  if (changes.length >= 3) return falls > 0 || invoiced || (everyTime && leaps >= 3);
  return (
    changes.length === 2 && everyTime && (invoiced || (falls > 0 && taken[0]?.amountMinor !== taken[2]?.amountMinor))
  );
}

/** One odd charge between two at the same price was never the price. */
function withoutBlips(sightings: Sighting[]): Sighting[] {
  const taken = sightings.filter(isTaken);
  const blips = new Set(
    taken.filter((one, at) => {
      const [before, after] = [taken[at - 1], taken[at + 1]];
      return before && before.amountMinor === after?.amountMinor && one.amountMinor !== before.amountMinor;
    }),
  );
  return sightings.filter((one) => !blips.has(one));
}

/** A bill that adds use to its price may be high once. It is the price only when it comes again. */
function spikeIn(sightings: readonly Sighting[], category: string | null): Sighting | undefined {
  const [first, second, last] = sightings.slice(-3);
  if (!first || !second || !last || ![first, second, last].every(isTaken) || last.seats !== null) return undefined;
  const isOften =
    approximateDays(last.interval ?? second.interval ?? 'P1M') < 180 && daysBetween(second.from, last.from) < 180;
  const isHigh = first.amountMinor === second.amountMinor && last.amountMinor > second.amountMinor * LEAST_SPIKE;
  if (!isOften || !isHigh || last.currency !== second.currency) return undefined;
  const addsUse = ADD_USE.has(category ?? '')
    ? !isListPrice(last.amountMinor) || category === 'phone'
    : last.source === 'invoice' && !isListPrice(last.amountMinor);
  return addsUse ? last : undefined;
}

/** The mean of the last year's amounts, in which the highest counts for no more than the next. */
export function usualOf(sightings: readonly Sighting[]): number | null {
  const taken = sightings.filter(isTaken);
  const last = taken.at(-1);
  const amounts = taken
    .filter(({ from, currency }) => last && currency === last.currency && daysBetween(from, last.from) < 355)
    .map(({ amountMinor }) => amountMinor)
    .toSorted((a, b) => b - a);
  const [highest = 0, next = highest] = amounts;
  return last ? meanOf([highest > next * LEAST_SPIKE ? next : highest, ...amounts.slice(1)]) : null;
}

/** Whether the bill often has extras, or has had this one: a year ago, or to the cent. */
function isGivenToExtras(taken: readonly Sighting[], latest: Sighting): boolean {
  const extras = taken.slice(0, -2).filter((one, at) => {
    const after = taken.slice(at + 1, at + 3).map(({ amountMinor }) => amountMinor);
    return taken
      .slice(Math.max(0, at - 2), at)
      .some(({ amountMinor }) => amountMinor * 1.1 < one.amountMinor && after.includes(amountMinor));
  });
  const isYearly = (one: Sighting): boolean =>
    Math.abs(daysBetween(one.from, latest.from) - 365) < 45 && ratioOf(one.amountMinor, latest.amountMinor) < 1.5;
  return extras.length >= 2 || extras.some((one) => isYearly(one) || one.amountMinor === latest.amountMinor);
}

/** Whether the sum had only just moved, often does, or has been higher this year. A discount's end is none of these. */
function hasWavered(past: Sighting[], { amountMinor }: Sighting): boolean {
  const amounts = past.slice(-12).map((one) => one.amountMinor);
  if (amounts.slice(-3).includes(amountMinor)) return false;
  return amounts.at(-1) !== amounts.at(-2) || movesIn(past) >= RESTLESS || Math.max(...amounts) > amountMinor;
}

function isAmongOthers({ evidenceId }: Sighting, { rows }: BillRecord): boolean {
  return rows.some((row) => row.isAmongOthers && row.id === evidenceId);
}

/** Whoever pays by hand adds a late fee, or another invoice, to the usual sum. */
function isSentByItsPayer({ rows }: BillRecord): boolean {
  return rows
    .slice(-1)
    .some(
      ({ description, isDirectDebit }) => !isDirectDebit && (isSentByPayer(description) || isSentByHand(description)),
    );
}

/** A vendor raises its list price for everybody. A supplier of no known trade also invoices work on top of its fee. */
function mayBeExtraWork(taken: readonly Sighting[], price: Sighting, latest: Sighting): boolean {
  const more = { amountMinor: latest.amountMinor - price.amountMinor, currency: latest.currency };
  if (taken.some(({ source }) => source !== 'row') || (roughlyIn(more, 'USD') ?? 0) < LEAST_WORK_CENTS) return false;
  return taken.length <= PAYMENTS_TO_SETTLE || latest.amountMinor > price.amountMinor * LARGEST_FEE_RISE;
}

/** A seat that is added in the middle of a month turns a list price into odd cents, and by more than any tax would. */
function mayBeProrated({ amountMinor: price }: Sighting, { amountMinor: paid }: Sighting): boolean {
  return isListPrice(price) && !isListPrice(paid) && !isListedPlusTax(price, paid);
}

/** A debit that has bounced is taken again with the next one. */
function hasBounced({ from, amountMinor }: Sighting, { rows }: BillRecord): boolean {
  return rows.some((row) => row.amountMinor === amountMinor && daysApart(from, row.date) <= DAYS_TO_BOUNCE);
}

/** Whether there is cause to wait for the last of these payments, which is above the price, to come again. */
function mustComeTwice(taken: Sighting[], price: Sighting, record: BillRecord, category: string | null): boolean {
  const { interval } = record;
  const [before, latest] = taken.slice(-2);
  if (!before || !latest) return false;
  if (isGivenToExtras(taken, latest)) return true;
  // A rarer bill would take too long to say it again.
  if (!interval || approximateDays(interval) > LONGEST_MONTH || taken.length < 3) return false;
  return (
    daysBetween(before.from, latest.from) > LONGEST_MONTH ||
    hasBounced(before, record) ||
    isAmongOthers(latest, record) ||
    hasWavered(taken.slice(0, -1), latest) ||
    (latest.amountMinor > price.amountMinor * LEAST_EXTRA && namesAnInvoice(record.rows.at(-1)?.description ?? '')) ||
    (latest.amountMinor > price.amountMinor * LARGEST_FEE_RISE && isPaidAtAStore(record.rows)) ||
    (category === 'software' && mayBeProrated(price, latest)) ||
    (category === null && (isSentByItsPayer(record) || mayBeExtraWork(taken, price, latest)))
  );
}

/** A new contract often begins with part of a month, or with a token sum that checks the card, or long after a fee. */
function withoutOpeningPayment(sightings: Sighting[], { rows: [row] }: BillRecord): Sighting[] {
  const [first, second, third] = sightings;
  if (first?.source !== 'row' || !row || !second || second.amountMinor !== third?.amountMinor) return sightings;
  const isApart = daysBetween(first.from, second.from) > 1.5 * daysBetween(second.from, third.from);
  const least = row.date >= row.sourceAddedOn || isApart ? 1 : LARGEST_RISE;
  return second.amountMinor > first.amountMinor * least ? sightings.slice(1) : sightings;
}

/**
 * Without the higher lines of a statement that had to come twice and did not. One that did is news from its second
 * time, or the wait would make it too old to tell.
 */
function provenAmong(sightings: Sighting[], record: BillRecord, category: string | null): Sighting[] {
  const taken = sightings.filter(isTaken);
  const stated = new Set(sightings.flatMap((one) => (isTaken(one) ? [] : one.amountMinor)));
  let [at, price] = [-1, taken[0]];
  return sightings.flatMap((one) => {
    if (!isTaken(one) || !price) return one;
    at += 1;
    const isHigher = one.source === 'row' && one.amountMinor > price.amountMinor * LEAST_RISE;
    const waits =
      isHigher &&
      !stated.has(one.amountMinor) &&
      mustComeTwice(taken.slice(Math.max(0, at - PAYMENTS_RECALLED), at + 1), price, record, category);
    const next = taken[at + 1];
    if (waits && (!next || ratioOf(next.amountMinor, one.amountMinor) > LEAST_RISE)) return [];
    price = one;
    return waits && next ? { ...one, seenOn: next.seenOn } : one;
  });
}

/** The sights of the price itself, and the latest payment where it stands far above them. */
export function steadyAmong(
  sightings: Sighting[],
  record: BillRecord,
  category: string | null,
): { steady: Sighting[]; high: Sighting | undefined } {
  const proven = provenAmong(withoutOpeningPayment(sightings, record), record, category);
  const steady = withoutBlips(proven);
  const latest = sightings.findLast(isTaken);
  const isFar =
    latest &&
    !proven.includes(latest) &&
    !isAmongOthers(latest, record) &&
    latest.amountMinor > (steady.at(-1)?.amountMinor ?? 0) * LEAST_EXTRA;
  const high = spikeIn(steady, category);
  return { steady: steady.filter((one) => one !== high), high: isFar ? latest : high };
}
