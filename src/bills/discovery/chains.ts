import { approximateDays, intervalOf, splitInterval, type Interval } from '../../values/cadence.js';
import { partsOf, type CalendarDate } from '../../values/dates.js';
import { ratioOf } from '../amounts.js';
import { meanOf, medianOf, shareOf } from '../lists.js';
import { slackOf } from '../timing.js';

/** A payment, with its date as numbers because it is compared with many others. */
export interface Point {
  day: number;
  month: number;
  dayOfMonth: number;
  amount: number;
  sourceId: string;
}

export interface Cadence {
  interval: Interval;
  days: number;
  /** Zero for a cadence counted in weeks. */
  months: number;
  slack: number;
  /** The most periods between two payments of one chain. */
  longestStep: number;
}

/** Payments that follow one another at a cadence, in date order. */
export interface Chain<P extends Point> {
  points: P[];
  cadence: Cadence;
}

type Scored<P extends Point> = Chain<P> & { score: number };

const DAY_MS = 86_400_000;
/** By a cadence's months. Two neighbours can each be off their due date, in opposite directions, and a year is renewed by hand within weeks. */
const DAYS_OFF: Partial<Record<number, number>> = { 1: 8, 12: 21 };
const MOST_CHAINS = 4;
const FEW = 8;
const LARGEST_RARE_STEP = 10;
const MOST_LOOKED_BACK = 24;
// A link scores at most 1.
const NEARLY_PERFECT = 0.92;

export function cadenceOf(interval: Interval): Cadence {
  const { count, unit } = splitInterval(interval);
  const months = { D: 0, W: 0, M: count, Y: 12 * count }[unit];
  const slack = DAYS_OFF[months] ?? Math.min(slackOf(interval), months ? Infinity : 3);
  return { interval, days: approximateDays(interval), months, slack, longestStep: months >= 6 ? 2 : 3 };
}

// The commoner cadence comes first, and wins a tie.
export const CADENCES = ['P1M', 'P1Y', 'P3M', 'P1W', 'P2W', 'P4W', 'P6M', 'P2M'].map(cadenceOf);

const firstDays = new Map<number, number>();

function firstDayOf(month: number): number {
  let day = firstDays.get(month);
  if (day === undefined) {
    day = Date.UTC(1970, month, 1) / DAY_MS;
    firstDays.set(month, day);
  }
  return day;
}

export function pointAt(date: CalendarDate, amount: number, sourceId: string): Point {
  const { year, month, day } = partsOf(date);
  const months = (year - 1970) * 12 + month - 1;
  return { day: firstDayOf(months) + day - 1, month: months, dayOfMonth: day, amount, sourceId };
}

export function gapsOf(points: readonly Point[]): number[] {
  return points.slice(1).map(({ day }, at) => day - (points[at]?.day ?? day));
}

/** The day on which a payment is due so many periods after this one. */
export function dueDay(from: Point, cadence: Cadence, periods: number): number {
  if (!cadence.months) return from.day + periods * cadence.days;
  const month = from.month + periods * cadence.months;
  return Math.min(firstDayOf(month) + from.dayOfMonth, firstDayOf(month + 1)) - 1;
}

/** The nearest whole number of periods between two payments, and by how many days the second is late. */
export function stepBetween(from: Point, to: Point, cadence: Cadence): { periods: number; late: number } {
  const periods = Math.round((to.day - from.day) / cadence.days);
  return { periods, late: to.day - dueDay(from, cadence, periods) };
}

function linkScore(from: Point, to: Point, cadence: Cadence): number {
  const periods = Math.round((to.day - from.day) / cadence.days);
  if (periods < 1 || periods > cadence.longestStep) return 0;
  if (Math.abs(to.day - from.day - periods * cadence.days) > cadence.slack + 3) return 0;
  const off = Math.abs(to.day - dueDay(from, cadence, periods));
  if (off > cadence.slack) return 0;
  const ratio = ratioOf(from.amount, to.amount);
  // A domain in spring and a server in autumn are not one half-yearly bill.
  if (cadence.months >= 6 && ratio > LARGEST_RARE_STEP) return 0;
  const change = Math.min(1, ratio - 1);
  const moved = from.sourceId === to.sourceId ? 0 : 0.15;
  return (1 - (0.5 * off) / Math.max(cadence.slack, 4) - 0.25 * change - moved) / (periods * Math.sqrt(periods));
}

function bestChain<P extends Point>(points: readonly P[], cadence: Cadence): Scored<P> | null {
  interface End {
    point: P;
    score: number;
    before: End | null;
  }
  const reach = cadence.longestStep * cadence.days + cadence.slack + 2;
  const ends: End[] = [];
  let last: End | null = null;
  for (const point of points) {
    const end: End = { point, score: 0, before: null };
    for (let at = ends.length - 1; at >= 0 && at >= ends.length - MOST_LOOKED_BACK; at -= 1) {
      const earlier = ends[at];
      if (!earlier || point.day - earlier.point.day > reach) break;
      if (earlier.score + 1 <= end.score) continue;
      const link = linkScore(earlier.point, point, cadence);
      if (link > 0 && earlier.score + link > end.score) {
        end.score = earlier.score + link;
        end.before = earlier;
      }
    }
    ends.push(end);
    if (end.score > (last?.score ?? 0)) last = end;
  }
  if (!last) return null;
  const chained: P[] = [];
  for (let end: End | null = last; end; end = end.before) chained.push(end.point);
  return { points: chained.toReversed(), cadence, score: last.score };
}

/** Most equal sums at a shop are so by chance, and this spares the search among them. */
function hasALink(points: readonly Point[], cadence: Cadence): boolean {
  for (const from of points)
    for (const to of points) if (to.day > from.day && linkScore(from, to, cadence) > 0) return true;
  return false;
}

function peelChains<P extends Point>(points: readonly P[], cadence: Cadence, most: number): Scored<P>[] {
  const span = (points.at(-1)?.day ?? 0) - (points[0]?.day ?? 0);
  if (span < cadence.days - cadence.slack - 3 || points.length > (span / cadence.days + 2) * most) return [];
  if (points.length <= FEW && !hasALink(points, cadence)) return [];
  const chains: Scored<P>[] = [];
  let rest = points;
  while (chains.length < Math.floor(most) && rest.length > 1) {
    const chain = bestChain(rest, cadence);
    if (!chain) break;
    chains.push(chain);
    const taken = new Set(chain.points);
    rest = rest.filter((point) => !taken.has(point));
  }
  return chains;
}

/** A few monthly charges that weekends have moved can be four weeks apart. */
function handicapOf({ interval }: Cadence): number {
  return interval === 'P4W' ? 0.25 : 0;
}

/**
 * The chains, best first, of the one cadence that explains the points best. Points are in date order.
 * A cadence is tried only if it would have at most `most` points to a period.
 */
export function findChains<P extends Point>(
  points: readonly P[],
  most: number = MOST_CHAINS,
  cadences: readonly Cadence[] = CADENCES,
): Chain<P>[] {
  if (points.length < 2) return [];
  let best: { chains: Chain<P>[]; worth: number } = { chains: [], worth: 0 };
  for (const cadence of cadences) {
    const chains = peelChains(points, cadence, most);
    // Each further chain counts for less, or a monthly bill would pass for three quarterly ones.
    const worth = chains.reduce((sum, { score }, at) => sum + (score - handicapOf(cadence)) * 0.8 ** at, 0);
    if (worth > best.worth) best = { chains, worth };
    if (best.worth >= NEARLY_PERFECT * (points.length - 1)) break;
  }
  return best.chains;
}

/**
 * Deliveries and plans at any other number of weeks or days. People's own visits come at such gaps too, but never to
 * the day. A count of days runs into weekends, which move it a little.
 */
export function findAtOddGaps<P extends Point>(points: P[]): Chain<P> | null {
  if (points.length < 4) return null;
  const gaps = gapsOf(points);
  const median = medianOf(gaps);
  const near = gaps.filter((gap) => Math.abs(gap - median) <= 3);
  const days = median % 7 === 0 ? median : Math.round(meanOf(near));
  const isWeeks = days % 7 === 0;
  const isUsual = CADENCES.some((usual) => Math.abs(usual.days - days) <= (usual.months ? 1.5 + usual.months / 2 : 0));
  // Twice a month is searched for by itself.
  if (isUsual || days < 9 || (days > 12 && days < 17) || days > 300 || (isWeeks && points.length < 5)) return null;
  if (shareOf(gaps, (gap) => Math.abs(gap - days) <= (isWeeks ? 1 : 2)) < 0.85) return null;
  const onOneDay = shareOf(points, ({ dayOfMonth }) => Math.abs(dayOfMonth - (points[0]?.dayOfMonth ?? 0)) <= 2) === 1;
  return { points, cadence: cadenceOf(onOneDay ? intervalOf(Math.round(days / 30.4), 'M') : intervalOf(days, 'D')) };
}
