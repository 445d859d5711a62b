import { isCurrency } from '../../values/money.js';

/** What each mark can mean, commonest first. */
const MARKS: Record<string, string> = {
  $: 'USD CAD AUD NZD SGD HKD MXN TWD ARS CLP COP',
  '€': 'EUR',
  '£': 'GBP',
  '¥': 'JPY CNY',
  '₩': 'KRW',
  '₹': 'INR',
  '₫': 'VND',
  '₽': 'RUB',
  '₺': 'TRY',
  '₪': 'ILS',
  '₸': 'KZT',
  '₱': 'PHP',
  '฿': 'THB',
  '₴': 'UAH',
  '₦': 'NGN',
  US$: 'USD',
  U$S: 'USD',
  $US: 'USD',
  C$: 'CAD',
  CA$: 'CAD',
  CDN$: 'CAD',
  $CA: 'CAD',
  A$: 'AUD',
  AU$: 'AUD',
  NZ$: 'NZD',
  S$: 'SGD',
  SG$: 'SGD',
  HK$: 'HKD',
  MX$: 'MXN',
  NT$: 'TWD',
  R$: 'BRL',
  'CN¥': 'CNY',
  'JP¥': 'JPY',
  RMB: 'CNY',
  kr: 'SEK NOK DKK ISK',
  Kr: 'SEK NOK DKK ISK',
  KR: 'SEK NOK DKK ISK',
  ZŁ: 'PLN',
  KČ: 'CZK',
  kronor: 'SEK',
  kroner: 'NOK DKK',
  zł: 'PLN',
  Kč: 'CZK',
  Ft: 'HUF',
  lei: 'RON',
  TL: 'TRY',
  Rs: 'INR PKR LKR',
  Rp: 'IDR',
  RM: 'MYR',
  R: 'ZAR',
  Fr: 'CHF',
  Franken: 'CHF',
  pesos: 'MXN ARS CLP COP',
  reais: 'BRL',
  złotych: 'PLN',
  đ: 'VND',
  руб: 'RUB',
  грн: 'UAH',
  euro: 'EUR',
  euros: 'EUR',
  euroa: 'EUR',
  euron: 'EUR',
  Euro: 'EUR',
  Euros: 'EUR',
  'ج.م': 'EGP',
  'E£': 'EGP',
  'د.إ': 'AED',
  'ر.س': 'SAR',
  KSh: 'KES',
  Ksh: 'KES',
  'GH₵': 'GHS',
  '৳': 'BDT',
  '₾': 'GEL',
  лв: 'BGN',
  'S/': 'PEN',
  COL$: 'COP',
  CLP$: 'CLP',
  AR$: 'ARS',
  EURO: 'EUR',
  රු: 'LKR',
  // As payment services hand them to a template.
  ...Object.fromEntries(
    'usd eur gbp chf cad aud nzd sek nok dkk pln czk brl inr jpy'.split(' ').map((code) => [code, code.toUpperCase()]),
  ),
  'US Dollar': 'USD',
  'US Dollars': 'USD',
  dollars: 'USD CAD AUD NZD',
  yen: 'JPY',
  円: 'JPY',
  원: 'KRW',
  元: 'CNY TWD',
  美元: 'USD',
  日元: 'JPY',
};

const CURRENCY_OF_COUNTRY = new Map(
  'ca:CAD au:AUD nz:NZD sg:SGD hk:HKD mx:MXN tw:TWD ar:ARS cl:CLP cn:CNY jp:JPY se:SEK no:NOK dk:DKK is:ISK pk:PKR lk:LKR in:INR us:USD uk:GBP ch:CHF pl:PLN br:BRL kr:KRW'
    .split(' ')
    .map((pair) => [pair.slice(0, 2), pair.slice(3)]),
);

/** Real codes that are more often words or products: "TOP 10", "PHP 8". They count only beside a figure with decimals. */
export const WORD_LIKE_CODES = new Set(
  'ALL TOP TRY CUP PEN PHP AMD MAD BOB GEL SOS MOP RON COP BAM SSP TMT CVE'.split(' '),
);

const MARK_SOURCES = Object.keys(MARKS)
  .toSorted((a, b) => b.length - a.length)
  .map((mark) => `${mark.replace(/[$.]/g, '\\$&')}${/\p{Script=Latin}$/u.test(mark) ? '(?![A-Za-z])' : ''}`);
const WORD_MARKS = MARK_SOURCES.filter((source) => /^[A-Za-z]/.test(source));
const SIGN_MARKS = MARK_SOURCES.filter((source) => !WORD_MARKS.includes(source));

/** Every mark, and anything shaped like a code. Those that are words are tried only where a word starts. */
export const CURRENCY_MARK = new RegExp(
  `(?<![A-Za-z])(?:${WORD_MARKS.join('|')}|[A-Z]{3}(?![A-Za-z]))|${SIGN_MARKS.join('|')}`,
  'g',
);

/** Empty where it is no currency. */
export function currenciesOf(mark: string): string[] {
  return MARKS[mark]?.split(' ') ?? (isCurrency(mark) ? [mark] : []);
}

export interface CurrencyEvidence {
  text: string;
  /** Those of the mail's language. */
  local: readonly string[];
  senderAddress: string;
  homeCurrency: string;
}

/** Currencies in the order in which the mail points to them: its codes, its sender's country, its language, and last the home's. */
export function likelyCurrencies({ text, local, senderAddress, homeCurrency }: CurrencyEvidence): string[] {
  const named = (text.match(/\b[A-Z]{3}\b|\b[A-Z]{1,2}\$/g) ?? [])
    .filter((mark) => !WORD_LIKE_CODES.has(mark))
    .flatMap(currenciesOf);
  const country = CURRENCY_OF_COUNTRY.get(senderAddress.slice(senderAddress.lastIndexOf('.') + 1));
  const byTax = /\bABN\b/.test(text) ? ['AUD'] : /\b(?:HST|QST|TVQ)\b/.test(text) ? ['CAD'] : [];
  const traditional = /[訂閱費續帳價會]/.test(text) && local.includes('TWD') ? ['TWD'] : [];
  const byLanguage = local.slice(0, 1);
  return [...new Set([...named, ...(country ? [country] : []), ...byTax, ...traditional, ...byLanguage, homeCurrency])];
}
