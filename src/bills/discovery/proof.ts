import { ratioOf } from '../amounts.js';
import { isSentByHand, paysAPerson } from '../discretion/person.js';
import { paysWages } from '../discretion/wages.js';
import { shareOf } from '../lists.js';
import { payeeName } from '../payee.js';
import { namesABank, namesAnInvoice, type PayeeKind } from '../payees/payee-kind.js';
import { stepBetween, type Cadence, type Chain } from './chains.js';
import { isPunctual, missedPeriods, shareOnSchedule } from './rhythm.js';
import { kindOfPayment, type Payment } from './lines.js';
import {
  amountsOf,
  areTopUps,
  dollarsOf,
  hasHeldAPrice,
  isLarge,
  isLeaping,
  isRoundAndChanging,
  isWild,
  keepsChanging,
  type Amounts,
} from './sums.js';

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
const LARGEST_TICKET_DOLLARS = 25;
const MOST_CHEQUES_BESIDE = 10;
/** Among more payments to a supplier, two of one sum fall a year apart by chance. */
const MOST_BESIDE_A_PAIR = 12;
/** A private landlord seldom asks as much a month. An employee mostly does. */
const WAGE_DOLLARS = 2500;
/** No loan is repaid in less. */
const LARGEST_FEE_DOLLARS = 50;
const LARGEST_PREMIUM_STEP = 1.7;
const WEB_SITE = /\w\.(?:com|io|ai|net|app|dev)\b/i;
const LEAPS = 'It is paid regularly, but the sums leap about, as those for a card, materials or work by the hour do.';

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

function paceOf({ days, months }: Cadence): Pace {
  if (months === 0) return days === 28 ? 'month' : days > 28 && days % 7 !== 0 ? 'months' : 'weeks';
  if (months === 12) return 'year';
  return months === 1 ? 'month' : 'months';
}

/** A yearly premium may move by half, and still be the same policy. */
function amountsAt(chain: Chain<Payment>, kind: PayeeKind): Amounts {
  const amounts = amountsOf(chain);
  const [first, second] = chain.points;
  const isPremium =
    (kind === 'contract' || (kind === 'mandate' && shareOnSchedule(chain, 3) === 1)) &&
    chain.cadence.months === 12 &&
    first &&
    second;
  return isPremium && amounts === 'varying' && ratioOf(first.amount, second.amount) <= LARGEST_PREMIUM_STEP
    ? 'close'
    : amounts;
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
  // People come back after four or eight weeks by themselves, for a haircut.
  const isHabitual = chain.cadence.interval === 'P4W' || chain.cadence.interval === 'P2M';
  const needed = PAYMENTS_NEEDED[kind][pace][amounts] + (isHabitual ? (isVouched ? 1 : 3) : 0);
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
  return cadence.months ? points.length / 4 - 0.1 : points.length / 10;
}

/** One sum on one day of the month, and nothing else: the months between were paused, or paid from another account. */
function isAMachineWithGaps(chain: Chain<Payment>, kind: PayeeKind, others: number): boolean {
  const isCollected = kind === 'mandate' || kind === 'contract' || Boolean(chain.points[0]?.row.isDirectDebit);
  if (others > 1 || chain.cadence.months !== 1 || chain.points.length < (isCollected ? 4 : 5)) return false;
  // Unlike a card, a direct debit waits for a working day.
  const isOnTime = shareOnSchedule(chain, 1) >= 0.85 || (isCollected && isPunctual(chain));
  const keepsItsDay = isOnTime && shareOnSchedule(chain, 3) === 1;
  return (kind === 'unknown' || isVouchedFor(kind)) && amountsOf(chain) === 'fixed' && keepsItsDay;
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

/** Wages and a card's repayments do not say so on every line. A lender may also have a loan, at one sum of its own. */
function isDisowned(series: Chain<Payment>, kind: PayeeKind, namesakes: readonly Payment[]): boolean {
  if (kind !== 'unknown' && kind !== 'mandate' && kind !== 'personal') return false;
  const amounts = amountsOf(series) === 'fixed' ? new Set(series.points.map(({ amount }) => amount)) : null;
  const alike = [...series.points, ...namesakes].filter(({ amount }) => amounts?.has(amount) ?? true);
  const said = alike.filter((payment) => kindOfPayment(payment) === 'not_spending');
  return said.length >= 2 || said.some(({ row }) => paysWages(row.description, false));
}

/** Rent and allowances are whole sums, and not the largest. What is left of wages after tax has odd cents. */
function mayBeWages(series: Chain<Payment>, kind: PayeeKind): boolean {
  const { points } = series;
  if ((kind !== 'unknown' && kind !== 'personal') || !isLarge(points)) return false;
  const description = points[0]?.row.description ?? '';
  // Pay by the hour changes each month, and a transfer may name no more than a nickname.
  if (
    amountsOf(series) === 'close' &&
    keepsChanging(points) &&
    isSentByHand(description) &&
    !namesAnInvoice(description)
  )
    return true;
  const isLikeWages = dollarsOf(points) >= WAGE_DOLLARS || shareOf(points, ({ amount }) => amount % 50 !== 0) > 0.5;
  // A firm asks for a reference, and a first name alone is in no list.
  const isToABareName = isSentByHand(description) && !/\d/.test(description) && !payeeName(description).includes(' ');
  return isLikeWages && (isToABareName || paysAPerson(description));
}

/** A web site that charges on one day of each month, for half a year, bills for seats or use. */
function isBilledOnline(series: Chain<Payment>): boolean {
  const { points } = series;
  return points.length >= 6 && WEB_SITE.test(points.at(-1)?.row.description ?? '') && isPunctual(series);
}

/** People come back on the same weekday, and a subscription on the same date. */
function mayBeAYearlyVisit({ points, cadence }: Chain<Payment>): boolean {
  const [first, second, third] = points;
  const isTelling = first?.amount === second?.amount && dollarsOf(points) >= LARGEST_TICKET_DOLLARS;
  if (!first || !second || third || isTelling) return false;
  return ![0, 1].includes(stepBetween(first, second, cadence).late);
}

/** Why a proven series may still be no bill, for its owner to read. `namesakes` are the unexplained payments under like names. */
export function doubtAbout(
  series: Chain<Payment> & { kind: PayeeKind; key: string },
  namesakes: readonly Payment[],
): string | undefined {
  const { kind } = series;
  const others = namesakes.filter(({ key }) => key === series.key).length;
  if (series.points[0]?.key === 'check' && !isLarge(series.points))
    return 'A cheque for this sum is paid regularly, but the statement does not say to whom.';
  if (kind === 'unknown' && mayBeAYearlyVisit(series))
    return 'Like sums have been paid a year apart, as they would be on a yearly visit too.';
  if (mayBeWages(series, kind)) return 'It goes to a person, in sums that look like wages.';
  const isToABank =
    kind === 'habit' && series.cadence.months < 12 && namesABank(series.points[0]?.row.description ?? '');
  if (isToABank && dollarsOf(series.points) < LARGEST_FEE_DOLLARS)
    return 'It is a small sum to a bank, which may be its fee.';
  if (isDisowned(series, kind, namesakes)) return 'Other lines to this payee say that it is wages, a card or savings.';
  if (kind !== 'contract' && isWild(series)) return LEAPS;
  if ((kind !== 'unknown' && kind !== 'mandate') || amountsOf(series) !== 'varying') return undefined;
  if (hasHeldAPrice(series.points) && others <= series.points.length) return undefined;
  if (isLeaping(series)) return LEAPS;
  if (isBilledOnline(series) && others <= 1) return undefined;
  if (series.points.slice(-3).some(({ row }) => namesAnInvoice(row.description))) return undefined;
  // Among many payments at any sum, some keep time by chance.
  return kind === 'unknown' || others > series.points.length / 2
    ? 'It is paid regularly, but the amount varies and nothing says that it is a bill.'
    : undefined;
}
