import type { CalendarDate } from '../values/dates.js';
import type { Transaction } from '../values/transaction.js';
import type { StateChange } from './connection.js';

export interface FeedAccount {
  /** It may change when its owner links the bank again, and so may a line's. */
  id: string;
  name: string;
  currency: string;
  /** The last day that the bank has reported. A broken feed still answers, but this stands still. */
  currentTo: CalendarDate;
  /** Booked ones only. */
  lines: (Transaction & { id: string })[];
}

/** A member's bank accounts, read-only. */
export interface BankFeed {
  /** Every account at once, since few calls are allowed in a day. `problems` are the provider's words for what it could not read. */
  pull(
    from: CalendarDate,
    signal?: AbortSignal,
  ): Promise<{ accounts: FeedAccount[]; problems: string[]; remember: StateChange }>;
}
