import type { Standing } from '../policy/budget.js';
import type { Budget } from '../values/budget.js';
import type { FindingFacts } from '../policy/finding.js';
import type { FindingText } from '../ports/card.js';
import { describeCadence } from '../values/cadence.js';
import { formatMoney, formatPrice } from '../values/money.js';
import { ratesText, totalText } from './total-text.js';

export function budgetName({ category }: Pick<Budget, 'category'>): string {
  return category ? `the ${category} budget` : 'the budget';
}

/** "The shared video bills come to 54.00 USD a month, 4.00 USD over the budget of 50.00 USD a month." */
export function overrunText({ budget, total }: Pick<Standing, 'budget' | 'total'>): string {
  const over = formatMoney({ ...budget, amountMinor: total.amountMinor - budget.amountMinor });
  const bills = `The shared ${budget.category ? `${budget.category} ` : ''}bills`;
  const sum = `${totalText(total)} ${describeCadence(budget.interval)}`;
  const words = `${bills} come to ${sum}, ${over} over the budget of ${formatPrice(budget, budget.interval)}.`;
  return [words, ratesText(total)].filter(Boolean).join(' ');
}

export function overBudgetText(facts: Extract<FindingFacts, { kind: 'over_budget' }>, name: string): FindingText {
  const what = facts.cause === 'new' ? name : `The rise at ${name}`;
  return { headline: `${what} takes you over ${budgetName(facts.budget)}`, detail: overrunText(facts) };
}
