import type { CalendarDate } from '../values/dates.js';
import type { Transaction } from '../values/transaction.js';

export type FeedLine = Transaction & { id: string };

export interface FeedAccount {
  /** It may change when its owner links the bank again, and so may a line's. */
  id: string;
  /** With its bank's. */
  name: string;
  /**
   * The last day that the bank has reported. A broken feed still answers, but this stands still. Null where lines may
   * be missing, so that no day counts as covered.
   */
  currentTo: CalendarDate | null;
  /** Booked ones only. */
  lines: FeedLine[];
}

export interface FeedProblem {
  /** In the provider's words. */
  message: string;
  /** It will not pass by itself. */
  needsOwner: boolean;
}

export interface Pulled {
  accounts: FeedAccount[];
  problems: FeedProblem[];
}

/** A member's bank accounts, read-only. */
export interface BankFeed {
  limits: { daysAPull: number; pullsADay: number };
  /** Every account at once, in one request. `until` is the first day that is not wanted. */
  pull(from: CalendarDate, until: CalendarDate, signal?: AbortSignal): Promise<Pulled>;
}
