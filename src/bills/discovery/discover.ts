import { bestOf, groupBy, neighbours, shareOf, splitBy } from '../lists.js';
import type { BillRow } from '../matching/draft.js';
import { firstWords, payeeBehind } from '../payee.js';
import { isStore, kindOfRow, type PayeeKind } from '../payees/payee-kind.js';
import { stemOf } from '../vendor-groups.js';
import { mayBeInvoices, paidByHand } from './by-hand.js';
import { findAtOddGaps, findChains, MONTHLY, pointAt, type Chain } from './chains.js';
import { spendingAmong, type Line, type Payment } from './lines.js';
import { followPlans } from './plans.js';
import { isVouchedFor, provesABill } from './proof.js';
import { isPunctual, shareOnSchedule } from './rhythm.js';
import { fillDueDates, joinSuccessive, type Series } from './series.js';
import { byContractNumber, joinHalves, onTwoDaysAMonth, takenTogether } from './side-by-side.js';
import { isLarge, isSamePrice } from './sums.js';

const REPEAT_DAYS = 3;
const STRICTLY_MONTHLY = MONTHLY.map((cadence) => ({ ...cadence, slack: 5 }));
const STRETCH_DAYS = [365, 182];
// Lines whose keys share so many letters are tried together, since a memo or a town may follow the name.
const SHARED_LETTERS = 6;

function kindOf(payments: readonly Payment[]): PayeeKind {
  const kinds = payments.slice(-3).map(({ row }) => kindOfRow(row));
  return bestOf(kinds, (kind) => kinds.filter((other) => other === kind).length) ?? 'unknown';
}

function seriesOf(chain: Chain<Payment>, kind: PayeeKind): Series {
  return { points: chain.points, cadence: chain.cadence, kind, key: chain.points.at(-1)?.key ?? '' };
}

function overlap(a: Chain<Payment>, b: Chain<Payment>): boolean {
  const startsByEndOf = (x: Chain<Payment>, y: Chain<Payment>): boolean =>
    (x.points[0]?.day ?? 0) <= (y.points.at(-1)?.day ?? 0);
  return startsByEndOf(a, b) && startsByEndOf(b, a);
}

/** A meter is read within a few days of its date, and two of them may change places. */
function isFirm(chain: Chain<Payment>): boolean {
  const { points, cadence } = chain;
  if (points.length < 3) return false;
  if (isPunctual(chain)) return true;
  const isMetered = points.length >= 5 && cadence.months > 0 && ['contract', 'mandate'].includes(kindOf(points));
  return isMetered && shareOnSchedule(chain, 6) >= 0.75;
}

/** A charge taken twice is no sign of a habit, as long as it is rare. */
function doubledCharges(chain: Chain<Payment>, among: readonly Payment[]): number {
  const own = new Set(chain.points);
  const doubled = neighbours(among).filter(
    ([a, b]) => own.has(a) !== own.has(b) && a.amount === b.amount && b.day - a.day <= REPEAT_DAYS,
  );
  return Math.min(doubled.length, Math.ceil(own.size / 6));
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
    if (left > chain.points.length) return [];
    const strays = Math.max(0, left - doubledCharges(chain, eligible));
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

/** Most payees are one bill and nothing else, whatever the amounts do. */
function asOneSeries(payments: Payment[]): Series[] {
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

/** Rent among other payments to the landlord, or among cheques. */
function byHandAtFixedAmounts(payments: readonly Payment[]): Series[] {
  return repeatedAmounts(payments).flatMap((bucket) => (bucket.length >= 5 && isLarge(bucket) ? byHand(bucket) : []));
}

function wholeOrFixed(payments: Payment[]): Series[] {
  const halves = provenAmong(payments, onTwoDaysAMonth(payments), 0);
  const whole = halves.length > 0 ? halves : asOneSeries(payments);
  if (whole.length > 0) return whole;
  const fixed = atFixedAmounts(payments);
  const isEnough = sizeOf(fixed.filter(isPunctual)) >= payments.length / 2;
  const loose = isEnough ? [] : byHand(payments);
  return loose.length > 0 ? loose : fixed;
}

function atAnyAmount(payments: readonly Payment[]): Series[] {
  const kind = kindOf(payments);
  if (isVouchedFor(kind)) {
    // Among bills that are spread over the month, a chain with the usual slack strays from one to the next.
    const likeliest = findChains(payments);
    const readings =
      likeliest.length < 2 ? [likeliest] : [likeliest, findChains(payments, undefined, STRICTLY_MONTHLY)];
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

function byContract(payments: readonly Payment[]): Series[] {
  if (payments.length < 6 || isStore(payments[0]?.key ?? '') || !isVouchedFor(kindOf(payments))) return [];
  return byContractNumber(payments).flatMap(wholeOrFixed);
}

/** Nobody pays a shop several times on the same day of every month. Only a payee that collects by itself does. */
function severalAtOnce(payments: readonly Payment[]): Series[] {
  const chains = payments.length >= 6 ? takenTogether(payments) : [];
  return chains.flatMap((chain) => {
    const said = kindOf(chain.points);
    const kind = said === 'unknown' && chain.points.length >= 4 ? 'mandate' : said;
    const others = Math.floor((payments.length - sizeOf(chains)) / chains.length);
    return provesABill(chain, { kind, strays: others, others }) ? [seriesOf(chain, kind)] : [];
  });
}

/** Behind a wording too rare to be known for the bank's, each name may still be a bill. */
function byLaterName(payments: readonly Payment[]): Series[] {
  if (payments.length < 6 || !['unknown', 'mandate'].includes(kindOf(payments))) return [];
  const named = groupBy(
    payments,
    ({ row: { description } }) => payeeBehind(description, firstWords(description).length)?.key,
  );
  if (named.size < 2 || named.size > 8) return [];
  return [...named.values()].flatMap((own) => (own.length >= 5 ? asOneSeries(own) : []));
}

/** What a shorter history would have shown: a stretch of disorder must not hide the months of order beside it. */
function withinAStretch(payments: Payment[]): Series[] {
  const [first = 0, last = 0] = [payments[0]?.day, payments.at(-1)?.day];
  const isSparse = payments.length >= 5 && payments.length <= (last - first) / 7;
  const kind = isSparse && !isStore(payments[0]?.key ?? '') ? kindOf(payments) : 'habit';
  // Each further stretch is one more chance for a stranger's payments to keep time by luck.
  const lengths = isVouchedFor(kind) ? STRETCH_DAYS : kind === 'unknown' ? STRETCH_DAYS.slice(0, 1) : [];
  for (const days of lengths.filter((length) => length < last - first)) {
    for (let end = last; end > first + days / 2 && (end === last || isVouchedFor(kind)); end -= days / 4) {
      const stretch = payments.filter(({ day }) => day > end - days && day <= end);
      for (const find of stretch.length >= 4 ? [wholeOrFixed, severalAtOnce, atAnyAmount] : []) {
        const found = find(stretch).filter((series) => series.points.length >= 4 && (days > 300 || isPunctual(series)));
        if (found.length > 0) return found;
      }
    }
  }
  return [];
}

/** From the strongest kind of evidence to the weakest, each search taking what the ones before it left. */
function searchPool(payments: readonly Payment[]): BillRow[][] {
  const loose = new Set(payments);
  let found: Series[] = [];
  const search = (keyOf: (payment: Payment) => string, find: (group: Payment[]) => Series[]): void => {
    const fresh = [...groupBy(loose, keyOf).values()].flatMap((group) => (group.length > 1 ? find(group) : []));
    if (fresh.length === 0) return;
    for (const point of fresh.flatMap(({ points }) => points)) loose.delete(point);
    found = joinSuccessive([...found, ...fresh]);
    for (const series of found) fillDueDates(series, loose);
  };
  const byKey = ({ key }: Payment): string => key;
  search(byKey, byContract);
  search(byKey, wholeOrFixed);
  search(byKey, byHandAtFixedAmounts);
  search(byKey, severalAtOnce);
  search(byKey, atAnyAmount);
  search(byKey, byLaterName);
  if (groupBy(loose, byKey).size > 1) {
    search(
      ({ key }) => key.slice(0, SHARED_LETTERS),
      (group) => (groupBy(group, byKey).size > 1 ? wholeOrFixed(group) : []),
    );
  }
  for (let left = Infinity; loose.size < left;) {
    left = loose.size;
    search(byKey, withinAStretch);
  }
  return followPlans(joinHalves(joinSuccessive(found)), loose);
}

/** The bills among statement lines, which are in date order. Each member's lines are searched by themselves. */
export function discoverSeries(lines: readonly Line[]): BillRow[][] {
  const payments = spendingAmong(lines).map(({ row, key, name }): Payment => {
    const { day, month, dayOfMonth, amount, sourceId } = pointAt(row.date, -row.amountMinor, row.sourceId);
    return { day, month, dayOfMonth, amount, sourceId, row, key, name };
  });
  const pools = splitBy(payments, [
    ({ key }) => stemOf(key),
    ({ row }) => row.memberId,
    ({ row }) => row.isPrivate,
    ({ row }) => row.currency,
  ]);
  return pools.flatMap((pool) => (pool.length > 1 ? searchPool(pool) : []));
}
