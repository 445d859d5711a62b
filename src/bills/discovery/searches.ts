import { bestOf, groupBy, neighbours, shareOf } from '../lists.js';
import { firstWords, payeeBehind } from '../payee.js';
import { isStore, namesABank, type PayeeKind } from '../payees/payee-kind.js';
import { mayBeInvoices, paidByHand } from './by-hand.js';
import { cadenceOf, findAtOddGaps, findChains, stepBetween, type Chain } from './chains.js';
import { markContracts } from './contracts.js';
import { kindOfPayment, type Payment } from './lines.js';
import { isVouchedFor, provesABill } from './proof.js';
import { isPunctual, missedPeriods, shareOnSchedule } from './rhythm.js';
import { type Series } from './series.js';
import { onDaysOfTheMonth, onTwoDaysAMonth, takenTogether } from './side-by-side.js';
import { amountsOf, hasHeldAPrice, inBands, isLarge, isSamePrice, largeAmong, nearlyEqual } from './sums.js';

// Each search takes one payee's payments, in date order, and gives the bills that it can prove among them.

const A_WEEK = cadenceOf('P1W');
const MOST_OF_A_FEW = 12;
const BAND_APART = 2.5;
const TRIFLE_APART = 10;
const FEWEST_WEEKS = 8;
const REPEAT_DAYS = 3;

/** A card's balance is never one odd sum three times running. A loan's instalment is, until its rate moves. */
function repaysALoan(payments: readonly Payment[]): boolean {
  const last = payments.at(-1);
  if (!last || payments.length < 5 || last.amount % 100 === 0 || !hasHeldAPrice(payments.slice(-24))) return false;
  return namesABank(last.row.description) && isLarge(payments);
}

/** What most of the last three say. */
export function kindOf(payments: readonly Payment[]): PayeeKind {
  const kindAt = (place: number): PayeeKind | undefined => {
    const payment = payments.at(place);
    return payment && kindOfPayment(payment);
  };
  const [last = 'unknown', before = last] = [kindAt(-1), kindAt(-2)];
  const said = last === before ? last : (kindAt(-3) ?? before);
  return said === 'habit' && repaysALoan(payments) ? 'mandate' : said;
}

function seriesOf(chain: Chain<Payment>, kind: PayeeKind): Series {
  return { points: chain.points, cadence: chain.cadence, kind, key: chain.points.at(-1)?.key ?? '' };
}

function overlap(a: Chain<Payment>, b: Chain<Payment>): boolean {
  const startsByEndOf = (x: Chain<Payment>, y: Chain<Payment>): boolean =>
    (x.points[0]?.day ?? 0) <= (y.points.at(-1)?.day ?? 0);
  return startsByEndOf(a, b) && startsByEndOf(b, a);
}

/** A meter is read within a few days of its date, and two of them may change places. It is seldom left out. */
function isFirm(chain: Chain<Payment>): boolean {
  const { points, cadence } = chain;
  // Two policies with one insurer have come only twice after two years.
  if (points.length < 3) return cadence.months === 12 && kindOf(points) === 'contract' && isPunctual(chain);
  if (isPunctual(chain)) return true;
  const isMetered = points.length >= 5 && cadence.months > 0 && ['contract', 'mandate'].includes(kindOf(points));
  return isMetered && shareOnSchedule(chain, 6) >= 0.75 && missedPeriods(chain) <= points.length / 8;
}

/** A charge taken twice is no sign of a habit, as long as it is rare. */
function doubledCharges(chain: Chain<Payment>, among: readonly Payment[]): number {
  const own = new Set(chain.points);
  const doubled = neighbours(among).filter(
    ([a, b]) => own.has(a) !== own.has(b) && a.amount === b.amount && b.day - a.day <= REPEAT_DAYS,
  );
  return Math.min(doubled.length, Math.ceil(own.size / 6));
}

/** Whoever has left a subscription may come back for a month, long after. */
function laterReturns({ points, cadence }: Chain<Payment>, among: readonly Payment[]): number {
  const [last, latest] = [points.at(-1), among.at(-1)];
  if (!last || !latest || cadence.months !== 1 || latest.amount !== last.amount) return 0;
  return Number(latest.day - last.day > (cadence.longestStep + 0.5) * cadence.days);
}

/** One sum to the day, month after month, at a payee that bills. More of that sum beside it are further seats. */
function isUnshaken(chain: Chain<Payment>): boolean {
  const { points, cadence } = chain;
  if (points.length < 5 || cadence.months !== 1 || missedPeriods(chain) > 0 || shareOnSchedule(chain, 1) < 0.9)
    return false;
  return repeatedAmounts(points)[0]?.length === points.length && isVouchedFor(kindOf(points));
}

function sizeOf(chains: readonly Chain<Payment>[]): number {
  return chains.reduce((sum, { points }) => sum + points.length, 0);
}

/** The chains among `eligible` that are bills. `unexplained` counts the payee's payments outside `eligible`. */
function provenAmong(eligible: readonly Payment[], chains: readonly Chain<Payment>[], unexplained: number): Series[] {
  return chains.flatMap((chain, rank) => {
    // Any frequent payment can be cut into parallel chains, so a second one must keep very good time.
    const isParallel = chains.slice(0, rank).some((better) => overlap(better, chain));
    if (isParallel && !isFirm(chain)) return [];
    // A commuter's fares are as punctual on Tuesdays as on Thursdays.
    const explained = chains.filter((other) => other === chain || (other.cadence.months > 0 && isFirm(other)));
    const left = eligible.length - sizeOf(explained);
    const standsAlone = isUnshaken(chain);
    if (left > chain.points.length && !standsAlone) return [];
    const strays = standsAlone
      ? 0
      : Math.max(0, left - doubledCharges(chain, eligible) - laterReturns(chain, eligible));
    if (strays > chain.points.length / 2) return [];
    const kind = kindOf(chain.points);
    return provesABill(chain, { kind, strays, others: strays + unexplained }) ? [seriesOf(chain, kind)] : [];
  });
}

function repeatedAmounts(payments: readonly Payment[]): Payment[][] {
  return [...groupBy(payments, ({ amount }) => amount).values()].filter((bucket) => bucket.length > 1);
}

function atFixedAmounts(payments: readonly Payment[]): Series[] {
  const buckets = repeatedAmounts(payments).map((bucket) => ({ bucket, chains: findChains(bucket) }));
  const firmSize = (chains: Chain<Payment>[]): number => sizeOf(chains.filter(isPunctual));
  const unexplained = payments.length - buckets.reduce((sum, { chains }) => sum + firmSize(chains), 0);
  return buckets.flatMap(({ bucket, chains }) =>
    provenAmong(bucket, chains, unexplained - (bucket.length - firmSize(chains))),
  );
}

/** Fixed prices that take turns are several bills spread over the period, however even their dates happen to be. */
function takeTurns(payments: readonly Payment[]): boolean {
  if (payments.length < 4 || shareOf(neighbours(payments), ([a, b]) => isSamePrice(a.amount, b.amount)) > 0.25)
    return false;
  const repeated = repeatedAmounts(payments);
  if (repeated.length < 2 || repeated.flat().length < payments.length * 0.7) return false;
  const regular = repeated.flatMap((bucket) => findChains(bucket, 1.2).filter(isPunctual));
  return sizeOf(regular) >= payments.length * 0.7;
}

/** A levy that rounds now up and now down moves a price by cents. Each exact sum would pass for a rarer bill of its own. */
function atNearlyOnePrice(payments: readonly Payment[]): Series[] {
  if (payments.length < 8 || isStore(payments[0]?.key ?? '') || !isVouchedFor(kindOf(payments))) return [];
  return nearlyEqual(payments).flatMap((own) =>
    own.length >= 6 && repeatedAmounts(own).length > 1 ? asOneSeries(own).filter(isPunctual) : [],
  );
}

/** Most payees are one bill and nothing else, whatever the amounts do. */
export function asOneSeries(payments: Payment[]): Series[] {
  const chain = findAtOddGaps(payments) ?? findChains(payments, 1.2)[0];
  if (!chain || chain.points.length < payments.length * 0.9) return [];
  return takeTurns(chain.points) ? [] : provenAmong(payments, [chain], 0);
}

function byHand(payments: Payment[]): Series[] {
  if (!mayBeInvoices(payments)) return [];
  const kind = kindOf(payments);
  const chain = kind === 'biller' && isStore(payments[0]?.key ?? '') ? null : paidByHand(payments, kind);
  return chain && !takeTurns(payments) ? [seriesOf(chain, kind)] : [];
}

/** A box or a class that is skipped in many weeks is still billed on its weekday. In pieces it would pass for monthly bills. */
export function inSomeWeeks(payments: Payment[]): Series[] {
  if (payments.length < FEWEST_WEEKS || isStore(payments[0]?.key ?? '') || kindOf(payments) !== 'biller') return [];
  const chain = { points: payments, cadence: A_WEEK };
  const steps = neighbours(payments).map(([a, b]) => stepBetween(a, b, A_WEEK));
  const keepsItsWeekday = shareOf(steps, ({ periods, late }) => periods > 0 && Math.abs(late) <= 1) >= 0.85;
  const isWeekly = keepsItsWeekday && shareOf(steps, ({ periods }) => periods === 1) >= 0.3;
  return isWeekly && amountsOf(chain) !== 'varying' ? [seriesOf(chain, 'biller')] : [];
}

/** A domain and a server renew each in its own season, and are told apart by their size. */
export function yearlyBySize(payments: readonly Payment[]): Series[] {
  if (payments.length > MOST_OF_A_FEW || isStore(payments[0]?.key ?? '') || !isVouchedFor(kindOf(payments))) return [];
  const bands = inBands(payments, BAND_APART);
  return (bands.length > 1 ? bands.flatMap(asOneSeries) : []).filter(
    (series) => series.cadence.months === 12 && shareOnSchedule(series, 3) === 1,
  );
}

/** A seat for a few days, or a card's check, costs next to nothing. Purchases at a shop are more alike in size. */
export function withoutTrifles(payments: readonly Payment[]): Series[] {
  if (payments.length < 5 || !mayBeInvoices(payments) || isStore(payments[0]?.key ?? '')) return [];
  const main = inBands(payments, TRIFLE_APART).at(-1) ?? [];
  return main.length < payments.length && main.length >= payments.length * 0.6 ? wholeOrFixed(main) : [];
}

/** Rent among other payments to the landlord, or among cheques. */
export function byHandAtFixedAmounts(payments: readonly Payment[]): Series[] {
  const fewest = Math.max(5, payments.length / 20);
  const large = payments.length < fewest ? [] : largeAmong(payments);
  return repeatedAmounts(large).flatMap((own) => (own.length >= fewest ? byHand(own) : []));
}

export function wholeOrFixed(payments: Payment[]): Series[] {
  const halves = provenAmong(payments, onTwoDaysAMonth(payments), 0);
  const whole = halves.length > 0 ? halves : asOneSeries(payments);
  if (whole.length > 0) return whole;
  const near = atNearlyOnePrice(payments);
  const taken = new Set(near.flatMap(({ points }) => points));
  const fixed = [...near, ...atFixedAmounts(payments.filter((payment) => !taken.has(payment)))];
  const isEnough = sizeOf(fixed.filter(isPunctual)) >= payments.length / 2;
  const loose = isEnough ? [] : byHand(payments);
  return loose.length > 0 ? loose : fixed;
}

export function atAnyAmount(payments: readonly Payment[]): Series[] {
  const kind = kindOf(payments);
  if (isVouchedFor(kind)) {
    const likeliest = findChains(payments);
    const readings =
      likeliest.length < 2 || isStore(payments[0]?.key ?? '')
        ? [likeliest]
        : [likeliest, onDaysOfTheMonth(payments, likeliest.length)];
    return (
      bestOf(
        readings.map((chains) => provenAmong(payments, chains, 0)),
        sizeOf,
      ) ?? []
    );
  }
  // The more chains are cut from a stranger's payments, the likelier one is to keep time by chance.
  return kind === 'unknown' && payments.length >= 4 ? provenAmong(payments, findChains(payments, 2.4), 0) : [];
}

export function contractsAmong(payments: readonly Payment[]): Payment[][] {
  const [first] = payments;
  if (!first || payments.length < 4 || isStore(first.key)) return [];
  return isVouchedFor(kindOf(payments)) || namesABank(first.row.description) ? markContracts(payments) : [];
}

/** Nobody pays a shop several times on the same day of every month. Only a payee that collects by itself does. */
export function severalAtOnce(payments: readonly Payment[]): Series[] {
  const chains = payments.length >= 6 ? takenTogether(payments) : [];
  return chains.flatMap((chain) => {
    const said = kindOf(chain.points);
    const kind = said === 'unknown' && chain.points.length >= 4 ? 'mandate' : said;
    const others = Math.floor((payments.length - sizeOf(chains)) / chains.length);
    return provesABill(chain, { kind, strays: others, others }) ? [seriesOf(chain, kind)] : [];
  });
}

/** Behind a wording too rare to be known for the bank's, each name may still be a bill. */
export function byLaterName(payments: readonly Payment[]): Series[] {
  const nameOf = ({ row }: Payment): string | undefined =>
    payeeBehind(row.description, firstWords(row.description).length)?.key;
  if (payments.length < 6 || !['unknown', 'mandate'].includes(kindOf(payments))) return [];
  const named = groupBy(new Set(payments.slice(-4).map(nameOf)).size < 2 ? [] : payments, nameOf);
  if (named.size < 2 || named.size > 8) return [];
  return [...named.values()].flatMap((own) => (own.length >= 5 ? asOneSeries(own) : []));
}
