import type { Interval } from '../values/cadence.js';
import type { CalendarDate } from '../values/dates.js';
import type { Money } from '../values/money.js';
import type { Authentication, Notice } from '../values/notice.js';
import type { Transaction } from '../values/transaction.js';
import type { BillStatus } from './bill.js';

interface Evidence {
  /** Made from the content, so it is the same after an undo, a second import or a reread. */
  id: string;
  /** The mailbox or bank account. */
  sourceId: string;
  /** Evidence dated before this day is baseline. */
  sourceAddedOn: CalendarDate;
  memberId: string;
  isPrivate: boolean;
  date: CalendarDate;
}

/** Where a mail came from, as far as that can be told. */
export interface Provenance {
  sender: string | null;
  authentication: Exclude<Authentication, 'fail'>;
  /** The forwarder, or the group outside the household, on whose word the sender rests. */
  courier: string | null;
  /** A member forwarded it or said that its sender is the vendor, or it was stored before senders were judged. */
  isVouched: boolean;
}

export interface NoticeEvidence extends Evidence, Notice, Provenance {
  mailId: string;
  /** Orders mail as the household came by it. One import, or a mailbox's history, arrives all at once. */
  arrival: number;
  /** The same for one mail that reached two mailboxes. */
  messageId: string | null;
  replyTo: string | null;
  language: string | null;
}

export interface RowEvidence extends Evidence, Transaction {}

/** A statement row that belongs to a bill. */
export interface BillRow extends RowEvidence {
  /** The cadence of the series that it was found in. */
  cadence?: Interval;
  /** Its payee, where the text alone does not tell. */
  payee?: string;
  /** This bill's part of a line that paid several. */
  part?: Money;
}

/** Days for which an account's statements are whole. */
export interface Coverage {
  sourceId: string;
  from: CalendarDate;
  to: CalendarDate;
}

/** What a person may say of a bill. Absent leaves a value alone, and null clears it. */
export interface BillFields {
  vendor?: string;
  plan?: string | null;
  /** Clearing it takes back the prices that were typed, and leaves those that were read. */
  price?: Money | null;
  interval?: Interval | null;
  nextDate?: CalendarDate | null;
  /** The day of the month that a short month hides in the `nextDate` said with it. */
  anchorDay?: number | null;
  noticePeriod?: Interval | null;
  termEnd?: CalendarDate | null;
  category?: string | null;
  status?: BillStatus;
  /** Makes the bill a plain deadline, such as a passport, raised this long ahead. */
  lead?: Interval | null;
  paidByHand?: boolean;
  /** An address that the owner vouches for. */
  contactAddress?: string | null;
}

/** What the bill that another is merged into keeps of its own. */
export interface Kept {
  vendor: string;
  fields: (keyof BillFields)[];
  /** The other bill, and those that were merged into it before. */
  overBillIds: string[];
}

export type Saying =
  | { kind: 'add'; fields: BillFields & { vendor: string } }
  | { kind: 'edit'; fields: BillFields }
  /** Without `kept`, the older bill survives and the later word wins. */
  | { kind: 'merge'; intoBillId: string; kept?: Kept }
  | { kind: 'not_a_bill' }
  /** The answer to a `new_sender` question. With `isProven`, it covers only the sender's authenticated mail. */
  | { kind: 'accept_sender'; vendorKey: string; sender: string; isProven: boolean }
  /** Keep, or a rule. It accepts the vendor too. */
  | { kind: 'accept_price'; price: Money | null; interval: Interval | null }
  /** A price that a vendor had announced to the ledger that the bill was exported from. */
  | { kind: 'expect_price'; price: Money; from: CalendarDate; endsPromotion: boolean }
  /** An accepted offer: the next charge is held against it. */
  | { kind: 'agree_price'; price: Money }
  | { kind: 'cancel_requested' }
  /** The cancellation has left for the vendor, which a request alone does not say. */
  | { kind: 'notice_given' }
  /** Done, or the vendor's reply. */
  | { kind: 'cancel_confirmed' }
  | { kind: 'cancel_abandoned' }
  /** The owner's Done on a payment made by hand, or on a plain deadline. */
  | { kind: 'settled'; dueOn: CalendarDate };

/** A dated row of what somebody said. Words are given in the order they were said. */
export type Word = Saying & { id: string; billId: string; date: CalendarDate };
