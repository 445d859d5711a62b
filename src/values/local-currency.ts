// The countries of each currency. One that commonly banks in two, such as Zimbabwe or Lebanon, is left out.
// prettier-ignore
const COUNTRIES: Record<string, string> = {
  EUR: 'AD AT AX BE BG BL CY DE EE ES FI FR GF GP GR HR IE IT LT LU LV MC ME MF MQ MT NL PM PT RE SI SK SM VA XK YT',
  USD: 'US AS EC GU MP PA PR SV TC VG VI', GBP: 'GB GG IM JE', CHF: 'CH LI', DKK: 'DK FO GL', NOK: 'NO SJ',
  XAF: 'CF CG CM GA GQ TD', XOF: 'BF BJ CI GW ML NE SN TG', XCD: 'AG AI DM GD KN LC MS VC', XPF: 'NC PF WF',
};

// The code of each of these begins with that of its one country.
const NATIONAL = `
  AED AFN ALL AMD AOA ARS AUD AZN BAM BBD BDT BHD BMD BND BOB BRL BSD BWP BYN BZD CAD CLP CNY COP CRC CZK DOP DZD EGP
  ETB FJD GEL GHS GIP GTQ HKD HNL HUF IDR ILS INR IQD ISK JMD JOD JPY KES KGS KRW KWD KYD KZT LKR MAD MDL MGA MKD MMK
  MNT MOP MUR MVR MWK MXN MYR MZN NAD NGN NIO NPR NZD OMR PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SEK SGD THB
  TJS TND TRY TTD TWD TZS UAH UGX UYU UZS VND ZAR ZMW`;

const BY_COUNTRY = new Map([
  ...Object.entries(COUNTRIES).flatMap(([code, all]) => all.split(' ').map((country) => [country, code] as const)),
  ...(NATIONAL.match(/\w+/g) ?? []).map((code) => [code.slice(0, 2), code] as const),
]);

/** Node 20 has a property for this, and later versions a method. */
type ZonedLocale = Intl.Locale & { timeZones?: string[]; getTimeZones?: () => string[] | undefined };

function zonesOf(country: string): string[] {
  const locale: ZonedLocale = new Intl.Locale(`und-${country}`);
  return locale.getTimeZones?.() ?? locale.timeZones ?? [];
}

const byZone = new Map<string, string | null>();

/** Null for a zone of no country, such as UTC. */
export function currencyOfZone(timeZone: string): string | null {
  let currency = byZone.get(timeZone);
  if (currency === undefined) {
    const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
    currency = known === 'UTC' ? null : ([...BY_COUNTRY].find(([one]) => zonesOf(one).includes(known))?.[1] ?? null);
    byZone.set(timeZone, currency);
  }
  return currency;
}

/** For `de_AT.UTF-8` or `de-AT`. Servers all over the world are left at `en_US`, so it names no currency. */
export function currencyOfLocale(locale: string): string | null {
  const [, language, country = ''] = /^([a-z]{2,3})[_-](?:[A-Z][a-z]{3}[_-])?([A-Z]{2})\b/.exec(locale) ?? [];
  return language === 'en' && country === 'US' ? null : (BY_COUNTRY.get(country) ?? null);
}
