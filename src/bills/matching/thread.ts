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
  /** The day of the renewal that it is about. Null for news, such as a change of price. */
  beat: CalendarDate | null;
}

/** One member's notices about one bill, in date order. */
export type Thread = Entry[];

// A thread is known by its recent past, which also keeps the work per notice constant.
const REMEMBERED = 30;

function beatOf(notice: NoticeEvidence): CalendarDate | null {
  if (notice.prorated) return null;
  if (notice.kind === 'renewal_notice') return notice.nextDate ?? notice.date;
  return notice.kind === 'receipt' || notice.kind === 'bill' || isTrial(notice) ? chargeDateOf(notice) : null;
}

export function entryOf(notice: NoticeEvidence, key: string): Entry {
  return {
    notice,
    key,
    plan: wordsOf(foldText(notice.plan ?? '')).join(' ') || null,
    domain: notice.sender && !notice.intermediary ? registrableDomain(notice.sender) : null,
    fingerprint: fingerprintOf(notice),
    beat: beatOf(notice),
  };
}

/** A vendor writes as "Streamly" one month and as "Streamly Plus" the next, but from one domain. */
export function sameVendor(a: Entry, b: Entry): boolean {
  if (a.key === b.key) return true;
  if (a.domain === null || a.domain !== b.domain || !beginAlike(a.key, b.key)) return false;
  return (a.key.startsWith(b.key) || b.key.startsWith(a.key)) && !(vendorByKey(a.key) && vendorByKey(b.key));
}

/** Null where either names no plan, or one name is only a longer form of the other. */
export function samePlan(thread: Thread, plan: string | null): boolean | null {
  const plans = thread.flatMap((entry) => entry.plan ?? []);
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

function isOnSchedule(thread: Thread, { notice, beat }: Entry): boolean {
  const date = beat ?? notice.effectiveOn ?? notice.nextDate ?? notice.date;
  const last = thread.findLast((entry) => entry.beat !== null);
  if (!last?.beat) return false;
  const interval = intervalOf(thread) ?? notice.interval ?? cadenceOfDates([last.beat, date]);
  if (last.notice.nextDate && last.notice.kind !== notice.kind) {
    // An invoice is paid at any time up to its due date.
    const from = last.notice.kind === 'bill' ? last.notice.date : addDays(last.notice.nextDate, -slackOf(interval));
    if (date >= from && daysBetween(last.notice.nextDate, date) <= slackOf(interval)) return true;
  }
  const periods = interval && periodsAfter(last.beat, date, interval);
  if (typeof periods === 'number') return periods > 0 || last.notice.kind !== notice.kind;
  return last.notice.nextDate !== null && last.notice.kind === 'receipt' && daysApart(last.notice.nextDate, date) <= 5;
}

function knowsAmount(
  thread: Thread,
  { amountMinor, previousAmountMinor, regularAmountMinor }: NoticeEvidence,
): boolean {
  const amounts = new Set([amountMinor, previousAmountMinor, regularAmountMinor].filter(Boolean));
  return thread.some(({ notice }) =>
    [
      notice.amountMinor,
      notice.regularAmountMinor,
      notice.laterPrice?.amountMinor,
      (notice.amountMinor ?? 0) - (notice.taxMinor ?? 0),
    ].some((amount) => amounts.has(amount)),
  );
}

/** Two receipts that each name their own next date, out of step with each other, are two subscriptions. */
function keepsOwnSchedule(thread: Thread, { notice }: Entry): boolean {
  const stated = thread.findLast((entry) => entry.notice.kind === notice.kind)?.notice;
  if (notice.kind !== 'receipt' || !notice.nextDate || !stated?.nextDate || !stated.interval) return false;
  const isMidCycle = daysBetween(notice.date, stated.nextDate) > slackOf(stated.interval);
  return isMidCycle && periodsAfter(stated.nextDate, notice.nextDate, stated.interval) === null;
}

/** How well a notice carries a thread on, or null if it is about another bill. */
export function fitOf(whole: Thread, entry: Entry): number | null {
  const thread = whole.slice(-REMEMBERED);
  const { notice } = entry;
  if (thread.some(({ fingerprint }) => fingerprint === entry.fingerprint)) return 100;
  if (thread.some((other) => other.notice.mailId === notice.mailId && other.notice.kind === notice.kind)) return null;
  const reference = lastStated(thread, (other) => other.notice.accountRef);
  if (reference && notice.accountRef && reference !== notice.accountRef) return null;

  const plan = samePlan(thread, entry.plan);
  const isChange = notice.chosenByMember === true || notice.prorated === true;
  const signs: [boolean, number][] = [
    [Boolean(notice.invoiceNumber) && thread.some((other) => other.notice.invoiceNumber === notice.invoiceNumber), 12],
    [reference !== null && reference === notice.accountRef, 3],
    [plan === true, 4],
    [plan === false && !isChange, -3],
    [knowsAmount(thread, notice), 4],
    [isOnSchedule(thread, entry), 3],
    [!isChange && keepsOwnSchedule(thread, entry), -9],
  ];
  const score = signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0);
  return score >= (entry.beat === null || isChange ? 0 : 3) ? score : null;
}
