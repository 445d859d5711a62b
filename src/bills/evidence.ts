import type { Interval } from '../values/cadence.js';
import type { CalendarDate } from '../values/dates.js';
import type { Money } from '../values/money.js';
import type { Authentication, Notice } from '../values/notice.js';
import type { Transaction } from '../values/transaction.js';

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
  /** The year's price, where `amountMinor` has been restated as one of its payments. */
  yearlyMinor?: number;
  /** It told of metered use, which level payments are set against. */
  isLevel?: boolean;
  /** Orders mail as the household came by it. One import, or a mailbox's history, arrives all at once. */
  arrival: number;
  /** The same for one mail that reached two mailboxes. */
  messageId: string | null;
  replyTo: string | null;
  language: string | null;
}

export interface RowEvidence extends Evidence, Transaction {
  /** Its account is PayPal's own list of payments. */
  isInPayPal?: boolean;
}

/** A statement row that belongs to a bill. */
export interface BillRow extends RowEvidence {
  /** Its payee is also paid for other things, so a row at a new sum may be one of those. */
  isAmongOthers?: boolean;
  /** Its payee was already paid before its account was added, though not on this rhythm. */
  isAtAnOldPayee?: boolean;
  /** The cadence of the series that it was found in. */
  cadence?: Interval;
  /** Why its series may be no bill, in one sentence. Absent where that is sure. */
  doubt?: string;
  /** Its payee, where the text alone does not tell. */
  payee?: string;
  /** Its text without the bank's wording that hid that payee. */
  plain?: string;
  /** This bill's part of a line that paid several. */
  part?: Money;
}

/** Days for which an account's statements are whole. */
export interface Coverage {
  sourceId: string;
  from: CalendarDate;
  to: CalendarDate;
}
