import { dueFrom, type Rhythm } from '../../values/rhythm.js';
import { afterPayments, anchorDayOf, isInMonths, monthsSkipped, monthsWithout, payDaysOf } from './rhythm.js';
import { approximateDays, TWICE_A_MONTH, type Interval } from '../../values/cadence.js';
import { addDays, addMonths, daysBetween, type CalendarDate } from '../../values/dates.js';
import type { NoticeEvidence } from '../evidence.js';
import { lastStated } from '../lists.js';
import { isTrial } from '../notice-facts.js';
import { fieldsOf, saidOn } from '../instructions.js';
import { daysApart, slackOf } from '../timing.js';
import type { BillRecord } from './record.js';

/** When a bill falls due. */
export interface Schedule extends Rhythm {
  /** The first due date that nothing shows as paid. It may be long past. */
  due: CalendarDate | null;
  /** The instalments that the vendor has named. */
  listed: readonly CalendarDate[];
}

const PLAIN = { anchorDay: null, secondDay: null, monthsOff: [], listed: [] } as const;
const LONG_TERM_DAYS = 180;
/** An invoice is payable within this many days. A later date on it is a renewal's. */
const LONGEST_CREDIT_DAYS = 92;

/** An invoice's due date says when to pay for a long term, and nothing of when that renews. */
export function isOnlyPayableOn({ kind, date, nextDate }: NoticeEvidence, interval: Interval | null): boolean {
  const isLong = interval !== null && approximateDays(interval) >= LONG_TERM_DAYS;
  return kind === 'bill' && isLong && daysBetween(date, nextDate ?? date) <= LONGEST_CREDIT_DAYS;
}

function statedDate(notice: NoticeEvidence, interval: Interval | null): CalendarDate | null {
  if (isOnlyPayableOn(notice, interval)) return notice.periodStart ?? null;
  if (isTrial(notice)) return notice.nextDate ?? notice.laterPrice?.from ?? null;
  return ['receipt', 'bill', 'renewal_notice'].includes(notice.kind) ? notice.nextDate : null;
}

/** A charge shortly before a due date pays it. An invoice may be paid from the day it arrives. */
function pays(charged: CalendarDate | undefined, due: CalendarDate, interval: Interval | null): boolean {
  const early = interval ? Math.min(approximateDays(interval) / 3, 31) : slackOf(null);
  return charged !== undefined && daysBetween(charged, due) <= early;
}

function fromStated(due: CalendarDate, earlier: readonly CalendarDate[], interval: Interval | null): Schedule {
  return { ...PLAIN, due, interval, anchorDay: isInMonths(interval) ? anchorDayOf(earlier, due) : null };
}

function fromCharges(dates: readonly CalendarDate[], interval: Interval | null): Schedule {
  return { ...PLAIN, interval, due: null, ...(interval && afterPayments(dates, interval)) };
}

/** The first due date on or after a day. */
export function dueOnOrAfter(schedule: Schedule, from: CalendarDate): CalendarDate | null {
  const { due, listed } = schedule;
  return due && (listed.find((date) => date >= due && date >= from) ?? dueFrom(due, schedule, from));
}

/** A list of instalments that has not been paid to its end, or whose year has not run out. */
function fromList({ notices, renewals, interval }: BillRecord): Schedule | null {
  const listed = lastStated(notices, (one) => one.instalments)?.map(({ date }) => date) ?? [];
  const [first] = listed;
  const last = renewals.at(-1)?.charge.date;
  if (!first || listed.length < 2 || (last && last > addMonths(first, 11))) return null;
  const schedule = { ...fromStated(first, listed, interval), listed };
  return last && last >= addDays(first, -slackOf(interval))
    ? past(schedule, addDays(last, slackOf(interval)))
    : schedule;
}

function monthsOffOf({ said, notices, renewals, interval }: BillRecord): readonly number[] {
  if (said.monthsOff !== undefined) return said.monthsOff ?? [];
  if (interval !== 'P1M') return [];
  const listing = notices.findLast(({ instalments, yearlyMinor }) => instalments && yearlyMinor);
  if (!listing) return monthsSkipped(renewals.map(({ charge }) => charge.date));
  return monthsWithout(listing.instalments?.map(({ date }) => date) ?? []);
}

function past(schedule: Schedule, paidUpTo: CalendarDate): Schedule {
  const due = dueOnOrAfter(schedule, addDays(paidUpTo, 1));
  return { ...schedule, due: due && due > paidUpTo ? due : null };
}

/** The days on which it was paid for. A long term's invoice tells that better than a payment made weeks later. */
function renewalDates({ notices, renewals, interval }: BillRecord): CalendarDate[] {
  const invoices = notices.filter((notice) => isOnlyPayableOn(notice, interval));
  return renewals.map(({ charge: { date } }) => {
    const invoice = invoices.findLast((one) => one.date <= date && daysBetween(one.date, date) <= LONGEST_CREDIT_DAYS);
    return invoice?.periodStart ?? invoice?.date ?? date;
  });
}

function readSchedule(record: BillRecord): Schedule {
  const { notices, renewals, interval } = record;
  const charged = renewalDates(record);
  const last = charged.at(-1);
  const stating = notices.findLast((one) => statedDate(one, interval));
  const stated = stating && statedDate(stating, interval);
  if (stating && stated) {
    const schedule = fromStated(
      stated,
      [...charged, ...notices.flatMap((one) => statedDate(one, interval) ?? [])].toSorted(),
      interval,
    );
    const isPaid =
      last !== undefined &&
      (stating.kind === 'bill'
        ? last >= stating.date
        : renewals.at(-1)?.receipt !== stating && last >= stating.date && pays(last, stated, interval));
    if (!isPaid) return schedule;
    if (stating.kind === 'bill' && last <= stated) return past(schedule, stated);
    // The vendor's own date is truer than the bank's, for as long as charges keep to it.
    const kept = interval && dueOnOrAfter(schedule, addDays(last, -slackOf(interval)));
    if (kept && daysApart(kept, last) <= slackOf(interval)) return past(schedule, kept);
  }
  if (last && interval) return fromCharges(charged, interval);
  const change = lastStated(notices, (one) =>
    one.kind === 'price_change' || one.kind === 'renewal_notice' ? (one.nextDate ?? one.effectiveOn) : null,
  );
  if (change && !pays(last, change, interval)) return fromStated(change, [], interval);
  const billed = notices.filter(({ kind }) => kind === 'receipt' || kind === 'bill').map(({ date }) => date);
  return fromCharges(billed, interval);
}

export function scheduleOf(record: BillRecord): Schedule {
  const { said, instructions, interval, renewals, notices } = record;
  let schedule = fromList(record) ?? readSchedule(record);
  const typedOn = saidOn(instructions, 'nextDate') ?? '';
  // A single date, once it has passed, gives way to the next one that the vendor states. So does any typed date to a
  // sooner one that the vendor states afterwards, or a renewal would pass unseen.
  const isSpent = (typed: CalendarDate): boolean =>
    notices.some((one) => {
      const stated = statedDate(one, interval);
      return (
        stated !== null &&
        ((!interval && one.date > typed) || (one.date > typedOn && stated < typed && !pays(stated, typed, interval)))
      );
    });
  if (said.nextDate === null && !notices.some(({ date }) => date > typedOn)) schedule = { ...schedule, due: null };
  if (said.nextDate && !isSpent(said.nextDate)) {
    schedule = fromStated(said.nextDate, [], interval);
    const anchorDay = instructions.map(fieldsOf).findLast(({ nextDate }) => nextDate !== undefined)?.anchorDay;
    if (anchorDay && schedule.anchorDay) schedule.anchorDay = anchorDay;
    const last = renewals.at(-1)?.charge.date;
    if (last && last >= typedOn && pays(last, said.nextDate, interval)) {
      schedule = past(schedule, [said.nextDate, addDays(last, slackOf(interval))].toSorted()[1] ?? last);
    }
  }
  schedule = { ...schedule, monthsOff: monthsOffOf(record) };
  if (interval === TWICE_A_MONTH) {
    const [anchorDay, secondDay] = said.payDays ?? payDaysOf(renewalDates(record), schedule.due);
    schedule = { ...schedule, anchorDay, secondDay };
  }
  const settled = instructions
    .flatMap((instruction) => (instruction.kind === 'settled' ? instruction.dueOn : []))
    .toSorted()
    .at(-1);
  return settled ? past(schedule, settled) : schedule;
}
