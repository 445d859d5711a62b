import type { Bill } from '../bills/bill.js';
import { roughlyIn } from '../bills/rough-rates.js';
import type { Money } from '../values/money.js';
import type { PolicySettings } from './context.js';

/** An amount that cannot be put in the home currency is asked about. */
export function isAboveAutoApprove(
  price: Money | null,
  bill: Pick<Bill, 'charges'>,
  { currency, autoApproveMinor }: PolicySettings,
): boolean {
  if (price === null) return false;
  if (price.currency === currency) return price.amountMinor > autoApproveMinor;
  const last = bill.charges.findLast(
    (charge) => charge.currency === price.currency && charge.amountMinor > 0 && charge.settled?.currency === currency,
  );
  const atHome = last?.settled
    ? (price.amountMinor * Math.abs(last.settled.amountMinor)) / last.amountMinor
    : roughlyIn(price, currency);
  return atHome === null || atHome > autoApproveMinor;
}
