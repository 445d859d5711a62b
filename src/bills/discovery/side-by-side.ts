import { TWICE_A_MONTH } from '../../values/cadence.js';
import { vendorByKey } from '../../values/catalogue/catalogue.js';
import { ratioOf } from '../amounts.js';
import { bestOf, groupBy, medianOf, neighbours, shareOf } from '../lists.js';
import { isStore } from '../payees/payee-kind.js';
import { cadenceOf, CADENCES, findChains, MONTHLY, type Chain } from './chains.js';
import type { Payment } from './lines.js';
import { isPunctual } from './rhythm.js';
import type { Series } from './series.js';
import { isLarge, isSamePrice } from './sums.js';

// Several contracts at one payee, and one contract that is paid in two halves.

const FORTNIGHTLY = CADENCES.filter(({ interval }) => interval === 'P2W');
const FEWEST_ROUNDS = 3;
const MOST_IN_A_ROUND = 12;

/** The payments by the number that each contract puts on its lines. Empty unless there are several such. */
export function byContractNumber(payments: readonly Payment[]): Payment[][] {
  // A year, a date and a sum also come again.
  const numbersIn = ({ row }: Payment): string[] =>
    [...new Set(row.description.match(/(?<![\d.,/-])\d{4,}(?![\d.,/-])|(?<=\*)\d{4}/g))].filter(
      (number) => !/^20[0-4]\d$/.test(number),
    );
  const uses = groupBy(payments.flatMap(numbersIn), (number) => number);
  const lasting = (payment: Payment): string =>
    numbersIn(payment)
      .filter((number) => (uses.get(number)?.length ?? 0) >= 3)
      .join();
  const contracts = [...groupBy(payments, lasting).values()].filter(
    (own) => new Set(own.map(({ month }) => month)).size >= 3,
  );
  const sideBySide = neighbours(contracts).some(([a, b]) => (b[2]?.day ?? 0) < (a.at(-1)?.day ?? 0));
  return sideBySide && contracts.flat().length >= payments.length * 0.8 ? contracts : [];
}

function roundsOf(payments: readonly Payment[]): Payment[][] {
  const rounds: Payment[][] = [];
  for (const payment of payments) {
    const round = rounds.at(-1);
    if (round && payment.day - (round[0]?.day ?? 0) <= 1) round.push(payment);
    else rounds.push([payment]);
  }
  return rounds;
}

/** Where a payee takes several sums on each due date, one chain for each, by their size. */
export function takenTogether(payments: readonly Payment[]): Chain<Payment>[] {
  const all = roundsOf(payments);
  const count = medianOf(all.map(({ length }) => length));
  if (count < 2 || count > MOST_IN_A_ROUND) return [];
  const [dates] = findChains(
    all.flatMap((round) => round.slice(0, 1)),
    1.5,
  );
  if (!dates?.cadence.months || dates.points.length < Math.max(FEWEST_ROUNDS, all.length * 0.7) || !isPunctual(dates))
    return [];
  const rounds = all
    .filter(([first]) => first && dates.points.includes(first))
    .map((round) => round.toSorted((a, b) => a.amount - b.amount));
  const full = rounds.filter(({ length }) => length === count);
  if (full.length < rounds.length * 0.6) return [];
  const lanes = Array.from({ length: count }, (_, at) => full.flatMap((round) => round[at] ?? []));
  const usual = lanes.map((lane) => medianOf(lane.map(({ amount }) => amount)));
  for (const round of rounds.filter(({ length }) => length !== count)) {
    const pairs = round.flatMap((payment) =>
      usual.map((amount, at) => ({ payment, at, off: ratioOf(amount, payment.amount) })),
    );
    const taken = new Set<Payment | number>();
    for (const { payment, at } of pairs.toSorted((a, b) => a.off - b.off)) {
      if (taken.has(payment) || taken.has(at)) continue;
      taken.add(payment).add(at);
      lanes[at]?.push(payment);
    }
  }
  return lanes.map((lane) => ({ points: lane.toSorted((a, b) => a.day - b.day), cadence: dates.cadence }));
}

/** Two days of every month, half a month apart. They pass for a fortnight until the weekday has wandered. */
export function onTwoDaysAMonth(payments: readonly Payment[]): Chain<Payment>[] {
  if (payments.length < 6) return [];
  const gaps = neighbours(payments).map(([a, b]) => b.day - a.day);
  if (shareOf(gaps, (gap) => gap >= 10 && gap <= 21) < 0.75) return [];
  const [fortnightly] = findChains(payments, 1.2, FORTNIGHTLY);
  if (fortnightly && fortnightly.points.length >= payments.length * 0.9 && isPunctual(fortnightly)) return [];
  const chains = findChains(payments, 2.4, MONTHLY);
  return chains.length === 2 && chains.every(isPunctual) ? chains : [];
}

/** Two subscriptions at one price may happen to be about as far apart, so a small sum must be exactly so. */
function areHalves(a: Series, b: Series): boolean {
  if (a.key !== b.key || isStore(a.key) || a.cadence.months !== 1 || b.cadence.months !== 1) return false;
  const [mine, theirs] = [a.points.at(-1), b.points.at(-1)];
  if (!mine || !theirs || Math.abs(mine.day - theirs.day) > 21 || Math.abs(a.points.length - b.points.length) > 1)
    return false;
  const prices = new Set(b.points.map(({ amount }) => amount));
  if (shareOf(a.points, ({ amount }) => [...prices].some((price) => isSamePrice(price, amount))) < 0.6) return false;
  const [day = 0, otherDay = 0] = [a, b].map(
    ({ points }) =>
      bestOf(
        groupBy(points, ({ dayOfMonth }) => dayOfMonth),
        ([, on]) => on.length,
      )?.[0],
  );
  const apart = Math.abs(day - otherDay);
  return isLarge(a.points) ? apart >= 13 && apart <= 17 : apart === 15 && !vendorByKey(a.key);
}

/** Makes one series of each two that pay one bill twice a month. */
export function joinHalves(all: readonly Series[]): Series[] {
  const joined: Series[] = [];
  for (const series of all) {
    const half = joined.find((other) => areHalves(other, series));
    const points = half && [...half.points, ...series.points].toSorted((a, b) => a.day - b.day);
    if (half) Object.assign(half, { points, cadence: cadenceOf(TWICE_A_MONTH) });
    else joined.push(series);
  }
  return joined;
}
