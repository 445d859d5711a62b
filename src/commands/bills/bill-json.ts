import { yearlyCost } from '../../bills/yearly.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { comingPrice } from '../../policy/coming-price.js';

export type BillJson = Pick<
  BillSummary,
  | 'id'
  | 'vendor'
  | 'amountMinor'
  | 'currency'
  | 'interval'
  | 'nextDate'
  | 'cancelBy'
  | 'status'
  | 'plan'
  | 'category'
  | 'noticePeriod'
  | 'termEnd'
  | 'lead'
  | 'seats'
> & { yearlyMinor: number | null; owner: string; private: boolean };

/** A bill as `--json` prints it. Programs depend on these names. */
export function billJson(bill: BillSummary, nameOf: (memberId: string) => string): BillJson {
  const { id, vendor, amountMinor, currency, interval, nextDate, cancelBy, status } = bill;
  const { plan, category, noticePeriod, termEnd, lead } = bill;
  const listed = {
    id,
    vendor,
    amountMinor,
    currency,
    interval,
    nextDate,
    cancelBy,
    status,
    owner: nameOf(bill.ownerId),
  };
  return {
    ...listed,
    plan,
    category,
    noticePeriod,
    termEnd,
    lead,
    seats: bill.seats,
    yearlyMinor: yearlyCost(bill, comingPrice(bill))?.amountMinor ?? null,
    private: bill.isPrivate,
  };
}
