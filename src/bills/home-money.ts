import type { CalendarDate } from '../values/dates.js';
import type { DayRates } from '../values/exchange-rates.js';
import { decimalsOf, sumByCurrency, type Money } from '../values/money.js';
import type { BillFacts, Exchange } from './bill.js';
import { roughlyIn } from './rough-rates.js';

/** What sums are put into the home currency with. */
export interface Rates {
  currency: string;
  /** False while the household has no currency, and `currency` only stands in for one. */
  isHome: boolean;
  /** Oldest first. Empty unless the household has switched them on. */
  published: readonly DayRates[];
}

/** A sum, with what tells its worth at home. Without a day it is converted at the latest rates. */
export interface Sum extends Money {
  exchange?: Exchange | null;
  on?: CalendarDate;
}

export type RateSource = 'bank' | 'ecb' | 'rough';

export interface Converted {
  amountMinor: number;
  /** Null for a sum that is in the home currency already. */
  source: RateSource | null;
  /** The day of a published rate. */
  ratesOf?: CalendarDate;
}

export interface HomeTotal extends Money {
  isHome: boolean;
  /** The same, with each currency apart. */
  parts: Money[];
  /** The currencies that were converted, by the source of their rate. */
  rates: { source: RateSource; currencies: string[] }[];
  /** The days of the published rates that were used, oldest first. */
  ratesOf: CalendarDate[];
  /** What no rate is known for, and the total therefore lacks. */
  leftOut: Money[];
}

const SOURCES: readonly RateSource[] = ['bank', 'ecb', 'rough'];

/** A price of this bill, to be converted as its bank last did. */
export function sumOf({ lastExchange }: Pick<BillFacts, 'lastExchange'>, money: Money | null): Sum[] {
  return money ? [{ amountMinor: money.amountMinor, currency: money.currency, exchange: lastExchange }] : [];
}

function atPublishedRate({ amountMinor, currency, on }: Sum, rates: Rates): Converted | null {
  const { published } = rates;
  // None are published on a weekend, and none are held from before they were switched on.
  const day = published.findLast(({ date }) => !on || date <= on) ?? published[0];
  const [from, to] = [currency, rates.currency].map((code) => (code === 'EUR' ? 1 : day?.perEuro[code]));
  if (!day || !from || !to) return null;
  const scale = 10 ** (decimalsOf(rates.currency) - decimalsOf(currency));
  return { amountMinor: Math.round(((amountMinor * to) / from) * scale), source: 'ecb', ratesOf: day.date };
}

/** At what the bank really took, else at the published rate, else at a rough one. Null where none is known. */
export function atHome(sum: Sum, rates: Rates): Converted | null {
  const { amountMinor, currency, exchange } = sum;
  if (currency === rates.currency) return { amountMinor, source: null };
  if (
    exchange?.charged.currency === currency &&
    exchange.taken.currency === rates.currency &&
    exchange.charged.amountMinor > 0
  ) {
    const taken = (amountMinor * exchange.taken.amountMinor) / exchange.charged.amountMinor;
    return { amountMinor: Math.round(taken), source: 'bank' };
  }
  const published = atPublishedRate(sum, rates);
  if (published) return published;
  const rough = roughlyIn(sum, rates.currency);
  return rough === null ? null : { amountMinor: rough, source: 'rough' };
}

export function homeTotal(sums: readonly Sum[], rates: Rates): HomeTotal {
  let amountMinor = 0;
  const used = { bank: new Set<string>(), ecb: new Set<string>(), rough: new Set<string>() };
  const days = new Set<CalendarDate>();
  const leftOut: Money[] = [];
  for (const sum of sums) {
    const converted = atHome(sum, rates);
    if (!converted) leftOut.push(sum);
    amountMinor += converted?.amountMinor ?? 0;
    if (converted?.source) used[converted.source].add(sum.currency);
    if (converted?.ratesOf) days.add(converted.ratesOf);
  }
  return {
    amountMinor,
    currency: rates.currency,
    isHome: rates.isHome,
    parts: sumByCurrency(sums),
    rates: SOURCES.flatMap((source) =>
      used[source].size > 0 ? { source, currencies: [...used[source]].toSorted() } : [],
    ),
    ratesOf: [...days].toSorted(),
    leftOut: sumByCurrency(leftOut),
  };
}
