import type { Bill, Price } from '../../bills/bill.js';
import { bestOf, medianOf } from '../../bills/lists.js';
import { isLevy } from '../../bills/payees/payee-kind.js';
import { approximateDays } from '../../values/cadence.js';
import { daysBetween, type CalendarDate } from '../../values/dates.js';
import { moneyOf, perYear, type Money } from '../../values/money.js';
import { isAboveAutoApprove } from '../auto-approve.js';
import type { JudgeContext } from '../context.js';
import type { Finding, Judgement, LedgerFacts } from '../finding.js';
import { keepRuleFor } from '../rules.js';
import { escalated, underRule } from '../tiers.js';
import { isStale } from '../timing.js';

interface Amount extends Money {
  date: CalendarDate;
  disputed: boolean;
}

const METERED = new Set(['hosting', 'ai', 'phone', 'utility']);
const FEWEST_AMOUNTS = 4;
const SEASON_DAYS = 45;
const LEAST_JUMP = 1.5;
const SEAT_DAYS = 180;
const SPREADS = 1.5;
const FAR_PAST = 2;
/** Long enough to hold last year's extra, even if it came early. */
const PAST_DAYS = 550;
/** An invoice is collected within this many days. */
const COLLECTION_DAYS = 45;

type Jump = Pick<Extract<LedgerFacts, { kind: 'spend_jump' }>, 'from' | 'to' | 'startsOn' | 'seats'> & {
  disputed?: boolean;
};

function money({ amountMinor, currency }: Money): Money {
  return { amountMinor, currency };
}

/** The totals that the owner has kept in the last year. */
function keptTotals({ instructions, currency }: Bill, today: CalendarDate): number[] {
  return instructions.flatMap((one) =>
    one.kind === 'accept_price' && one.price?.currency === currency && daysBetween(one.date, today) <= 365
      ? one.price.amountMinor
      : [],
  );
}

/** A statement does not say what a sum paid for. Where its sums have varied, only one far past them all is news. */
function isNearItsPast(high: Money, since: CalendarDate, bill: Bill): boolean {
  if (bill.notices.length > 0) return false;
  const past = amountsOf(bill)
    .filter(({ date, currency }) => currency === high.currency && date < since)
    .filter(({ date }) => daysBetween(date, since) <= PAST_DAYS)
    .map(({ amountMinor }) => amountMinor);
  const reach = bill.category === 'utility' ? 1 : FAR_PAST;
  return new Set(past).size > 1 && high.amountMinor <= Math.max(...past) * reach;
}

/** One high line of a statement is mostly something that was ordered. Only a meter runs up a large sum unnoticed. */
function isNewsAtOnce({ from, to }: Jump, bill: Bill, { settings }: JudgeContext): boolean {
  const more = { ...to, amountMinor: to.amountMinor - from.amountMinor };
  return bill.notices.length > 0 || (METERED.has(bill.category ?? '') && isAboveAutoApprove(more, bill, settings));
}

/** A variable bill has no price, so the least of its last `count` amounts is held against its own past. */
function inLast(count: number, bill: Bill, { today, settings }: JudgeContext): Jump | null {
  const amounts = amountsOf(bill);
  const last = amounts.splice(-count);
  const [first, latest, least] = [last[0], last.at(-1), bestOf(last, ({ amountMinor }) => -amountMinor)];
  if (!first || !latest || !least) return null;
  const past = amounts.filter(({ currency }) => currency === least.currency);
  const norm = normFor(latest.date, past, bill.category === 'utility');
  if (!norm || least.amountMinor <= norm.limit || isNearItsPast(least, first.date, bill)) return null;
  // A level that the owner has kept, or that the last amount had already reached, is no news.
  const known = Math.max(norm.usual, past.at(-1)?.amountMinor ?? 0, ...keptTotals(bill, today));
  if (least.amountMinor <= known * (1 + settings.tolerancePercent / 100)) return null;
  const from = { amountMinor: norm.usual, currency: latest.currency };
  return { from, to: money(least), startsOn: latest.date, disputed: latest.disputed };
}

function inUse(bill: Bill, context: JudgeContext): Jump | null {
  const once = inLast(1, bill, context);
  if (once && isNewsAtOnce(once, bill, context)) return once;
  const twice = bill.notices.length === 0 ? inLast(2, bill, context) : null;
  const first = bill.charges.at(-2);
  if (!twice || !first || first.amountMinor > twice.to.amountMinor * LEAST_JUMP) return null;
  // The first of the two has had its card.
  return !isNewsAtOnce({ ...twice, to: first }, bill, context) ? twice : null;
}

/** Seats that were added over the last half year, and since the owner last kept the bill, at today's price for each. */
function inSeats(bill: Bill, { today }: JudgeContext): Jump | null {
  const paid = bill.prices.filter(({ from, currency }) => from <= today && currency === bill.currency);
  const last = paid.at(-1);
  if (!last || last.evidenceId === null) return null;
  const kept = keptTotals(bill, today);
  const first = paid.findLastIndex(
    (price) =>
      price.interval !== last.interval ||
      daysBetween(price.from, last.from) > SEAT_DAYS ||
      kept.includes(price.amountMinor),
  );
  const seatsOf = ({ amountMinor, unitMinor }: Price): number => Math.round(amountMinor / unitMinor);
  const before = Math.min(...paid.slice(Math.max(0, first)).map(seatsOf));
  const from = { amountMinor: before * last.unitMinor, currency: last.currency };
  return { from, to: money(last), startsOn: last.from, seats: [before, seatsOf(last)] };
}

function inSpike(bill: Bill, context: JudgeContext): Jump | null {
  const price = moneyOf(bill);
  const { spike } = bill;
  if (!spike || !price || isNearItsPast(spike, spike.date, bill)) return null;
  const jump = { from: price, to: money(spike), startsOn: spike.date };
  return isNewsAtOnce(jump, bill, context) ? jump : null;
}

/** Seats or use, and not the unit price, raise a bill by half and by over auto-approve a year. */
export function judgeSpendJump(bill: Bill, context: JudgeContext): Judgement[] {
  const { today, settings, rules } = context;
  const found = bill.variable ? inUse(bill, context) : (inSpike(bill, context) ?? inSeats(bill, context));
  if (!found || bill.category === 'tax' || isLevy(bill.rows) || isStale(found.startsOn, today)) return [];
  const { disputed, ...jump } = found;
  const { from, to } = jump;
  const { interval } = bill;
  const more = perYear({ ...to, amountMinor: to.amountMinor - from.amountMinor }, interval ?? 'P1Y');
  if (to.amountMinor < from.amountMinor * LEAST_JUMP || !isAboveAutoApprove(more, bill, settings)) return [];
  const finding: Finding<LedgerFacts> = {
    facts: {
      kind: 'spend_jump',
      ...jump,
      interval,
      percent: Math.round((to.amountMinor / from.amountMinor - 1) * 100),
    },
    subject: `${to.amountMinor} ${to.currency}`,
    actBy: null,
  };
  const rule = disputed ? undefined : keepRuleFor(rules, bill, to, interval);
  return [rule ? underRule(finding, rule) : escalated(finding)];
}

/** Charges that were not given back, and the invoices that no charge has matched. */
function amountsOf({ charges, notices, interval }: Bill): Amount[] {
  const invoices = notices.flatMap(({ kind, date, amountMinor, currency, disputed = false }) => {
    if (kind !== 'bill' || amountMinor === null || currency === null) return [];
    const isCollected = charges.some(
      (charge) => charge.amountMinor === amountMinor && Math.abs(daysBetween(date, charge.date)) <= COLLECTION_DAYS,
    );
    return isCollected ? [] : [{ date, amountMinor, currency, disputed }];
  });
  const kept = charges.filter(({ amountMinor, refundedMinor }) => refundedMinor < amountMinor);
  const usual = medianOf(kept.map(({ amountMinor }) => amountMinor));
  const paid = kept.map(({ amountMinor, currency, date }, at) => {
    // A high line that follows months with none pays for them all.
    const before = notices.length === 0 ? kept[at - 1] : undefined;
    const days = before && amountMinor > usual * LEAST_JUMP ? daysBetween(before.date, date) : 0;
    const periods = interval ? Math.max(1, Math.round(days / approximateDays(interval))) : 1;
    return { amountMinor: Math.round(amountMinor / periods), currency, date, disputed: false };
  });
  return [...paid, ...invoices]
    .filter(({ amountMinor }) => amountMinor > 0)
    .toSorted((a, b) => daysBetween(b.date, a.date));
}

function normFor(date: CalendarDate, past: Amount[], isSeasonal: boolean): { usual: number; limit: number } | null {
  const between = (nearest: number, farthest: number): number[] =>
    past
      .filter((amount) => daysBetween(amount.date, date) >= nearest && daysBetween(amount.date, date) <= farthest)
      .map(({ amountMinor }) => amountMinor);
  const year = between(0, 372).toSorted((a, b) => a - b);
  if (year.length < FEWEST_AMOUNTS) return null;

  const season = between(365 - SEASON_DAYS, 365 + SEASON_DAYS);
  if (season.length === 0) {
    // A first winter may be far above a first summer, so only a leap counts.
    const usual = Math.max(...year);
    return { usual, limit: usual * (isSeasonal ? 3 : 1) };
  }
  const mean = year.reduce((sum, amount) => sum + amount, 0) / year.length;
  const spread = Math.sqrt(year.reduce((sum, amount) => sum + (amount - mean) ** 2, 0) / year.length);
  const usual = Math.max(...season, year[Math.floor(year.length / 2)] ?? 0);
  return { usual, limit: usual + SPREADS * spread };
}
