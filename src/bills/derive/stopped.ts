import { approximateDays } from '../../values/cadence.js';
import { addDays, daysBetween, type CalendarDate } from '../../values/dates.js';
import type { Price } from '../bill.js';
import type { Coverage } from '../evidence.js';
import { compareText, neighbours } from '../lists.js';
import { fieldsOf } from '../instructions.js';
import type { BillRecord } from './record.js';
import { dueOnOrAfter, type Schedule } from './schedule.js';

// Two statements that meet around a weekend leave no real gap.
const SEAM_DAYS = 4;
const PAUSE_PERIODS = 3.5;
const RECEIPTS_THAT_MAKE_A_HABIT = 3;

export function coveredStretches(coverage: readonly Coverage[], sourceId: string): Coverage[] {
  const stretches: Coverage[] = [];
  for (const range of coverage
    .filter((one) => one.sourceId === sourceId)
    .toSorted((a, b) => compareText(a.from, b.from))) {
    const last = stretches.at(-1);
    if (!last || daysBetween(last.to, range.from) > SEAM_DAYS) stretches.push({ ...range });
    else if (range.to > last.to) last.to = range.to;
  }
  return stretches;
}

/** Whoever comes back after a pause that the statements show has taken the price of the day, and met no rise. */
export function asChosenOnReturn(
  prices: Price[],
  { charges, notices }: BillRecord,
  coverage: readonly Coverage[],
): Price[] {
  if (notices.length > 0) return prices;
  return prices.map((price) => {
    const before = charges.findLast(({ charge }) => charge.date < price.from)?.charge;
    if (price.origin !== 'charged' || !price.interval || !before?.accountId) return price;
    // Instalments leave out two months, and come back with the new year's rise.
    const isLong = daysBetween(before.date, price.from) > PAUSE_PERIODS * Math.max(30, approximateDays(price.interval));
    const isShown = ({ from, to }: Coverage): boolean => from <= before.date && to >= price.from;
    return isLong && coveredStretches(coverage, before.accountId).some(isShown)
      ? { ...price, origin: 'chosen' }
      : price;
  });
}

/** How long past its due date a charge may still come. A bill that has skipped before, as council tax does, may again. */
function graceDays({ renewals }: BillRecord, period: number): number {
  const gaps = neighbours(renewals.slice(-24)).map(([a, b]) => daysBetween(a.charge.date, b.charge.date) - period);
  const skipped = Math.max(0, ...gaps.filter((days) => days < 2.5 * Math.max(period, 14) && period < 80));
  return Math.ceil(Math.max(Math.min(Math.max(period / 2, 18), 45), skipped + 7));
}

/** Whether a series has stopped without a word. Statements can show that. Silence in a mailbox only suggests it. */
export function hasStopped(
  record: BillRecord,
  schedule: Schedule,
  coverage: readonly Coverage[],
  today: CalendarDate,
): boolean {
  const { interval, renewals, notices, instructions, said } = record;
  if (!interval || !schedule.due || said.lead) return false;
  const period = approximateDays(interval);
  const vouched = instructions.filter(
    (instruction) =>
      instruction.kind === 'add' || instruction.kind === 'settled' || fieldsOf(instruction).status === 'active',
  );
  const heardOn =
    [...notices.filter(({ kind }) => kind !== 'refund'), ...vouched]
      .map(({ date }) => date)
      .toSorted()
      .at(-1) ?? '';

  const last = renewals.at(-1)?.charge;
  if (last?.accountId) {
    const grace = graceDays(record, period);
    return coveredStretches(coverage, last.accountId).some(({ from, to }) => {
      const due = dueOnOrAfter(schedule, heardOn > from ? heardOn : addDays(from, 3));
      return due !== null && addDays(due, grace) <= (to < today ? to : today);
    });
  }
  const told = notices.filter(({ kind }) => kind === 'receipt' || kind === 'bill');
  if (told.length < RECEIPTS_THAT_MAKE_A_HABIT || vouched.length > 0) return false;
  const silentSince = heardOn > schedule.due ? heardOn : schedule.due;
  return daysBetween(silentSince, today) > Math.max(90, Math.min(3 * period, period + 90));
}
