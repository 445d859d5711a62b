import { approximateDays, intervalOf, timesAYear, type Interval } from '../../values/cadence.js';
import { daysBetween } from '../../values/dates.js';
import type { NoticeEvidence } from '../evidence.js';
import { bestOf, groupBy } from '../lists.js';
import { cadenceOfDates } from '../notice-facts.js';

/** Fewer monthly instalments than this pay for a purchase, unless the mail says that they pay for a year. */
const INSTALMENTS_OF_A_YEAR = 6;
const YEARLY_DAYS = 360;

export function isYearly(interval: Interval | null): boolean {
  return interval !== null && approximateDays(interval) >= YEARLY_DAYS;
}

/** A price for a longer time, as one of the payments that it is paid in. The day on which it renews becomes the end of a term. */
export function paidAs(notice: NoticeEvidence, amountMinor: number, interval: Interval): NoticeEvidence {
  const { kind, nextDate, previousAmountMinor, amountMinor: whole, interval: stated } = notice;
  const share = amountMinor / (whole || amountMinor);
  const renews = kind === 'renewal_notice' && nextDate && isYearly(stated) && !notice.termEnd;
  return {
    ...notice,
    ...(renews && { termEnd: nextDate, termEnding: 'renews', renewsFor: stated ?? undefined }),
    amountMinor,
    interval,
    yearlyMinor: whole && stated && isYearly(stated) ? Math.round(whole * timesAYear(stated)) : undefined,
    previousAmountMinor: previousAmountMinor && Math.round(previousAmountMinor * share),
    taxMinor: notice.taxMinor && Math.round(notice.taxMinor * share),
    // Payments go on until then, so it is not the next of them.
    effectiveOn: notice.effectiveOn ?? notice.termStart ?? nextDate ?? undefined,
    nextDate: null,
    kind: kind === 'bill' ? 'renewal_notice' : kind,
  };
}

/** Use that is settled against level payments is neither a charge nor a price. */
export function settledAgainst(notice: NoticeEvidence, level: NoticeEvidence['payments']): NoticeEvidence {
  const { amountMinor = null, interval = null } = level ?? {};
  return {
    ...notice,
    kind: 'bill',
    amountMinor,
    interval,
    nextDate: null,
    metered: false,
    taxMinor: undefined,
    isLevel: true,
  };
}

function byInstalments(
  notice: NoticeEvidence,
  instalments: NonNullable<NoticeEvidence['instalments']>,
): NoticeEvidence {
  const dates = instalments.map(({ date }) => date);
  const [first = '', last = ''] = [dates[0], dates.at(-1)];
  const apart = Math.max(1, Math.round(daysBetween(first, last) / (dates.length - 1) / approximateDays('P1M')));
  const interval = cadenceOfDates(dates) ?? intervalOf(apart, 'M');
  const usual =
    bestOf(
      groupBy(instalments, (one) => one.amountMinor),
      ([, alike]) => alike.length,
    )?.[0] ?? 0;
  const coversAYear =
    daysBetween(first, last) < YEARLY_DAYS &&
    (isYearly(notice.interval) || dates.length * approximateDays(interval) >= INSTALMENTS_OF_A_YEAR * 30);
  const total = instalments.reduce((sum, one) => sum + one.amountMinor, 0);
  const whole = { ...notice, amountMinor: total, interval: coversAYear ? 'P1Y' : null };
  return { ...paidAs(whole, usual, interval), effectiveOn: first, metered: false };
}

/** A notice in terms of what leaves the account, which is how a bank shows its bill too. */
export function asPayments(notice: NoticeEvidence): NoticeEvidence {
  const { instalments = [], payments, kind, interval, termStart } = notice;
  if (instalments.length > 1) return byInstalments(notice, instalments);
  if (payments && payments.amountMinor !== notice.amountMinor) {
    const isUse = (kind === 'bill' || kind === 'receipt') && !isYearly(interval);
    return isUse ? settledAgainst(notice, payments) : paidAs(notice, payments.amountMinor, payments.interval);
  }
  // A contract's price holds from its start, and its first payment falls there.
  return kind === 'renewal_notice' && termStart && notice.termEnd ? { ...notice, nextDate: termStart } : notice;
}
