import type { Interval } from './cadence.js';
import type { Money } from './money.js';

/** What the shared bills of a category, or all of them, may cost in a month or a year. */
export interface Budget extends Money {
  category: string | null;
  interval: Interval;
}
