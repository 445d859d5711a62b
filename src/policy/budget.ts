import { homeTotal, sumOf, type HomeTotal, type Rates, type Sum } from '../bills/home-money.js';
import { bestOf } from '../bills/lists.js';
import { isPaidFor, yearlyCost } from '../bills/yearly.js';
import type { Budget } from '../values/budget.js';
import { timesAYear } from '../values/cadence.js';
import type { Money } from '../values/money.js';
import type { BillSummary } from './bill-summary.js';
import { comingPrice } from './coming-price.js';

/** A year of each bill that a budget covers, by its id. */
export type Counted = Partial<Record<string, Money>>;

export interface Standing {
  budget: Budget;
  /** In the budget's currency, for its period. */
  total: HomeTotal;
  isOver: boolean;
  costs: { bill: BillSummary; year: Sum }[];
}

function totalFor(budget: Budget, years: readonly Sum[], rates: Rates): HomeTotal {
  const times = timesAYear(budget.interval);
  const sums = years.map((year) => ({ ...year, amountMinor: Math.round(year.amountMinor / times) }));
  return homeTotal(sums, { ...rates, currency: budget.currency, isHome: true });
}

/** Bills count at their coming price. A private one never does, or the figure that all can read would give it away. */
export function standingOf(budget: Budget, bills: readonly BillSummary[], rates: Rates): Standing {
  const costs = bills
    .filter((bill) => !bill.isPrivate && isPaidFor(bill))
    .filter(({ category }) => budget.category === null || category?.toLowerCase() === budget.category)
    .flatMap((bill) => sumOf(bill, yearlyCost(bill, comingPrice(bill))).map((year) => ({ bill, year })));
  const total = totalFor(
    budget,
    costs.map(({ year }) => year),
    rates,
  );
  return { budget, total, isOver: total.amountMinor > budget.amountMinor, costs };
}

export function countedIn({ costs }: Standing): Counted {
  return Object.fromEntries(
    costs.map(({ bill, year: { amountMinor, currency } }) => [bill.id, { amountMinor, currency }]),
  );
}

/**
 * The bill that added most, where what is new or dearer since `counted` takes the budget over. Both sides are converted
 * at today's rates, so a rate that moves is never the cause.
 */
export function whatTookItOver(
  standing: Standing,
  counted: Counted,
  rates: Rates,
): Standing['costs'][number] | undefined {
  const { budget, costs, isOver } = standing;
  const before = ({ bill, year }: Standing['costs'][number]): Sum => {
    const was = counted[bill.id] ?? { ...year, amountMinor: 0 };
    return was.currency === year.currency ? { ...year, amountMinor: Math.min(was.amountMinor, year.amountMinor) } : was;
  };
  const minorOf = (years: Sum[]): number => totalFor(budget, years, rates).amountMinor;
  if (!isOver || minorOf(costs.map(before)) > budget.amountMinor) return undefined;
  return bestOf(costs, (cost) => minorOf([cost.year]) - minorOf([before(cost)]));
}
