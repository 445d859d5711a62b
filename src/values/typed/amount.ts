import { decimalsOf, isCurrency, toMinor, type Money } from '../money.js';
import { refuseTyped, tidyTyped } from './text.js';

const EXAMPLES = 'Type something like "12.99", "12,99" or "12.99 EUR".';
const DOLLARS = 'USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU BRL';
// A sign means the household's currency if that is among its own, and otherwise the first.
const SIGNS = new Map(
  Object.entries({
    $: DOLLARS,
    dollar: DOLLARS,
    dollars: DOLLARS,
    us$: 'USD',
    c$: 'CAD',
    ca$: 'CAD',
    a$: 'AUD',
    au$: 'AUD',
    nz$: 'NZD',
    s$: 'SGD',
    hk$: 'HKD',
    nt$: 'TWD',
    mx$: 'MXN',
    r$: 'BRL',
    '€': 'EUR',
    euro: 'EUR',
    euros: 'EUR',
    '£': 'GBP EGP',
    pound: 'GBP EGP',
    pounds: 'GBP EGP',
    '¥': 'JPY CNY',
    yen: 'JPY',
    円: 'JPY',
    元: 'CNY TWD',
    '₩': 'KRW',
    원: 'KRW',
    '₹': 'INR',
    rs: 'INR PKR LKR NPR',
    zł: 'PLN',
    zl: 'PLN',
    kč: 'CZK',
    ft: 'HUF',
    lei: 'RON',
    fr: 'CHF',
    '₺': 'TRY',
    tl: 'TRY',
    '₪': 'ILS',
    '₴': 'UAH',
    '₽': 'RUB',
    '฿': 'THB',
    '₱': 'PHP',
    '₫': 'VND',
    '₦': 'NGN',
  }),
);
const CROWNS = ['SEK', 'NOK', 'DKK', 'ISK'];
// Where these are spent, a comma is never the decimal mark.
const COMMA_GROUPS = new Set('USD GBP AUD NZD SGD HKD TWD CNY INR MXN ILS PHP THB'.split(' '));
// Threes, or India's twos before a last three.
const GROUPED = /^[1-9]\d{0,2}([., '])(?:(?:\d{3}\1)*|(?:\d{2}\1)+)\d{3}$/;

function currencyOf(mark: string, defaultCurrency: string | null, text: string): string {
  if (mark === 'kr') {
    if (defaultCurrency && CROWNS.includes(defaultCurrency)) return defaultCurrency;
    refuseTyped(text, `could be in ${CROWNS.join(', ')}. Type the code, as in "99 SEK".`);
  }
  const candidates = SIGNS.get(mark)?.split(' ') ?? [mark.toUpperCase()].filter(isCurrency);
  if (defaultCurrency && candidates.includes(defaultCurrency)) return defaultCurrency;
  return candidates[0] ?? refuseTyped(text, `is not an amount in a known currency. ${EXAMPLES}`);
}

function currencyAmong(marks: string[], defaultCurrency: string | null, text: string): string {
  // In "$5 CAD" the code says which dollar.
  const preferred = marks.map((mark) => mark.toUpperCase()).find(isCurrency) ?? defaultCurrency;
  const [currency = defaultCurrency, other = currency] = marks.map((mark) => currencyOf(mark, preferred, text));
  if (currency === null)
    refuseTyped(
      text,
      'names no currency, and no home currency is set. Add its code, as in "12.99 EUR" or --currency EUR.',
    );
  return currency === other ? currency : refuseTyped(text, `names two currencies. ${EXAMPLES}`);
}

/** The figure as a plain decimal, or null if its separators make no sense. */
function plainDecimal(figure: string, currency: string, text: string): string | null {
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(figure) && decimalsOf(currency) > 0) {
    if (decimalsOf(currency) === 3 && figure.includes('.')) return figure;
    if (COMMA_GROUPS.has(currency) && figure.includes(',')) return figure.replace(',', '');
    // Likely a thousand, but a slip on 12.99 would make the price a thousand times too high.
    const fractional = figure.replace(',', '.').slice(0, figure.length - 3 + decimalsOf(currency));
    refuseTyped(text, `could be two amounts. Type "${figure.replace(/[.,]/, '')}" or "${fractional}".`);
  }
  if (GROUPED.test(figure)) return figure.replace(/\D/g, '');
  const [, whole = '', separator = '', fraction = ''] = /^(.*?)(?:([.,])(\d*))?$/.exec(figure) ?? [];
  if (!/^\d*$/.test(whole) && (!GROUPED.test(whole) || whole.includes(separator))) return null;
  return `${whole.replace(/\D/g, '') || '0'}.${fraction}`;
}

/** A price as people type it, with either decimal mark, and a currency's sign or code on either side. */
export function parseTypedAmount(text: string, defaultCurrency: string | null): Money {
  // "99,-" and "99:-" are whole amounts.
  const tidied = tidyTyped(text, EXAMPLES)
    .replace(/(?<=\d)[.,:]-{1,2}/, '')
    .replaceAll('’', "'")
    .replace(/(?<=\p{L})\./gu, ' ');
  if (/^\D*-\D*\d|\d ?-\D*$|^\(.*\d.*\)$/.test(tidied))
    refuseTyped(text, 'is negative. Type the price without a sign.');
  const match = /^([^\d.,]*)([.,]?\d(?:[\d.,' ]*\d)?)(\D*)$/.exec(tidied);
  const marks = `${match?.[1]} ${match?.[3]}`.split(' ').filter(Boolean);
  if (!match?.[2] || marks.length > 2) refuseTyped(text, `is not an amount. ${EXAMPLES}`);
  const currency = currencyAmong(marks, defaultCurrency, text);
  const decimal = plainDecimal(match[2], currency, text) ?? refuseTyped(text, `is not an amount. ${EXAMPLES}`);
  const amountMinor = toMinor(decimal, currency);
  if (amountMinor !== null) return { amountMinor, currency };
  if (Number(decimal) >= 1e12) refuseTyped(text, `is too large. ${EXAMPLES}`);
  return refuseTyped(text, `has too many decimals. Type ${currency} with ${decimalsOf(currency) || 'none'}.`);
}
