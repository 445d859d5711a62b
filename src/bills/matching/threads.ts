import { approximateDays } from '../../values/cadence.js';
import { daysBetween } from '../../values/dates.js';
import type { Line } from '../discovery/lines.js';
import { connect } from '../disjoint-sets.js';
import type { NoticeEvidence } from '../evidence.js';
import { bestOf, byDate, groupBy, lastStated } from '../lists.js';
import { isTrial } from '../notice-facts.js';
import { slackOf } from '../timing.js';
import type { History } from './history.js';
import { vetVendor } from './strangers.js';
import {
  beatsOf,
  dueOf,
  entryOf,
  fitOf,
  intervalOf,
  plansOf,
  recentOf,
  samePlan,
  sameVendor,
  type Entry,
  type Recent,
  type Thread,
} from './thread.js';

const SHORTEST_UNSTATED_PERIOD = 25;
const DAYS_TO_CONVERT = 35;
// A vendor's thousand unrelated receipts must not each be held against all the others.
const MOST_OPEN_THREADS = 60;

function planAgrees(a: Thread, b: Thread): boolean | null {
  return samePlan(
    plansOf(a),
    lastStated(b, ({ plan }) => plan),
  );
}

function referencesDiffer(a: Thread, b: Thread): boolean {
  const [one, other] = [a, b].map((thread) => lastStated(thread, ({ notice }) => notice.accountRef));
  return Boolean(one && other && one !== other);
}

/** How well `later` takes over from `earlier`, as after a change of plan. Null if they run side by side. */
function succession(earlier: Thread, later: Thread): number | null {
  const stop = beatsOf(earlier).at(-1);
  const beats = beatsOf(later);
  const [start] = beats;
  if (!stop || !start || daysBetween(stop, start) < 3) return null;
  const due = dueOf(earlier);
  const isOther = planAgrees(earlier, later) === false || referencesDiffer(earlier, later);
  if (!due) return !isOther && daysBetween(stop, start) >= SHORTEST_UNSTATED_PERIOD ? -1000 : null;
  const late = daysBetween(due, start);
  if (earlier.every(({ notice }) => isTrial(notice))) return late <= DAYS_TO_CONVERT || !isOther ? 0 : null;
  const interval = intervalOf(earlier);
  const slack = slackOf(interval);
  if (referencesDiffer(earlier, later)) return Math.abs(late) <= slack ? -Math.abs(late) : null;
  if (isOther && late > Math.min(DAYS_TO_CONVERT, approximateDays(interval ?? 'P1M'))) return null;
  // One that starts in mid-cycle is a second bill, until the first misses its renewal.
  return daysBetween(due, beats.at(-1) ?? start) >= (late < -slack ? slack : -slack) ? -Math.abs(late) : null;
}

/** A thread that says too little to be a bill beside another one: a lone top-up, or news under another plan name. */
function leansOn(main: Thread, slight: Thread): boolean {
  if (referencesDiffer(main, slight)) return false;
  const beats = beatsOf(slight);
  if (beats.length > 1 || slight.some(({ mail }) => main.some((other) => other.mail === mail))) return false;
  if (planAgrees(main, slight) !== false) {
    const isVague = ({ notice }: Entry): boolean => !notice.amountMinor || (!notice.interval && !notice.nextDate);
    return beats.length === 0 || (beats.length === 1 && slight.every(isVague));
  }
  const cancelledOn = slight.find(({ notice }) => notice.kind === 'cancellation')?.notice.date;
  return beats.length === 0 && !(cancelledOn && beatsOf(main).some((beat) => beat > cancelledOn));
}

function absorb(thread: Thread, other: Thread): void {
  thread.push(...other);
  thread.sort((a, b) => byDate(a.notice, b.notice));
}

/** One mail that names two plans is about two bills, though one is paid for and the other on trial. */
function isListedBeside(thread: Thread, { notice, plan }: Entry): boolean {
  const last = thread.at(-1);
  return last?.notice.mailId === notice.mailId && samePlan(plansOf([last]), plan) === false;
}

function follow(entries: readonly Entry[]): Thread[] {
  const all: Thread[] = [];
  let open: { thread: Thread; recent: Recent }[] = [];
  for (const entry of entries) {
    const thread =
      bestOf(open, (one) => (isListedBeside(one.thread, entry) ? null : fitOf(one.recent, entry)))?.thread ?? [];
    if (thread.length === 0) all.push(thread);
    thread.push(entry);
    const others = open.filter((other) => other.thread !== thread);
    open = [{ thread, recent: recentOf(thread) }, ...others].slice(0, MOST_OPEN_THREADS);
  }
  return all;
}

/** Payments that come often and seldom at one amount are for use. Neither their days nor their sums tell bills apart. */
function isPayAsYouGo(entries: readonly Entry[]): boolean {
  const payments = entries.filter(({ beat, notice }) => beat && notice.amountMinor);
  const months = new Set(payments.map(({ beat }) => beat?.slice(0, 7))).size;
  const amounts = new Set(payments.map(({ notice }) => notice.amountMinor)).size;
  return (
    payments.length >= 12 &&
    payments.length > 3 * months &&
    amounts > payments.length / 2 &&
    plansOf(payments).length <= 1
  );
}

function threadsAmong(entries: readonly Entry[]): Thread[] {
  const references = new Set(entries.flatMap(({ notice }) => notice.accountRef ?? []));
  if (references.size <= 1 && isPayAsYouGo(entries)) return [[...entries]];
  const successive: Thread[] = [];
  for (const thread of follow(entries)) {
    const earlier = bestOf(successive.slice(-MOST_OPEN_THREADS), (candidate) => succession(candidate, thread));
    if (earlier) absorb(earlier, thread);
    else successive.push(thread);
  }
  const threads: Thread[] = [];
  for (const thread of successive.toSorted((a, b) => beatsOf(b).length - beatsOf(a).length)) {
    const mains = threads.slice(0, MOST_OPEN_THREADS).filter((main) => leansOn(main, thread));
    // News that names a plan of its own is only taken for the vendor's one other bill.
    const main = mains.find((other) => mains.length === 1 || planAgrees(other, thread) !== false);
    if (main) absorb(main, thread);
    else threads.push(thread);
  }
  return threads;
}

function byVendor(entries: readonly Entry[]): Entry[][] {
  const links = [...groupBy(entries, ({ domain, key }) => domain ?? key).values()].flatMap((fromSender) => {
    const names = [...groupBy(fromSender, ({ key }) => key).values()].flatMap((named) => named.slice(0, 1));
    return names.map((name) => names.filter((other) => sameVendor(name, other)).map(({ key }) => key));
  });
  const vendorOf = new Map(connect(links).flatMap((keys) => keys.map((key) => [key, keys])));
  return [...groupBy(entries, ({ key }) => vendorOf.get(key)).values()];
}

/** Sorts notices, which are in date order, into one list for each bill of each member, and those of strangers. */
export function threadsOf(
  mails: readonly { notice: NoticeEvidence; key: string }[],
  lines: readonly Line[],
  history: History,
): { threads: NoticeEvidence[][]; strangers: NoticeEvidence[] } {
  const strangers: NoticeEvidence[][] = [];
  const keyOf = new Map(mails.map(({ notice, key }) => [notice.id, key]));
  const circlesAmong = (notices: NoticeEvidence[]): Entry[][] => {
    const vetted = vetVendor(notices, lines, history);
    strangers.push(vetted.strangers);
    return vetted.circles.map((circle) => circle.map((notice) => entryOf(notice, keyOf.get(notice.id) ?? '')));
  };
  const noticesOf = (entries: readonly { notice: NoticeEvidence }[]): NoticeEvidence[] =>
    entries.map(({ notice }) => notice);

  const mailboxes = groupBy(mails, ({ notice }) => `${notice.memberId} ${notice.isPrivate}`);
  const circles = [...mailboxes.values()].flatMap((mailbox) => {
    // Each name is vetted before names are linked, or a stranger could tie two vendors together.
    const named = [...groupBy(mailbox, ({ key }) => key).values()].map((one) => circlesAmong(noticesOf(one)));
    const dismissed = named.flatMap((own) => own.slice(0, -1));
    const live = named.flatMap((own) => own.at(-1) ?? []).toSorted((a, b) => byDate(a.notice, b.notice));
    const linked = byVendor(live).flatMap((vendor) =>
      vendor.every(({ key }) => key === vendor[0]?.key) ? [vendor] : circlesAmong(noticesOf(vendor)),
    );
    return [...dismissed, ...linked];
  });
  return { threads: circles.flatMap(threadsAmong).map(noticesOf), strangers: strangers.flat() };
}
