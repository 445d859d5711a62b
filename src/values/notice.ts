import type { Interval } from './cadence.js';
import type { CalendarDate } from './dates.js';
import type { Offer, Terms } from './terms.js';

export const NOTICE_KINDS = [
  'receipt',
  'bill',
  'renewal_notice',
  'price_change',
  'trial_ending',
  'cancellation',
  'payment_failed',
  'refund',
] as const;

export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** What the headers prove about a sender. A forward, a group address and a file without results are `unknown`. */
export type Authentication = 'pass' | 'fail' | 'unknown';

/** Who passed a mail on. Anyone can type a forward or a group's headers, so the ledger asks whose addresses these are. */
export interface Couriers {
  /** `verdict` is what the group recorded of whoever wrote to it. */
  group?: { address: string; isProven: boolean; verdict: Authentication };
  forwarder?: { address: string; isProven: boolean };
}

/** The end of a promotion or trial: "then 8.00". It starts on a date, or after so many charges at today's price. */
export interface LaterPrice {
  amountMinor: number;
  from: CalendarDate | null;
  afterCharges: number | null;
}

export type SensitiveKind = 'dating' | 'therapy' | 'medicine' | 'adult' | 'gambling' | 'faith' | 'politics' | 'union';

/** Stated by some mails only. Absent means not stated. */
export interface NoticeDetails extends Partial<Terms> {
  /** Why it may not be about a recurring bill of the reader's, in one sentence. Absent where that is sure. */
  doubt?: string;
  /** What weighed most in that judgement. */
  weighed?: string[];
  /** The mail's amounts by their labels, where it has several. A member's correction picks one of the labels. */
  figures?: { label: string; amountMinor: number; currency: string }[];
  /** The mail says that replies to it are not read. */
  noReply?: boolean;
  /** The day the money was taken, where that is not the day of the mail. */
  chargedOn?: CalendarDate;
  /** For a price change: the old price. */
  previousAmountMinor?: number;
  /** For a price change, the day it starts. For a cancellation, the day the service stops. */
  effectiveOn?: CalendarDate;
  /** The regular price, where `amountMinor` is prorated, credited or discounted this once. */
  regularAmountMinor?: number;
  laterPrice?: LaterPrice;
  seats?: number;
  /** The amounts are for one seat. */
  perSeat?: boolean;
  /** How the money leaves, where `amountMinor` is a year's price or a month's use. */
  payments?: { amountMinor: number; interval: Interval };
  /** The payments that it lists, in order. */
  instalments?: { date: CalendarDate; amountMinor: number }[];
  /** The first day of the service that an invoice is for. */
  periodStart?: CalendarDate;
  offers?: Offer[];
  /** The last digits of the card that pays. */
  card?: string;
  /** The mail warns that the card runs out on this day. */
  cardExpiresOn?: CalendarDate;
  /** The part of `amountMinor` that is tax. */
  taxMinor?: number;
  invoiceNumber?: string;
  /** The customer, contract or policy number that the vendor knows the bill by. */
  accountRef?: string;
  /** The number that the mail says to call. */
  phone?: string;
  instalment?: { number: number; of: number };
  /** The key of the store or processor that bills for the vendor, such as `apple` or `paypal`. */
  intermediary?: string;
  /** Always https. */
  cancelUrl?: string;
  /** An address that the text offers for questions or cancelling. */
  contactAddress?: string;
  prorated?: boolean;
  /** The amount follows use, as for energy or cloud hosting. */
  metered?: boolean;
  /** False where a trial or term simply runs out. */
  renewsItself?: boolean;
  /** The member chose this change of plan, so it needs no asking about. */
  chosenByMember?: boolean;
  /** A cancellation that the vendor made because payment failed. */
  forNonPayment?: boolean;
  /** The two readers disagree on the money, so nothing is done silently on this notice. */
  disputed?: boolean;
  /** What the mail's own words show it to be about. */
  sensitive?: SensitiveKind;
  /** It was sent to an address that several people read. */
  toGroup?: boolean;
}

/** One billing fact read from a mail. Null means that the mail does not say. */
export interface Notice extends NoticeDetails {
  kind: NoticeKind;
  /** The merchant or app, not the intermediary. */
  vendor: string;
  plan: string | null;
  /** What was charged or is due, never negative. The new price for a price change, and the coming one for a trial. */
  amountMinor: number | null;
  currency: string | null;
  interval: Interval | null;
  /** The renewal, due or trial-end date. */
  nextDate: CalendarDate | null;
  /** The words that each value was read from, by the name of its field. */
  quotes: Partial<Record<string, string>>;
}

/** A vendor's own word on whether its service is used: "we miss you", or "180 GB of 2 TB". */
export interface UsageSignal {
  vendor: string;
  kind: 'inactive' | 'figure';
  /** For a figure: used over allowed, from 0 to 1. */
  share: number | null;
  quote: string;
}
