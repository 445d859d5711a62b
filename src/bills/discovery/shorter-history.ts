import { ratioOf } from '../amounts.js';
import { isStore, sellsByThePiece, type PayeeKind } from '../payees/payee-kind.js';
import { gapsOf } from './chains.js';
import type { Payment } from './lines.js';
import { isVouchedFor, mayBill } from './proof.js';
import { isPunctual, missedPeriods, shareOnSchedule } from './rhythm.js';
import { asOneSeries, atAnyAmount, kindOf, severalAtOnce, wholeOrFixed, withoutTrifles } from './searches.js';
import type { Series } from './series.js';
import { amountsOf, LIKE_SUM } from './sums.js';

// More evidence never loses a bill. Where a payee's whole history shows none, these find what a part of it showed.

const STRETCH_DAYS = [365, 182];
const MONTHS_BACK = [0, 1, 2];
const SAME_BUT_FOR_ROUNDING = 1.001;
const LONGEST_OUTSET = 6;
const LONGEST_SETTLING = 8;
const DAYS_OFF = 3;
const SILENT_DAYS = 120;

/** The payee's kind, where a part of its payments can tell anything. Among those of every few days, some keep time by chance. */
function kindIfSparse(payments: readonly Payment[], fewest: number): PayeeKind {
  const days = (payments.at(-1)?.day ?? 0) - (payments[0]?.day ?? 0);
  const isSparse = payments.length >= fewest && payments.length <= days / 7 && !isStore(payments[0]?.key ?? '');
  return isSparse ? kindOf(payments) : 'habit';
}

function sellsByTheMonth(payments: readonly Payment[]): boolean {
  const key = payments[0]?.key ?? '';
  return ['biller', 'contract'].includes(kindOf(payments)) && !isStore(key) && !sellsByThePiece(key);
}

/** At its price, or on its day. */
function isPaidAgain({ points, cadence, kind }: Series, later: readonly Payment[]): boolean {
  const last = points.at(-1);
  if (!last || cadence.months !== 1) return false;
  return later.some((next) => {
    const step = ratioOf(last.amount, next.amount);
    const isOnItsDay = shareOnSchedule({ points: [...points, next], cadence }, DAYS_OFF) === 1;
    return next.day - last.day > cadence.days / 2 && step <= (isOnItsDay && isVouchedFor(kind) ? 1.5 : LIKE_SUM);
  });
}

/** What was a monthly bill before the last months' payments, and has been paid since. */
export function asItLatelyWas(payments: Payment[]): Series[] {
  const kind = kindIfSparse(payments, 4);
  if (kind !== 'personal' && !mayBill(kind)) return [];
  for (const back of MONTHS_BACK) {
    const end = payments.findIndex(({ month }) => month >= (payments.at(-1)?.month ?? 0) - back);
    for (const find of end < 3 ? [] : isVouchedFor(kind) ? [wholeOrFixed, atAnyAmount] : [asOneSeries]) {
      const found = find(payments.slice(0, end)).filter((series) => isPaidAgain(series, payments.slice(end)));
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** A stretch of disorder must not hide the months of order beside it. */
export function withinAStretch(payments: Payment[]): Series[] {
  const [first = 0, last = 0] = [payments[0]?.day, payments.at(-1)?.day];
  const kind = kindIfSparse(payments, 5);
  // Each further stretch is one more chance for a stranger's payments to keep time by luck.
  const lengths = isVouchedFor(kind) ? STRETCH_DAYS : kind === 'unknown' ? STRETCH_DAYS.slice(0, 1) : [];
  for (const days of lengths.filter((length) => length < last - first)) {
    for (let end = last; end > first + days / 2 && (end === last || isVouchedFor(kind)); end -= days / 4) {
      const stretch = payments.filter(({ day }) => day > end - days && day <= end);
      const searches = isVouchedFor(kind) ? [wholeOrFixed, severalAtOnce, atAnyAmount] : [asOneSeries];
      for (const find of stretch.length >= 4 ? searches : []) {
        const found = find(stretch).filter((series) => series.points.length >= 4 && (days > 300 || isPunctual(series)));
        if (found.length > 0) return found;
      }
    }
  }
  return [];
}

/** The payments between one long silence and the next. */
function spellsOf(payments: readonly Payment[]): Payment[][] {
  const starts = payments.flatMap(({ day }, at) =>
    day - (payments[at - 1]?.day ?? -Infinity) > SILENT_DAYS ? at : [],
  );
  return starts.map((start, at) => payments.slice(start, starts[at + 1]));
}

/** Whoever leaves a vendor and comes back has had a monthly bill each time. One spell's payments are no strays in another. */
export function inEachSpell(payments: Payment[]): Series[] {
  const spells = mayBill(kindIfSparse(payments, 4)) ? spellsOf(payments) : [];
  if (spells.length < 2) return [];
  const isKnown = sellsByTheMonth(payments);
  // Each spell is one more chance for three visits to a stranger to keep time.
  const fewest = isKnown ? 2 : 4;
  return spells.flatMap((spell) => {
    const found = [wholeOrFixed, atAnyAmount, withoutTrifles]
      .map((find) => find(spell))
      .find(({ length }) => length > 0);
    return (found ?? []).filter((one) => one.cadence.months === 1 && one.points.length >= fewest && isPunctual(one));
  });
}

/** One price from a payee's first payment on was a bill at the time, and no later disorder unmakes it. */
export function atTheOutset(payments: Payment[]): Series[] {
  const [first] = payments;
  const atOnePrice = payments.findIndex(({ amount }) => ratioOf(amount, first?.amount ?? 0) > SAME_BUT_FOR_ROUNDING);
  const sellsPlans = sellsByTheMonth(payments);
  if (!sellsPlans && kindOf(payments) !== 'unknown') return [];
  // A stranger who is only ever paid one sum, and soon at any time, is visited.
  const end = atOnePrice < 0 && sellsPlans ? payments.length : atOnePrice;
  const runs = Array.from({ length: Math.min(end, LONGEST_OUTSET) - 1 }, (_, at) => payments.slice(0, at + 2));
  const series = runs.flatMap(asOneSeries).findLast((run) => run.cadence.months === 1 && isPunctual(run));
  return series ? [series] : [];
}

/** Setting up an account brings checks, fees and part months. The plan is what has been paid since, and nothing beside it. */
export function sinceItSettled(payments: Payment[]): Series[] {
  const kind = kindIfSparse(payments, 5);
  const endsMonthly = gapsOf(payments.slice(-3)).every((gap) => Math.abs(gap - 30) <= 7);
  if (!mayBill(kind) || !endsMonthly) return [];
  const runs = payments
    .slice(1, Math.min(LONGEST_SETTLING, payments.length - 2))
    .map((_, at) => payments.slice(at + 1));
  const isSettled = (run: Series): boolean =>
    (run.cadence.months === 1 || run.cadence.interval === 'P4W') &&
    isPunctual(run) &&
    missedPeriods(run) === 0 &&
    (amountsOf(run) === 'fixed' || (isVouchedFor(kind) && run.points.length >= 4));
  return runs.flatMap(asOneSeries).filter(isSettled).slice(0, 1);
}
