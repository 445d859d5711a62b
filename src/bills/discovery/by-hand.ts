import { ratioOf } from '../amounts.js';
import { bestOf, groupBy } from '../lists.js';
import { isSentByPayer, type PayeeKind } from '../payees/payee-kind.js';
import { CADENCES, gapsOf, type Chain } from './chains.js';
import { evidenceAgainstChance, evidenceAgainstHabit } from './likelihood.js';
import type { Payment } from './lines.js';
import { isVouchedFor } from './proof.js';
import { amountsOf, isLarge, isLeaping, isRoundAndChanging, isWild, ROUND_SUM } from './sums.js';

const INVOICED = CADENCES.filter(({ months }) => months >= 1);

// Evidence is the log of a likelihood ratio: 3 is twenty to one.
const SOME = 1;
const STRONG = 3;
const VERY_STRONG = 7;
const MOST_ASTRAY = 1.4;
const MOST_ASTRAY_AT_A_STRANGER = 1.15;

/** One price, invoiced every quarter or half year. Nobody visits a firm that bills so seldom and so evenly. */
function isOnePriceSeldom(chain: Chain<Payment>, kind: PayeeKind): boolean {
  const { points, cadence } = chain;
  const price = points[0]?.amount ?? 0;
  if (cadence.months < 3 || kind === 'personal' || points.some(({ amount }) => amount !== price)) return false;
  const astray = Math.max(...gapsOf(points).map((gap) => ratioOf(gap, cadence.days)));
  // Round sums go to a card, and some of them come back at even gaps.
  const isVouched = isVouchedFor(kind) && (kind !== 'mandate' || price % ROUND_SUM !== 0);
  if (isVouched) return astray <= MOST_ASTRAY;
  // A salon is paid by card, and an invoice by transfer.
  const isSent = kind === 'mandate' || points.every(({ row }) => isSentByPayer(row.description));
  return isSent && points.length >= 4 && isLarge(points) && astray <= MOST_ASTRAY_AT_A_STRANGER;
}

function isProven(chain: Chain<Payment>, kind: PayeeKind): boolean {
  const { points, cadence } = chain;
  if (points.length >= 3 && isOnePriceSeldom(chain, kind)) return true;
  if (points.length < 5 && kind !== 'contract') return false;
  if (cadence.months > 1 && isWild(chain)) return false;
  const againstChance = evidenceAgainstChance(chain);
  // A rare bill may be paid weeks early or late, but not seasons.
  if (cadence.months >= 6 && gapsOf(points).some((gap) => gap < 0.7 * cadence.days)) return false;
  // Whoever keeps paying a phone company has a bill there, however late.
  if (kind === 'contract') return againstChance >= (points.length >= 6 ? -STRONG : SOME);
  if (againstChance < SOME) return false;
  if (kind === 'biller') return againstChance >= STRONG;
  const againstHabit = evidenceAgainstHabit(chain);
  if (cadence.months > 1) return kind !== 'personal' && againstChance >= VERY_STRONG && againstHabit >= SOME;
  const amounts = amountsOf(chain);
  // Rent moves a little with the water or a fee that is billed beside it.
  if (amounts === 'close' && kind === 'mandate' && isLarge(points) && !isRoundAndChanging(chain)) return true;
  if (amounts === 'fixed') {
    // Haircuts and top-ups come in whole sums more often than premiums do.
    const isWhole = points.some(({ amount }) => amount % 100 === 0);
    return isLarge(points) || (againstChance >= STRONG && againstHabit >= (isWhole ? STRONG : SOME));
  }
  if (kind === 'personal' || againstChance < VERY_STRONG || isRoundAndChanging(chain) || isLeaping(chain)) return false;
  // A meter is read about every thirty days, and so its debits wander too.
  return againstHabit >= STRONG || (kind === 'mandate' && againstChance >= 2 * VERY_STRONG);
}

/** Of each day's payments, the one that is nearest to the sum before. */
function oneADay(points: readonly Payment[]): Payment[] {
  const kept: Payment[] = [];
  for (const own of groupBy(points, ({ day }) => day).values()) {
    const before = kept.at(-1)?.amount;
    const nearest = bestOf(own, ({ amount }) => -ratioOf(before ?? amount, amount));
    kept.push(...own.filter(({ amount }) => amount === nearest?.amount));
  }
  return kept;
}

/** At least three, and at most two a month. */
export function mayBeInvoices(points: readonly Payment[]): boolean {
  const days = (points.at(-1)?.day ?? 0) - (points[0]?.day ?? 0);
  return points.length >= 3 && days >= 15 * (points.length - 1);
}

/** All the payments as one bill that keeps no exact day, as when an invoice is paid by hand. */
export function paidByHand(points: Payment[], kind: PayeeKind): Chain<Payment> | null {
  if (kind === 'habit' || kind === 'tax' || kind === 'not_spending') return null;
  const readings = INVOICED.map((cadence) => ({ points, cadence }));
  const chain = bestOf(readings, evidenceAgainstChance);
  // Two months' invoices may be settled on one day. Two years' are not: those are two policies.
  const own = chain && chain.cadence.months >= 6 ? oneADay(points) : points;
  if (own.length < points.length) return paidByHand(own, kind);
  return chain && isProven(chain, kind) ? chain : null;
}
