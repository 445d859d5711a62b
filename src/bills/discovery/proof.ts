import { isListPrice, ratioOf } from '../amounts.js';
import type { PayeeKind } from '../payees/payee-kind.js';
import { stepBetween, type Cadence, type Chain } from './chains.js';
import type { Payment } from './lines.js';
import { isPunctual, missedPeriods, shareOnSchedule } from './rhythm.js';
import { amountsOf, areTopUps, dollarsOf, isRoundAndChanging, mayBeConverted, type Amounts } from './sums.js';

type Pace = 'weeks' | 'month' | 'months' | 'year';
type Needs = Record<Pace, Record<Amounts, number>>;

/** What else happened at the payee, which tells how easily chance could have made the chain. */
interface Surroundings {
  kind: PayeeKind;
  /** Payments that were as eligible for the chain as its own, and that nothing explains. */
  strays: number;
  /** All unexplained payments to the payee. */
  others: number;
}

const NEVER = Infinity;
// Under it, one price twice with a year between is a coffee on a yearly trip.
const SMALLEST_YEARLY_DOLLARS = 9;
const MOST_CHEQUES_BESIDE = 10;
/** Among more payments to a supplier, two of one sum fall a year apart by chance. */
const MOST_BESIDE_A_PAIR = 12;
const LARGEST_PREMIUM_STEP = 1.7;
const LARGEST_RENEWAL_STEP = 3;

const OF_A_BILLER: Needs = {
  weeks: { fixed: 4, close: 5, varying: 8 },
  month: { fixed: 2, close: 3, varying: 3 },
  months: { fixed: 2, close: 3, varying: 3 },
  year: { fixed: 2, close: 2, varying: 3 },
};

const OF_A_HABIT: Needs = {
  weeks: { fixed: NEVER, close: NEVER, varying: NEVER },
  month: { fixed: 5, close: NEVER, varying: NEVER },
  months: { fixed: 5, close: NEVER, varying: NEVER },
  year: { fixed: 3, close: NEVER, varying: NEVER },
};

/** The fewest punctual payments that prove a series. */
const PAYMENTS_NEEDED: Record<Exclude<PayeeKind, 'not_spending'>, Needs> = {
  contract: { ...OF_A_BILLER, months: { fixed: 2, close: 2, varying: 2 } },
  biller: OF_A_BILLER,
  mandate: OF_A_BILLER,
  unknown: {
    weeks: { fixed: 6, close: NEVER, varying: NEVER },
    month: { fixed: 3, close: 4, varying: 5 },
    months: { fixed: 3, close: 4, varying: 6 },
    year: { fixed: 2, close: 2, varying: NEVER },
  },
  personal: { ...OF_A_HABIT, weeks: { ...OF_A_HABIT.weeks, fixed: 8 }, month: { ...OF_A_HABIT.month, fixed: 3 } },
  habit: OF_A_HABIT,
  tax: { ...OF_A_HABIT, month: { ...OF_A_HABIT.month, fixed: 4 }, year: { ...OF_A_HABIT.year, fixed: 2 } },
};

/** Whether the text says that the payee bills, or has leave to. */
export function isVouchedFor(kind: PayeeKind): boolean {
  return kind === 'contract' || kind === 'biller' || kind === 'mandate';
}

/** Whether nothing in the text speaks against a bill. */
export function mayBill(kind: PayeeKind): boolean {
  return kind === 'unknown' || isVouchedFor(kind);
}

function paceOf({ days, months }: Cadence): Pace {
  if (months === 0) return days === 28 ? 'month' : days > 28 && days % 7 !== 0 ? 'months' : 'weeks';
  if (months === 12) return 'year';
  return months === 1 ? 'month' : 'months';
}

/** A yearly premium may move by half. A first year's offer that renews on its very date may end at three times the price. */
function amountsAt(chain: Chain<Payment>, kind: PayeeKind): Amounts {
  const amounts = amountsOf(chain);
  const [first, second] = chain.points;
  if (amounts !== 'varying' || chain.cadence.months !== 12 || !first || !second) return amounts;
  const { late } = stepBetween(first, second, chain.cadence);
  const isPremium = kind === 'contract' || (isVouchedFor(kind) && Math.abs(late) <= 3);
  const renews = second.amount > first.amount && (late === 0 || (late === 1 && isVouchedFor(kind)));
  const limit = renews ? LARGEST_RENEWAL_STEP : isPremium ? LARGEST_PREMIUM_STEP : 1;
  return ratioOf(first.amount, second.amount) <= limit ? 'close' : amounts;
}

/** Each doubling of the payments to choose from gives chance twice the tries, and one more payment takes that back. */
function tollOfChance({ points, cadence }: Chain<Payment>, others: number): number {
  // A subscription often opens with a trial's price, or has one extra.
  if (others === 1 && cadence.months === 1) return 0;
  return Math.max(1, Math.floor(Math.log2(others / points.length)));
}

function paymentsNeeded(chain: Chain<Payment>, kind: keyof typeof PAYMENTS_NEEDED, others: number): number {
  const pace = paceOf(chain.cadence);
  const amounts = amountsAt(chain, kind);
  const isVouched = isVouchedFor(kind);
  // People come back after four or eight weeks by themselves, for a haircut. That costs no odd cents, time after time.
  const isOddPrice = amounts === 'fixed' && !isListPrice(chain.points[0]?.amount ?? 0);
  const isHabitual = ['P4W', 'P2M'].includes(chain.cadence.interval) && !(isOddPrice && kind === 'unknown');
  const isAbroad = kind === 'unknown' && pace === 'month' && others === 0 && mayBeConverted(chain.points);
  const needed = PAYMENTS_NEEDED[kind][pace][isAbroad ? 'fixed' : amounts] + (isHabitual ? (isVouched ? 1 : 3) : 0);
  if (needed === NEVER) return NEVER;
  const punctual = isPunctual(chain);
  // Several accounts at one payee are paid in some order, and at any sums.
  if (pace === 'weeks' && amounts === 'varying' && !punctual) return NEVER;
  if (others > leewayOf(chain, kind)) {
    if (!isVouched) return amounts === 'fixed' && punctual ? needed + tollOfChance(chain, others) : NEVER;
    const isYearlyPlan = pace === 'year' && (kind !== 'mandate' || others <= MOST_BESIDE_A_PAIR);
    if (amounts === 'fixed' && punctual) return isYearlyPlan ? needed : needed + 1;
    return amounts === 'fixed' && pace === 'month' && shareOnSchedule(chain, 3) === 1 ? needed + 1 : needed + 4;
  }
  if (punctual) return needed;
  // Two monthly bills half a month apart keep to no weekday.
  if (pace === 'weeks' && shareOnSchedule(chain, 3) < 0.8) return NEVER;
  if (kind === 'contract' || kind === 'biller') return pace === 'year' ? needed : needed + 1;
  // A year is first paid when it is set up, and from then on at the renewal or when somebody gets to it.
  if ((kind === 'mandate' || kind === 'unknown') && pace === 'year' && others === 0 && chain.points.length >= 3)
    return needed;
  // Rent that is paid by hand is early or late, but never wanders.
  const holdsItsDay = shareOnSchedule(chain, chain.cadence.months > 1 ? 7 : 4) >= 0.85;
  if (kind === 'mandate' && holdsItsDay) return pace === 'year' ? needed : needed + 1;
  return kind === 'unknown' && chain.cadence.months > 0 && holdsItsDay ? needed + 4 : NEVER;
}

/** How many stray payments, and how many missed ones, a bill may have. */
function leewayOf({ points, cadence }: Chain<Payment>, kind: PayeeKind): number {
  if (isVouchedFor(kind)) return points.length / 2 - 0.5;
  // Somebody who comes every Saturday still has holidays. A machine has none.
  return paceOf(cadence) === 'weeks' ? points.length / 10 : points.length / 4 - 0.1;
}

/** One sum on one day of the month, and nothing else: the months between were paused, or paid from another account. */
function isAMachineWithGaps(chain: Chain<Payment>, kind: PayeeKind, others: number): boolean {
  const isCollected = kind === 'mandate' || kind === 'contract' || Boolean(chain.points[0]?.row.isDirectDebit);
  if (others > 1 || chain.cadence.months !== 1 || chain.points.length < (isCollected ? 4 : 5)) return false;
  // Unlike a card, a direct debit waits for a working day.
  const isOnTime = shareOnSchedule(chain, 1) >= 0.85 || (isCollected && isPunctual(chain));
  const keepsItsDay = isOnTime && shareOnSchedule(chain, 3) === 1;
  return mayBill(kind) && amountsOf(chain) === 'fixed' && keepsItsDay;
}

/** Whether a chain is a bill rather than a habit or chance. */
export function provesABill(chain: Chain<Payment>, { kind, strays, others }: Surroundings): boolean {
  const { points } = chain;
  const leeway = leewayOf(chain, kind);
  if (kind === 'not_spending' || strays > leeway) return false;
  if (missedPeriods(chain) > (isAMachineWithGaps(chain, kind, others) ? points.length : leeway)) return false;
  if (isVouchedFor(kind) && !points[0]?.row.isDirectDebit && missedPeriods(chain) > 0) {
    if (areTopUps(chain)) return false;
    // Purchases fall into some rhythm if one may both skip months and leave payments out.
    if (kind === 'biller' && strays + missedPeriods(chain) > leeway && !isPunctual(chain)) return false;
  }
  if (kind === 'tax' && others > leeway) return false;
  // Where hundreds are written, cheques for one sum are wages or chance.
  if (points[0]?.key === 'check' && others > MOST_CHEQUES_BESIDE * points.length) return false;
  // Among many sums that recur, some will do so a quarter apart.
  if (paceOf(chain.cadence) === 'months' && kind !== 'contract' && others > 2 * points.length && points.length < 6)
    return false;
  // Four payments a fortnight apart are one purchase in instalments.
  if (chain.cadence.interval === 'P2W' && points.length <= 4) return false;
  if (points.length < paymentsNeeded(chain, kind, others)) return false;
  const isPetty = points.length === 2 && chain.cadence.months === 12 && dollarsOf(points) < SMALLEST_YEARLY_DOLLARS;
  if (isPetty && (kind === 'unknown' || others > 0)) return false;
  return kind === 'contract' || kind === 'biller' || !isRoundAndChanging(chain);
}
