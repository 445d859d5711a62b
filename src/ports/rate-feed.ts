import type { DayRates } from '../values/exchange-rates.js';

/** Published exchange rates. Asking tells the publisher nothing of the household. */
export interface RateFeed {
  /** The last few months, in any order. Never empty. */
  recent(signal: AbortSignal): Promise<DayRates[]>;
}
