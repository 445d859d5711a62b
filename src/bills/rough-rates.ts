import { decimalsOf, type Money } from '../values/money.js';

// Rounded units to the US dollar. They serve where no better rate is known, and a total that uses them says so.
// prettier-ignore
const PER_DOLLAR: Partial<Record<string, number>> = {
  AED: 3.7, ARS: 1400, AUD: 1.5, BDT: 120, BGN: 1.7, BHD: 0.38, BRL: 5.5, CAD: 1.4, CHF: 0.8, CLP: 950, CNY: 7.2,
  COP: 4000, CZK: 22, DKK: 6.6, EGP: 49, EUR: 0.9, GBP: 0.75, HKD: 7.8, HUF: 350, IDR: 16_000, ILS: 3.5, INR: 87,
  ISK: 130, JOD: 0.71, JPY: 150, KES: 130, KRW: 1400, KWD: 0.31, KZT: 520, MAD: 9.5, MXN: 19, MYR: 4.3, NGN: 1500,
  NOK: 10, NZD: 1.7, OMR: 0.38, PEN: 3.6, PHP: 57, PKR: 280, PLN: 3.8, QAR: 3.6, RON: 4.5, RSD: 105, RUB: 85,
  SAR: 3.75, SEK: 10, SGD: 1.3, THB: 33, TRY: 41, TWD: 31, UAH: 42, USD: 1, VND: 26_000, ZAR: 18,
};

/** Minor units of `currency`, or null where either rate is missing. */
export function roughlyIn(money: Money, currency: string): number | null {
  const from = PER_DOLLAR[money.currency];
  const to = PER_DOLLAR[currency];
  if (from === undefined || to === undefined) return null;
  return Math.round(((money.amountMinor * to) / from) * 10 ** (decimalsOf(currency) - decimalsOf(money.currency)));
}
