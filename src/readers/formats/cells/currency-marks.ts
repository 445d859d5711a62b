import { isCurrency } from '../../../values/money.js';

const SIGNS = new Map(
  Object.entries({
    EUR: '€ euro euros eura',
    GBP: '£',
    USD: 'us$ u$s $us u$',
    CAD: 'c$ ca$',
    AUD: 'a$ au$',
    NZD: 'nz$',
    SGD: 's$ sg$',
    HKD: 'hk$',
    TWD: 'nt$ ntd',
    MXN: 'mx$',
    BRL: 'r$',
    CHF: 'fr sfr',
    PLN: 'zł zl',
    CZK: 'kč kc',
    HUF: 'ft',
    RON: 'lei',
    BGN: 'лв',
    RUB: '₽ руб р rur',
    UAH: '₴ грн',
    TRY: '₺ tl',
    ILS: '₪ nis',
    INR: '₹',
    // Shift JIS keeps the yen sign where ASCII has the backslash.
    JPY: '円 \\',
    CNY: 'rmb 人民币',
    KRW: '₩ 원',
    THB: '฿ บาท',
    VND: '₫ đ',
    PHP: '₱',
    IDR: 'rp',
    MYR: 'rm',
    NGN: '₦',
    KZT: '₸',
    KES: 'ksh',
    ZAR: 'r',
    PEN: 's/',
    CRC: '₡',
    PYG: '₲',
    GHS: '₵ gh₵',
    GEL: '₾',
    AZN: '₼',
    BDT: '৳',
    RSD: 'дин',
    EGP: 'e£',
    AED: 'د.إ',
    SAR: 'ر.س',
  }).flatMap(([code, signs]) => signs.split(' ').map((sign) => [sign, code] as const)),
);

export const SHARED_SIGNS = new Map(
  Object.entries({
    $: 'USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP JMD TTD BBD BSD BZD FJD NAD XCD',
    kr: 'SEK NOK DKK ISK',
    '¥': 'JPY CNY',
    元: 'CNY TWD',
    rs: 'INR PKR LKR NPR MUR',
  }).map(([sign, codes]) => [sign, codes.split(' ')]),
);

// Old statements are in these, and Intl forgets a currency once it is withdrawn.
const WITHDRAWN = new Set('BGN HRK LTL LVL EEK SKK DEM FRF NLG ITL BYR'.split(' '));

// Codes that are also everyday words or abbreviations in titles and column names.
const WORD_CODES = new Set('ALL TOP TRY CUP PEN GEL SOS MAD BOB BAM RON MOP AMD SIT CVE BAN'.split(' '));

/** The ISO code that a sign or code names, or the sign itself where several currencies share it. */
export function currencyMark(text: string): string | null {
  if (text.length > 5) return null;
  const sign = text.toLowerCase().replace(/\.$|(?<=^[a-z]{3})\$$/, '');
  if (SHARED_SIGNS.has(sign)) return sign;
  const code = sign.toUpperCase();
  return SIGNS.get(sign) ?? (isCurrency(code) || WITHDRAWN.has(text) ? code : null);
}

/** The currency that a column's name or a title mentions: "Amount (EUR)", "Betrag in €", "amount_usd". */
export function currencyIn(text: string): string | null {
  const words = text.slice(0, 300).normalize('NFKC');
  for (const [, word = ''] of words.matchAll(/(?<![\p{L}\d])(\p{L}{0,3}\$|\p{L}{2,5}(?![\p{L}\d])|[\p{Sc}円원元])/gu)) {
    const mark = currencyMark(word);
    const doubtful = WORD_CODES.has(word.toUpperCase()) || /^(?:fr|ft|rm|rp|tl|kc)$/i.test(word);
    if (mark && (!doubtful || words.includes(`(${word})`) || words.endsWith(` in ${word}`))) return mark;
  }
  return null;
}

export function isSharedSign(mark: string): boolean {
  return SHARED_SIGNS.has(mark);
}

/** Whether one sign could stand for either. */
export function shareASign(a: string, b: string): boolean {
  return [...SHARED_SIGNS.values()].some((codes) => codes.includes(a) && codes.includes(b));
}
