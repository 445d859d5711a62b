import { intervalOf, isInterval, splitInterval, type Interval } from '../../../values/cadence.js';
import type { BillStatus } from '../../../bills/instructions.js';
import { exactly, terms } from '../words/terms.js';
import { fold } from '../../language/plain-words.js';

/** The fields of a list of subscriptions, by the names that people give their columns. The first match wins. */
export const FIELD_NAMES = {
  ignored: terms('lists', 'ignoredColumn'),
  noticePeriod: terms('lists', 'noticePeriodColumn'),
  termEnd: terms('lists', 'termEndColumn'),
  nextDate: terms('lists', 'nextDateColumn'),
  currency: terms('lists', 'currencyColumn'),
  price: terms('lists', 'priceColumn'),
  interval: terms('lists', 'intervalColumn'),
  category: terms('lists', 'categoryColumn'),
  owner: terms('lists', 'ownerColumn'),
  status: terms('lists', 'statusColumn'),
  isPrivate: terms('lists', 'privateColumn'),
  plan: terms('lists', 'planColumn'),
  vendor: terms('lists', 'vendorColumn'),
};

export type Field = keyof typeof FIELD_NAMES;

const NAMED_INTERVALS: [RegExp, Interval][] = [
  [terms('lists', 'everyTwoWeeks'), 'P2W'],
  [terms('lists', 'everyTwoMonths'), 'P2M'],
  [terms('lists', 'quarterly'), 'P3M'],
  [terms('lists', 'halfYearly'), 'P6M'],
  [terms('lists', 'everyTwoYears'), 'P2Y'],
];

const UNITS = [
  ['D', terms('lists', 'day')],
  ['W', terms('lists', 'week')],
  ['M', terms('lists', 'month')],
  ['Y', terms('lists', 'year')],
] as const;

const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');

export const ONE_TIME = exactly('lists', 'oneTime');
export const YES = exactly('lists', 'yes');

const STATUSES: [RegExp, BillStatus][] = [
  [exactly('lists', 'trial'), 'trial'],
  [exactly('lists', 'cancelling'), 'cancelling'],
  [exactly('lists', 'cancelled'), 'cancelled'],
  [exactly('lists', 'ended'), 'ended'],
  [exactly('lists', 'active'), 'active'],
];

export function statusNamed(text: string): BillStatus | null {
  return STATUSES.find(([words]) => words.test(fold(text)))?.[1] ?? null;
}

/** "Monthly", "Every 3 Months", "30 days", "/yr" or `P3M`. */
export function intervalNamed(text: string): Interval | null {
  if (isInterval(text.toUpperCase())) {
    const { count, unit } = splitInterval(text.toUpperCase());
    return intervalOf(count, unit);
  }
  const words = fold(text).replace(/(?<=\d)(?=\p{L})/gu, ' ');
  const named = NAMED_INTERVALS.find(([names]) => names.test(words))?.[1];
  if (named) return named;
  // "Twice a month" and "3 times a year" count the other way.
  if (/\b(?:twice|times|x|semi)\b|semim/.test(words)) return null;
  const unit = UNITS.find(([, names]) => names.test(words))?.[0];
  const numbers = words.match(/\d+/g) ?? [];
  const count = Number(numbers[0] ?? (NUMBER_WORDS.findIndex((word) => words.split(' ').includes(word)) + 1 || 1));
  return unit && numbers.length < 2 && count >= 1 && count <= 999 ? intervalOf(count, unit) : null;
}
