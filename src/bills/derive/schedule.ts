import { addInterval, approximateDays, nextOnOrAfter, splitInterval, type Interval } from '../../values/cadence.js';
import { addDays, addMonths, daysBetween, partsOf, weekday, type CalendarDate } from '../../values/dates.js';
import type { NoticeEvidence } from '../evidence.js';
import { bestOf, lastStated } from '../lists.js';
import { isTrial } from '../notice-facts.js';
import { fieldsOf, saidOn } from '../instructions.js';
import { daysApart, slackOf } from '../timing.js';
import type { BillRecord } from './record.js';

/** When a bill falls due. */
export interface Schedule {
  /** The first due date that nothing shows as paid. It may be long past. */
  due: CalendarDate | null;
  interval: Interval | null;
  anchorDay: number | null;
}

const DATES_THAT_SET_THE_DAY = 6;
const MOST_DRIFT = 5;

function nearestWithDay(date: CalendarDate, day: number): CalendarDate {
  const apart = day - partsOf(date).day;
  return addMonths(date, Math.abs(apart) > 15 ? -Math.sign(apart) : 0, day);
}

/** How badly a day of the month explains a charge. Banks book late more often than early, and not at weekends. */
function misfit(date: CalendarDate, day: number): number {
  const due = nearestWithDay(date, day);
  const late = daysBetween(due, date);
  if (late === 0) return 0;
  if (weekday(due) >= 6 && weekday(date) === (late > 0 ? 1 : 5) && Math.abs(late) <= 2) return 0.2;
  return Math.min(MOST_DRIFT, late > 0 ? late : -1.5 * late);
}

function anchorDayOf(dates: readonly CalendarDate[], mustFit: CalendarDate | null): number {
  const recent = dates.slice(-DATES_THAT_SET_THE_DAY);
  const last = mustFit ?? recent.at(-1) ?? '';
  const days = new Set([last, ...recent.toReversed()].map((date) => partsOf(date).day));
  const best = bestOf(days, (day) => {
    if (daysApart(nearestWithDay(last, day), last) > (mustFit ? 0 : MOST_DRIFT)) return null;
    return -recent.reduce((sum, date, at) => sum + misfit(date, day) * 1.2 ** at, 0);
  });
  return best ?? partsOf(last).day;
}

function isInMonths(interval: Interval | null): boolean {
  return interval !== null && ['M', 'Y'].includes(splitInterval(interval).unit);
}

function statedDate(notice: NoticeEvidence): CalendarDate | null {
  if (isTrial(notice)) return notice.nextDate ?? notice.laterPrice?.from ?? null;
  return ['receipt', 'bill', 'renewal_notice'].includes(notice.kind) ? notice.nextDate : null;
}

/** A charge shortly before a due date pays it. An invoice may be paid from the day it arrives. */
function pays(charged: CalendarDate | undefined, due: CalendarDate, interval: Interval | null): boolean {
  const early = interval ? Math.min(approximateDays(interval) / 3, 31) : slackOf(null);
  return charged !== undefined && daysBetween(charged, due) <= early;
}

function fromCharges(dates: readonly CalendarDate[], interval: Interval | null): Schedule {
  const last = dates.at(-1);
  if (!last || !interval) return { due: null, interval, anchorDay: null };
  if (!isInMonths(interval)) {
    // A bank holiday moves one charge, not the weekday of all that follow.
    const recent = dates.slice(-DATES_THAT_SET_THE_DAY);
    const inStepWith = (day: CalendarDate): number => recent.filter((date) => weekday(date) === weekday(day)).length;
    const shifts = splitInterval(interval).unit === 'W' ? [0, -1, -2, 1] : [0];
    const usual =
      bestOf(
        shifts.map((shift) => addDays(last, shift)),
        inStepWith,
      ) ?? last;
    return { due: addInterval(usual, interval), interval, anchorDay: null };
  }
  const anchorDay = anchorDayOf(dates, null);
  return { due: addInterval(nearestWithDay(last, anchorDay), interval, 1, anchorDay), interval, anchorDay };
}

function fromStated(due: CalendarDate, earlier: readonly CalendarDate[], interval: Interval | null): Schedule {
  return { due, interval, anchorDay: isInMonths(interval) ? anchorDayOf(earlier, due) : null };
}

/** The first due date on or after a day. Without a cadence there is only the one. */
export function dueOnOrAfter({ due, interval, anchorDay }: Schedule, from: CalendarDate): CalendarDate | null {
  return due && interval ? nextOnOrAfter(due, interval, from, anchorDay ?? undefined) : due;
}

function past(schedule: Schedule, paidUpTo: CalendarDate): Schedule {
  const due = dueOnOrAfter(schedule, addDays(paidUpTo, 1));
  return { ...schedule, due: due && due > paidUpTo ? due : null };
}

function readSchedule({ notices, renewals, interval }: BillRecord): Schedule {
  const charged = renewals.map(({ charge }) => charge.date);
  const last = charged.at(-1);
  const stating = notices.findLast(statedDate);
  const stated = stating && statedDate(stating);
  if (stating && stated) {
    const schedule = fromStated(
      stated,
      [...charged, ...notices.flatMap((one) => statedDate(one) ?? [])].toSorted(),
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
  const change = lastStated(notices, (one) => (one.kind === 'price_change' ? (one.nextDate ?? one.effectiveOn) : null));
  if (change && !pays(last, change, interval)) return fromStated(change, [], interval);
  const billed = notices.filter(({ kind }) => kind === 'receipt' || kind === 'bill').map(({ date }) => date);
  return fromCharges(billed, interval);
}

export function scheduleOf(record: BillRecord): Schedule {
  const { said, instructions, interval, renewals, notices } = record;
  let schedule = readSchedule(record);
  const typedOn = saidOn(instructions, 'nextDate') ?? '';
  // A single date, once it has passed, gives way to the next one that the vendor states. So does any typed date to a
  // sooner one that the vendor states afterwards, or a renewal would pass unseen.
  const isSpent = (typed: CalendarDate): boolean =>
    notices.some((one) => {
      const stated = statedDate(one);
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
  const settled = instructions
    .flatMap((instruction) => (instruction.kind === 'settled' ? instruction.dueOn : []))
    .toSorted()
    .at(-1);
  return settled ? past(schedule, settled) : schedule;
}

/** A term that renews, rolls on. A monthly contract whose term has run out has none, unless its notice is longer. */
export function rolledTermEnd(
  termEnd: CalendarDate | null,
  { interval, noticePeriod }: { interval: Interval | null; noticePeriod: Interval | null },
  today: CalendarDate,
): CalendarDate | null {
  if (!termEnd || termEnd >= today) return termEnd;
  const days = interval ? approximateDays(interval) : null;
  if (interval && days !== null && days >= 180) return nextOnOrAfter(termEnd, days > 366 ? interval : 'P1Y', today);
  return noticePeriod && approximateDays(noticePeriod) > Math.max(31, days ?? 0)
    ? nextOnOrAfter(termEnd, 'P1Y', today)
    : null;
}

export function lastDayToCancel(renewsOn: CalendarDate | null, noticePeriod: Interval | null): CalendarDate | null {
  return renewsOn && addDays(noticePeriod ? addInterval(renewsOn, noticePeriod, -1) : renewsOn, -1);
}
