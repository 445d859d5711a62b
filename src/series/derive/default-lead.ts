import { approximateDays, type Interval } from '../../values/cadence.js';
import type { BillFields } from '../evidence.js';

const LEAD_DAYS = 30;
const RARE_FROM_DAYS = 180;

/** A typed date that nothing else would ever raise, such as a licence's, is a deadline. Undefined for any other bill. */
export function defaultLead(said: BillFields): Interval | undefined {
  const { nextDate, interval, price, noticePeriod, termEnd, paidByHand, status } = said;
  if (!nextDate || termEnd || paidByHand || status === 'trial') return undefined;
  if (interval && (price || noticePeriod || approximateDays(interval) < RARE_FROM_DAYS)) return undefined;
  return `P${LEAD_DAYS + (noticePeriod ? Math.ceil(approximateDays(noticePeriod)) : 0)}D`;
}
