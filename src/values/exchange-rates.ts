import type { CalendarDate } from './dates.js';

/** One day's published rates. */
export interface DayRates {
  date: CalendarDate;
  /** Units to the euro, by currency. */
  perEuro: Partial<Record<string, number>>;
}
