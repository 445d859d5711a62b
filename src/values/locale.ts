import { dateFromParts, MONTH_NAMES } from './dates.js';
import { decimalsOf, isCurrency } from './money.js';

const MONTHS = MONTH_NAMES.map((name) => name.slice(0, 3));
/** What `formatMoney` and `formatDate` write. */
const PLAIN = new RegExp(
  String.raw`(?<![\w.,])(?:(\d{1,3}(?:,\d{3}){0,4})(?:\.(\d{2,3}))? ([A-Z]{3})|(\d{1,2}) (${MONTHS.join('|')}) (\d{4}))\b`,
  'g',
);
/** The sentences around them are English, so digits and years stay those that English uses. */
const WESTERN = { numberingSystem: 'latn', calendar: 'gregory' };

const moneyFormats = new Map<string, Intl.NumberFormat>();
const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** `de-AT` for `de_AT.UTF-8` or a browser's `de-AT,de;q=0.9`. Null for one that is not known. */
export function localeOf(text: string): string | null {
  const tag = /^[a-z]{2,3}(?:[_-][a-z]{4})?(?:[_-](?:[a-z]{2}|\d{3}))?(?=$|[.,;@])/i.exec(text.trim())?.[0];
  return (tag && Intl.NumberFormat.supportedLocalesOf(tag.replaceAll('_', '-'))[0]) || null;
}

function localMoney(locale: string, whole: string, fraction: string, currency: string): string | null {
  const digits = decimalsOf(currency);
  if (!isCurrency(currency) || fraction.length !== digits) return null;
  const key = `${locale} ${currency}`;
  const format =
    moneyFormats.get(key) ??
    new Intl.NumberFormat(locale, {
      ...WESTERN,
      style: 'currency',
      currency,
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
  moneyFormats.set(key, format);
  return format.format(Number(`${whole.replaceAll(',', '')}.${fraction}`));
}

function localDate(locale: string, day: string, month: string, year: string): string | null {
  const date = dateFromParts(Number(year), MONTHS.indexOf(month) + 1, Number(day));
  const format =
    dateFormats.get(locale) ?? new Intl.DateTimeFormat(locale, { ...WESTERN, dateStyle: 'medium', timeZone: 'UTC' });
  dateFormats.set(locale, format);
  return date && format.format(new Date(date));
}

/** Everything is worded and stored with plain money and dates. This writes them the local way, just before a person reads them. */
export function inLocale(text: string, locale: string | null): string {
  if (!locale) return text;
  return text.replace(
    PLAIN,
    (
      plain,
      whole: string | undefined,
      fraction: string | undefined,
      currency: string,
      day: string,
      month: string,
      year: string,
    ) => (whole ? localMoney(locale, whole, fraction ?? '', currency) : localDate(locale, day, month, year)) ?? plain,
  );
}
