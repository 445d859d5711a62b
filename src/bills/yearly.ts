import { moneyOf, type Money } from '../values/money.js';
import { paymentsAYear } from '../values/rhythm.js';
import type { BillFacts } from './bill.js';

/** A year of a bill at one of its prices, today's unless another is given. */
export function yearlyCost(bill: BillFacts, price: Money | null = moneyOf(bill)): Money | null {
  if (!price || !bill.interval) return null;
  const isComing = price.amountMinor === (bill.nextAmountMinor ?? bill.amountMinor);
  const counted = Math.round(price.amountMinor * paymentsAYear(bill.interval, bill.monthsOff));
  return { amountMinor: (isComing ? bill.yearlyMinor : null) ?? counted, currency: price.currency };
}

export function monthlyCost(bill: BillFacts, price?: Money | null): Money | null {
  const yearly = yearlyCost(bill, price);
  return yearly && { ...yearly, amountMinor: Math.round(yearly.amountMinor / 12) };
}

/** Whether it belongs in a running total. A trial costs nothing yet, and one that is being cancelled never will. */
export function isPaidFor({ status, isLeavingTrial }: BillFacts): boolean {
  return status === 'active' || (status === 'cancelling' && !isLeavingTrial);
}
