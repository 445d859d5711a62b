import { describeCadence, timesAYear, type Interval } from './cadence.js';

/** Integer minor units of an ISO 4217 currency. Two currencies are summed only through a rate that is named. */
export interface Money {
  amountMinor: number;
  currency: string;
}

// From ISO 4217 and not from Intl, whose idea of a currency's decimals differs from it and moves between Node versions.
const NO_DECIMALS = new Set('BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF'.split(' '));
const THREE_DECIMALS = new Set('BHD IQD JOD KWD LYD OMR TND'.split(' '));

let knownCurrencies: Set<string> | undefined;

export function isCurrency(code: string): boolean {
  knownCurrencies ??= new Set(Intl.supportedValuesOf('currency'));
  return knownCurrencies.has(code);
}

export function decimalsOf(currency: string): number {
  if (NO_DECIMALS.has(currency)) return 0;
  return THREE_DECIMALS.has(currency) ? 3 : 2;
}

/** Exact, from a plain decimal such as `-12.5`. Null if it is not one, is too large, or is finer than the currency. */
export function toMinor(decimal: string, currency: string): number | null {
  const match = /^(-?)(\d{1,15})(?:\.(\d{0,12}))?$/.exec(decimal);
  if (!match) return null;
  const [, sign, whole, fraction = ''] = match;
  const decimals = decimalsOf(currency);
  if (/[1-9]/.test(fraction.slice(decimals))) return null;
  const minor = Number(`${whole}${fraction.slice(0, decimals).padEnd(decimals, '0')}`);
  if (!Number.isSafeInteger(minor)) return null;
  return sign && minor > 0 ? -minor : minor;
}

/** The inverse of `toMinor`. */
export function toDecimal({ amountMinor, currency }: Money): string {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(amountMinor)).padStart(decimals + 1, '0');
  const whole = digits.slice(0, digits.length - decimals);
  return `${amountMinor < 0 ? '-' : ''}${whole}${decimals ? `.${digits.slice(-decimals)}` : ''}`;
}

/** The same figure in another currency, which is no conversion. Null where it is finer than that currency. */
export function sameFigureIn(money: Money, currency: string): Money | null {
  const amountMinor = toMinor(toDecimal(money), currency);
  return amountMinor === null ? null : { amountMinor, currency };
}

export function moneyOf(holder: { amountMinor: number | null; currency: string | null }): Money | null {
  const { amountMinor, currency } = holder;
  return amountMinor === null || currency === null ? null : { amountMinor, currency };
}

export function groupThousands(decimal: string): string {
  return decimal.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** "1,299.00 USD". The code is spelled out because `$` and `kr` each name several currencies. */
export function formatMoney(money: Money): string {
  return `${groupThousands(toDecimal(money))} ${money.currency}`;
}

/** "12.99 USD a month". */
export function formatPrice(money: Money, interval: Interval | null): string {
  return interval ? `${formatMoney(money)} ${describeCadence(interval)}` : formatMoney(money);
}

export function perYear(money: Money, interval: Interval): Money {
  return { amountMinor: Math.round(money.amountMinor * timesAYear(interval)), currency: money.currency };
}

export function perMonth(money: Money, interval: Interval): Money {
  return { amountMinor: Math.round((money.amountMinor * timesAYear(interval)) / 12), currency: money.currency };
}

/** One total for each currency, in the order of their codes. */
export function sumByCurrency(amounts: Iterable<Money>): Money[] {
  const totals = new Map<string, number>();
  for (const { amountMinor, currency } of amounts) totals.set(currency, (totals.get(currency) ?? 0) + amountMinor);
  return [...totals]
    .map(([currency, amountMinor]) => ({ amountMinor, currency }))
    .toSorted((a, b) => (a.currency < b.currency ? -1 : 1));
}

/** "100.00 EUR + 5.00 RON". */
export function formatTotal(amounts: Iterable<Money>): string {
  return sumByCurrency(amounts).map(formatMoney).join(' + ') || 'nothing';
}

/** Parts that add up exactly. Spare minor units go to the largest remainders, and on a tie to the earliest share. */
export function splitByShares(amountMinor: number, shares: readonly number[]): number[] {
  const total = BigInt(shares.reduce((sum, share) => sum + share, 0));
  const size = BigInt(Math.abs(amountMinor));
  const parts = shares.map((share) => ({
    minor: Number((size * BigInt(share)) / total),
    remainder: Number((size * BigInt(share)) % total),
  }));
  const spare = Number(size) - parts.reduce((sum, { minor }) => sum + minor, 0);
  for (const part of parts.toSorted((a, b) => b.remainder - a.remainder).slice(0, spare)) part.minor += 1;
  return parts.map(({ minor }) => (amountMinor < 0 ? 0 - minor : minor));
}
