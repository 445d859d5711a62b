import type { Interval } from './cadence.js';
import type { CalendarDate } from './dates.js';

/** What the end of a term brings: another term, going on at the same price or at another, or nothing. */
export const TERM_ENDINGS = ['renews', 'rolls_on', 'new_price', 'expires'] as const;
export type TermEnding = (typeof TERM_ENDINGS)[number];

export const NOTICE_WAYS = ['mail', 'post', 'website'] as const;
export type NoticeWay = (typeof NOTICE_WAYS)[number];

/** For how long a bill binds, and how to get out of it. */
export interface Terms {
  termStart: CalendarDate;
  termLength: Interval;
  termEnd: CalendarDate;
  termEnding: TermEnding;
  /** The length of each further term. */
  renewsFor: Interval;
  /** What each further term adds to the price. */
  upliftPercent: number;
  noticePeriod: Interval;
  /** A second period that the same document states. `noticePeriod` is the longer. */
  otherNoticePeriod: Interval;
  noticeBy: NoticeWay;
  /** The mail or postal address that notice must go to. */
  noticeTo: string;
}

export const TERM_FIELDS = [
  'termStart',
  'termLength',
  'termEnd',
  'termEnding',
  'renewsFor',
  'upliftPercent',
  'noticePeriod',
  'otherNoticePeriod',
  'noticeBy',
  'noticeTo',
] as const satisfies (keyof Terms)[];

/** The words that each term was read from. */
export type TermQuotes = Partial<Record<keyof Terms, string>>;

export type KnownTerms = { [Field in keyof Terms]: Terms[Field] | null };

/** What a vendor proposes in place of a term that ends. */
export interface Offer {
  name: string;
  amountMinor: number;
  interval: Interval | null;
}
