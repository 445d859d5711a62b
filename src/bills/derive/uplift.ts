import { addDays, daysBetween, type CalendarDate } from '../../values/dates.js';
import { ratioOf } from '../amounts.js';
import type { Price } from '../bill.js';
import type { TermFacts } from './term.js';

/** A price first seen this near to a term's beginning is that term's. */
const DAYS_AROUND_RENEWAL = 60;
const ROUNDING = 1.005;

function raised(price: Price, percent: number, from: CalendarDate): Price {
  const up = (minor: number): number => Math.round(minor * (1 + percent / 100));
  const { amountMinor, unitMinor, netUnitMinor, yearlyMinor } = price;
  return {
    ...price,
    amountMinor: up(amountMinor),
    unitMinor: up(unitMinor),
    netUnitMinor: netUnitMinor && up(netUnitMinor),
    yearlyMinor: yearlyMinor && up(yearlyMinor),
    from,
    origin: 'chosen',
    previousAmountMinor: null,
    evidenceId: null,
  };
}

/** Adds what the contract makes of the price at its renewal. That rise was signed for, so it is no news when it comes. */
export function withUplift(prices: Price[], { term: { upliftPercent }, termEnd }: TermFacts): Price[] {
  const last = prices.at(-1);
  if (!upliftPercent || !termEnd || !last) return prices;
  const signed = prices.map((price, at): Price => {
    const before = prices[at - 1];
    const isAgreed = before && ratioOf(before.unitMinor * (1 + upliftPercent / 100), price.unitMinor) <= ROUNDING;
    return isAgreed ? { ...price, origin: 'chosen' } : price;
  });
  const isQuoted =
    last.origin !== 'charged' && last.origin !== 'chosen' && daysBetween(last.from, termEnd) < DAYS_AROUND_RENEWAL;
  return isQuoted || last.from > termEnd ? signed : [...signed, raised(last, upliftPercent, addDays(termEnd, 1))];
}
