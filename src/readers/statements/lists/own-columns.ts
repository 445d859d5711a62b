import { z } from 'zod';
import { isMailAddress, mightReachAPerson } from '../../../values/addresses.js';
import { isInterval } from '../../../values/cadence.js';
import { isCalendarDate } from '../../../values/dates.js';
import { isCurrency, toDecimal, toMinor } from '../../../values/money.js';
import { NOTICE_WAYS, TERM_ENDINGS } from '../../../values/terms.js';
import { refusalAt } from '../../formats/line-refusal.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';
import { cleanText } from '../../formats/clean-text.js';
import { fold } from '../../language/plain-words.js';
import { YES } from './list-words.js';

/** The columns that an export shares with other people's lists. */
export const COMMON_COLUMNS: readonly string[] =
  'vendor plan amount currency interval nextDate noticePeriod termEnd category status owner private'.split(' ');

/** The values that a person can clear, so that no later reading fills them in. */
export const CLEARABLE = [
  'plan',
  'interval',
  'nextDate',
  'noticePeriod',
  'termEnd',
  'category',
  'lead',
  'contactAddress',
] as const;

const comingPrice = z.object({
  from: z
    .string('not a price and its day, such as 17.99 EUR from 2027-03-31')
    .refine(isCalendarDate, 'not a date such as 2027-03-31'),
  amountMinor: z.int().positive(),
  currency: z.string().refine(isCurrency, 'not a currency code'),
  endsPromotion: z.boolean().default(false),
  accepted: z.boolean().default(false),
});

const length = z.string().refine(isInterval, 'not an ISO 8601 duration such as P1Y');
const day = z.int().min(1).max(31);

/** What a member or their contract said of the payments and the term. */
export const billParts = z
  .object({
    seats: z.int().positive(),
    yearlyMinor: z.int().positive(),
    payDays: z.tuple([day, day]),
    monthsOff: z.array(z.int().min(1).max(12)).max(11),
    termStart: z.string().refine(isCalendarDate, 'not a date such as 2027-03-31'),
    termLength: length,
    termEnding: z.enum(TERM_ENDINGS),
    renewsFor: length,
    upliftPercent: z.number().positive().max(100),
    otherNoticePeriod: length,
    noticeBy: z.enum(NOTICE_WAYS),
    noticeTo: z.string().max(500).transform(cleanText),
  })
  .partial();

/** What only an export of ours says of a bill. That of 0.1.0 has none of it. */
export const ownFacts = z.object({
  lead: z.string().refine(isInterval, 'not an ISO 8601 duration such as P60D').nullable().default(null),
  byHand: z.boolean().default(false),
  contact: z
    .string()
    .refine((address) => isMailAddress(address) && mightReachAPerson(address), 'not an address that a person reads')
    .nullable()
    .default(null),
  /** Where a short month hides it in the next date. */
  dayOfMonth: z.int().min(1).max(31).nullable().default(null),
  comingPrices: z.array(comingPrice).max(50).default([]),
  split: z
    .array(z.object({ member: z.string().max(500).transform(cleanText), weight: z.int().min(1).max(10_000) }))
    .max(1000)
    .default([]),
  cleared: z.array(z.enum(CLEARABLE)).default([]),
  parts: billParts.default({}),
});

export type OwnFacts = z.output<typeof ownFacts>;

export const OWN_COLUMNS: readonly string[] = Object.keys(ownFacts.shape);

export function ownCells({
  dayOfMonth,
  comingPrices,
  split,
  cleared,
  parts,
  ...plain
}: OwnFacts): Record<string, string | boolean | null> {
  const prices = comingPrices.map(
    (price) =>
      `${toDecimal(price)} ${price.currency} from ${price.from}${price.endsPromotion ? ' after promotion' : ''}${price.accepted ? ' accepted' : ''}`,
  );
  return {
    ...plain,
    dayOfMonth: dayOfMonth === null ? null : String(dayOfMonth),
    comingPrices: prices.join(' | '),
    split: split.map(({ member, weight }) => `${member}=${weight}`).join(' | '),
    cleared: cleared.join(' | '),
    parts: Object.keys(parts).length > 0 ? JSON.stringify(parts) : null,
  };
}

/** In anybody else's list, "Lead" or "Contact" means something else. */
export function isOwnHeader({ cells }: Row): boolean {
  return ['vendor', 'nextDate', 'termEnd', 'byHand'].every((name) => cells.includes(name));
}

function comingPriceIn(text: string): unknown {
  const [, amount = '', currency = '', from, notes = ''] = /^(\S+) ([A-Z]{3}) from (\S+)(.*)$/.exec(text) ?? [];
  const amountMinor = isCurrency(currency) ? toMinor(amount, currency) : null;
  return {
    amountMinor,
    currency,
    from,
    endsPromotion: notes.includes('promotion'),
    accepted: notes.includes('accepted'),
  };
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function ownFactsIn(row: Row, header: Row): OwnFacts {
  const cell = (name: keyof OwnFacts): string => cellAt(row, header.cells.indexOf(name)).replace(/^'/, '');
  const parts = (name: keyof OwnFacts): string[] => cell(name).split(' | ').filter(Boolean);
  const { data, error } = ownFacts.safeParse({
    lead: cell('lead') || null,
    byHand: YES.test(fold(cell('byHand'))),
    contact: cell('contact') || null,
    dayOfMonth: cell('dayOfMonth') ? Number(cell('dayOfMonth')) : null,
    comingPrices: parts('comingPrices').map(comingPriceIn),
    split: parts('split').map((part) => ({
      member: part.replace(/=\d*$/, ''),
      weight: Number(part.split('=').at(-1)),
    })),
    cleared: parts('cleared'),
    parts: jsonIn(cell('parts') || '{}'),
  });
  if (data) return data;
  throw refusalAt(row.line, `${String(error.issues[0]?.path[0])} cannot be read: ${error.issues[0]?.message}.`);
}
