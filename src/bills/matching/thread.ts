import { registrableDomain } from '../../values/addresses.js';
import { addInterval, type Interval } from '../../values/cadence.js';
import { vendorByKey } from '../../values/catalogue/catalogue.js';
import { foldText, wordsOf } from '../../values/catalogue/spelling.js';
import { addDays, daysBetween, type CalendarDate } from '../../values/dates.js';
import type { NoticeEvidence } from '../evidence.js';
import { lastStated } from '../lists.js';
import { cadenceOfDates, chargeDateOf, fingerprintOf, isTrial } from '../notice-facts.js';
import { daysApart, periodsAfter, slackOf } from '../timing.js';
import { beginAlike } from '../vendor-groups.js';

/** A notice with what is compared again and again worked out once. */
export interface Entry {
  notice: NoticeEvidence;
  key: string;
  plan: string | null;
  /** The sender's domain, unless an intermediary sent it. */
  domain: string | null;
  fingerprint: string;
  /** Two notices of one kind in one mail are about two bills. */
  mail: string;
  /** The day of the renewal that it is about. Null for news, such as a change of price. */
  beat: CalendarDate | null;
}

/** One member's notices about one bill, in date order. */
export type Thread = Entry[];

// A thread is known by its recent past, which also keeps the work per notice constant.
const REMEMBERED = 30;
const SHORTEST_MONTH_DAYS = 22;

function beatOf(notice: NoticeEvidence): CalendarDate | null {
  if (notice.prorated || notice.cardExpiresOn || (notice.termEnding && !notice.nextDate)) return null;
  if (notice.kind === 'renewal_notice') return notice.nextDate ?? notice.effectiveOn ?? notice.date;
  return notice.kind === 'receipt' || notice.kind === 'bill' || isTrial(notice) ? chargeDateOf(notice) : null;
}

export function entryOf(notice: NoticeEvidence, key: string): Entry {
  return {
    notice,
    key,
    plan: wordsOf(foldText(notice.plan ?? '')).join(' ') || null,
    domain: notice.sender && !notice.intermediary ? registrableDomain(notice.sender) : null,
    fingerprint: fingerprintOf(notice),
    mail: `${notice.kind} ${notice.mailId}`,
    beat: beatOf(notice),
  };
}

/** A vendor writes as "Streamly" one month and as "Streamly Plus" the next, but from one domain. */
export function sameVendor(a: Entry, b: Entry): boolean {
  if (a.key === b.key) return true;
  if (a.domain === null || a.domain !== b.domain || !beginAlike(a.key, b.key)) return false;
  return (a.key.startsWith(b.key) || b.key.startsWith(a.key)) && !(vendorByKey(a.key) && vendorByKey(b.key));
}

export function plansOf(thread: Thread): string[] {
  return [...new Set(thread.flatMap(({ plan }) => plan ?? []))];
}

/** Null where either names no plan, or one name is only a longer form of the other. */
export function samePlan(plans: readonly string[], plan: string | null): boolean | null {
  if (plan === null || plans.length === 0) return null;
  if (plans.includes(plan)) return true;
  return plans.some((other) => ` ${other} `.includes(` ${plan} `) || ` ${plan} `.includes(` ${other} `)) ? null : false;
}

export function beatsOf(thread: Thread): CalendarDate[] {
  return thread.flatMap(({ beat }) => beat ?? []).toSorted();
}

export function intervalOf(thread: Thread): Interval | null {
  return (
    lastStated(thread, ({ notice }) => notice.interval) ??
    cadenceOfDates(beatsOf(thread.filter(({ notice }) => notice.kind === thread.at(-1)?.notice.kind)))
  );
}

/** The first renewal that the thread has not yet told of. */
export function dueOf(thread: Thread): CalendarDate | null {
  const last = thread.findLast(({ beat }) => beat !== null);
  if (!last?.beat) return null;
  const { notice, beat } = last;
  if (notice.nextDate && (notice.kind === 'receipt' || isTrial(notice))) return notice.nextDate;
  const interval = intervalOf(thread) ?? (notice.kind === 'renewal_notice' ? 'P1Y' : null);
  return interval && addInterval(beat, interval);
}

/** A thread's recent past, worked out once for each notice that it gains and not for each that is held against it. */
export interface Recent {
  fingerprints: Set<string>;
  mails: Set<string>;
  invoiceNumbers: Set<string | undefined>;
  amounts: Set<number | null | undefined>;
  plans: string[];
  reference: string | null;
  interval: Interval | null;
  lastBeat: Entry | undefined;
  lastReceipt: NoticeEvidence | undefined;
}

export function recentOf(whole: Thread): Recent {
  const thread = whole.slice(-REMEMBERED);
  const notices = thread.map(({ notice }) => notice);
  const amounts = notices.flatMap(({ amountMinor, regularAmountMinor, laterPrice, taxMinor }) => [
    amountMinor,
    regularAmountMinor,
    laterPrice?.amountMinor,
    (amountMinor ?? 0) - (taxMinor ?? 0),
  ]);
  return {
    fingerprints: new Set(thread.map(({ fingerprint }) => fingerprint)),
    mails: new Set(thread.map(({ mail }) => mail)),
    invoiceNumbers: new Set(notices.flatMap(({ invoiceNumber }) => invoiceNumber || [])),
    amounts: new Set(amounts.filter(Boolean)),
    plans: plansOf(thread),
    reference: lastStated(notices, ({ accountRef }) => accountRef),
    interval: intervalOf(thread),
    lastBeat: thread.findLast(({ beat }) => beat !== null),
    lastReceipt: notices.findLast(({ kind }) => kind === 'receipt'),
  };
}

function isOnSchedule({ lastBeat: last, interval: own }: Recent, { notice, beat }: Entry): boolean {
  const date = beat ?? notice.effectiveOn ?? notice.nextDate ?? notice.date;
  if (!last?.beat) return false;
  const interval = own ?? notice.interval ?? cadenceBetween(last.beat, date);
  if (last.notice.nextDate && last.notice.kind !== notice.kind) {
    // An invoice is paid at any time up to its due date.
    const from = last.notice.kind === 'bill' ? last.notice.date : addDays(last.notice.nextDate, -slackOf(interval));
    if (date >= from && daysBetween(last.notice.nextDate, date) <= slackOf(interval)) return true;
  }
  const periods = interval && periodsAfter(last.beat, date, interval);
  if (typeof periods === 'number') return periods > 0 || last.notice.kind !== notice.kind;
  return last.notice.nextDate !== null && last.notice.kind === 'receipt' && daysApart(last.notice.nextDate, date) <= 5;
}

/** Two dates alone can show no cadence shorter than a month. */
function cadenceBetween(a: CalendarDate, b: CalendarDate): Interval | null {
  return daysApart(a, b) < SHORTEST_MONTH_DAYS ? null : cadenceOfDates([a, b]);
}

/** Two receipts that each name their own next date, out of step with each other, are two subscriptions. */
function keepsOwnSchedule({ lastReceipt: stated }: Recent, { notice }: Entry): boolean {
  if (notice.kind !== 'receipt' || !notice.nextDate || !stated?.nextDate || !stated.interval) return false;
  const isMidCycle = daysBetween(notice.date, stated.nextDate) > slackOf(stated.interval);
  return isMidCycle && periodsAfter(stated.nextDate, notice.nextDate, stated.interval) === null;
}

/** How well a notice carries a thread on, or null if it is about another bill. */
export function fitOf(recent: Recent, entry: Entry): number | null {
  const { notice } = entry;
  const { reference, amounts } = recent;
  if (recent.fingerprints.has(entry.fingerprint)) return 100;
  if (recent.mails.has(entry.mail)) return null;
  if (reference && notice.accountRef && reference !== notice.accountRef) return null;
  const plan = samePlan(recent.plans, entry.plan);
  const isChange = notice.chosenByMember === true || notice.prorated === true;
  const knowsAmount =
    amounts.has(notice.amountMinor) ||
    amounts.has(notice.previousAmountMinor) ||
    amounts.has(notice.regularAmountMinor);
  const score =
    12 * Number(recent.invoiceNumbers.has(notice.invoiceNumber)) +
    3 * Number(reference !== null && reference === notice.accountRef) +
    4 * Number(plan === true) -
    3 * Number(plan === false && !isChange) +
    4 * Number(knowsAmount) +
    3 * Number(isOnSchedule(recent, entry)) -
    9 * Number(!isChange && keepsOwnSchedule(recent, entry));
  return score >= (entry.beat === null || isChange ? 0 : 3) ? score : null;
}
