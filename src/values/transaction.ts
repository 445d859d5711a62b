import type { CalendarDate } from './dates.js';

/** A booked line of a bank statement. `amountMinor` is negative for money out. */
export interface Transaction {
  date: CalendarDate;
  description: string;
  amountMinor: number;
  currency: string;
  /** Where the bank says so apart from the description. */
  isDirectDebit?: boolean;
}
