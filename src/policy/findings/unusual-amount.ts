import type { Bill } from '../../bills/bill.js';
import { daysBetween, type CalendarDate } from '../../values/dates.js';
import type { Money } from '../../values/money.js';
import type { JudgeContext } from '../context.js';
import type { Finding, Judgement, LedgerFacts } from '../finding.js';
import { keepRuleFor } from '../rules.js';
import { escalated, underRule } from '../tiers.js';
import { isStale } from '../timing.js';

interface Amount extends Money {
  date: CalendarDate;
  disputed: boolean;
}

const FEWEST_AMOUNTS = 4;
const SEASON_DAYS = 45;
const LEAST_MARGIN = 0.25;
const SPREADS = 1.5;
/** An invoice is collected within this many days. */
const COLLECTION_DAYS = 45;

/** A variable bill has no price, so its latest amount is held against its own past. */
export function judgeUnusualAmount(bill: Bill, { today, settings, rules }: JudgeContext): Judgement[] {
  const amounts = bill.variable ? amountsOf(bill) : [];
  const latest = amounts.pop();
  if (!latest || isStale(latest.date, today)) return [];
  const past = amounts.filter(({ currency }) => currency === latest.currency);
  const norm = normFor(latest.date, past, bill.category === 'utility');
  if (!norm || latest.amountMinor <= norm.limit) return [];

  // A level that the owner has kept, or that the last amount had already reached, is no news.
  const kept = bill.instructions.flatMap((instruction) =>
    instruction.kind === 'accept_price' &&
    instruction.price?.currency === latest.currency &&
    daysBetween(instruction.date, today) <= 365
      ? [instruction.price.amountMinor]
      : [],
  );
  const known = Math.max(norm.usual, past.at(-1)?.amountMinor ?? 0, ...kept);
  if (latest.amountMinor <= known * (1 + settings.tolerancePercent / 100)) return [];

  const to = { amountMinor: latest.amountMinor, currency: latest.currency };
  const finding: Finding<LedgerFacts> = {
    facts: {
      kind: 'price_rise',
      from: { amountMinor: norm.usual, currency: to.currency },
      to,
      interval: bill.interval,
      percent: Math.round((to.amountMinor / norm.usual - 1) * 100),
      startsOn: latest.date,
      cause: 'unusual_amount',
      disputed: latest.disputed,
    },
    subject: `${to.amountMinor} ${to.currency}`,
    actBy: null,
  };
  const rule = latest.disputed ? undefined : keepRuleFor(rules, bill, to, bill.interval);
  return [rule ? underRule(finding, rule) : escalated(finding)];
}

/** Charges, and the invoices that no charge has matched. */
function amountsOf({ charges, notices }: Bill): Amount[] {
  const invoices = notices.flatMap(({ kind, date, amountMinor, currency, disputed = false }) => {
    if (kind !== 'bill' || amountMinor === null || currency === null) return [];
    const isCollected = charges.some(
      (charge) => charge.amountMinor === amountMinor && Math.abs(daysBetween(date, charge.date)) <= COLLECTION_DAYS,
    );
    return isCollected ? [] : [{ date, amountMinor, currency, disputed }];
  });
  return [...charges.map((charge) => ({ ...charge, disputed: false })), ...invoices]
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
    return { usual, limit: usual * (isSeasonal ? 3 : 2) };
  }
  const mean = year.reduce((sum, amount) => sum + amount, 0) / year.length;
  const spread = Math.sqrt(year.reduce((sum, amount) => sum + (amount - mean) ** 2, 0) / year.length);
  const usual = Math.max(...season, year[Math.floor(year.length / 2)] ?? 0);
  return { usual, limit: usual + Math.max(SPREADS * spread, LEAST_MARGIN * usual) };
}
