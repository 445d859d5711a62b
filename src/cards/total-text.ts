import type { HomeTotal, RateSource } from '../bills/home-money.js';
import type { Block } from '../ports/card.js';
import { formatDate } from '../values/dates.js';
import { formatMoney, formatTotal } from '../values/money.js';
import { note } from './blocks.js';

const AND = new Intl.ListFormat('en-GB');

/** One currency is not turned into another that nobody has chosen. */
export function isConverted({ rates, isHome, parts }: HomeTotal): boolean {
  return rates.length > 0 && (isHome || parts.length > 1);
}

/** "about 104.50 EUR". Whoever shows it also shows `ratesText`. */
export function totalText(total: HomeTotal): string {
  if (!isConverted(total)) return formatTotal(total.parts);
  return [`about ${formatMoney(total)}`, ...total.leftOut.map(formatMoney)].join(' + ');
}

function rateName(source: RateSource, days: readonly string[]): string {
  if (source === 'bank') return 'what the bank really took';
  if (source === 'rough') return 'a rough built-in rate';
  const [first, last] = [days[0], days.at(-1)].map((day) => day && formatDate(day));
  return first === last ? `the ECB's rate of ${first}` : `the ECB's rates from ${first} to ${last}`;
}

/** Which rates these totals used. Null where nothing needed one. */
export function ratesText(...totals: HomeTotal[]): string | null {
  const converted = totals.filter(isConverted);
  const days = converted.flatMap(({ ratesOf }) => ratesOf).toSorted();
  const uses = (['bank', 'ecb', 'rough'] as const).flatMap((source) => {
    const used = converted.flatMap(({ rates }) => rates.filter((rate) => rate.source === source));
    const currencies = [...new Set(used.flatMap((rate) => rate.currencies))].toSorted();
    return currencies.length > 0 ? `${AND.format(currencies)} at ${rateName(source, days)}` : [];
  });
  const lacking = totals.filter(({ isHome, parts }) => isHome || parts.length > 1).flatMap(({ leftOut }) => leftOut);
  const unknown = [...new Set(lacking.map(({ currency }) => currency))];
  const sentences = [
    uses.length > 0 && `I counted ${uses.join('; ')}.`,
    unknown.length > 0 && `I know no rate for ${AND.format(unknown)}.`,
    converted.some(({ isHome }) => !isHome) && 'No home currency has been chosen in the settings.',
  ];
  return sentences.filter(Boolean).join(' ') || null;
}

/** "That is 100.00 EUR + 5.00 USD a year. I counted USD at …". The keys are what follows each total. */
export function conversionText(totals: Record<string, HomeTotal>): string | null {
  const parts = Object.entries(totals)
    .filter(([, total]) => isConverted(total))
    .map(([period, total]) => `${formatTotal(total.parts)} ${period}`.trim());
  const rates = ratesText(...Object.values(totals));
  return parts.length > 0 ? `That is ${parts.join(', ')}. ${rates}` : rates;
}

export function conversionNote(totals: Record<string, HomeTotal>): Block[] {
  const words = conversionText(totals);
  return words ? [note(words)] : [];
}

export function ratesNote(...totals: HomeTotal[]): Block[] {
  const words = ratesText(...totals);
  return words ? [note(words)] : [];
}
