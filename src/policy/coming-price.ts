import type { BillFacts } from '../bills/bill.js';
import type { Interval } from '../values/cadence.js';
import { moneyOf, type Money } from '../values/money.js';
import type { FindingFacts } from './finding.js';

/** What the next renewal will cost. */
export function comingPrice(bill: BillFacts): Money | null {
  return moneyOf({ amountMinor: bill.nextAmountMinor ?? bill.amountMinor, currency: bill.currency });
}

/** The price that Keep accepts on a card with these findings. */
export function priceBeingKept(
  bill: BillFacts,
  findings: readonly FindingFacts[],
): { price: Money | null; interval: Interval | null } {
  const rise = findings.findLast((facts) => facts.kind === 'price_rise');
  if (rise) return { price: rise.to, interval: rise.interval ?? bill.interval };
  return { price: comingPrice(bill), interval: bill.interval };
}
