import { monthlyCost, yearlyCost } from '../../bills/yearly.js';
import { z } from 'zod';
import type { BillSummary } from '../../policy/bill-summary.js';
import { comingPrice } from '../../policy/coming-price.js';
import type { UsageEvidence } from '../../policy/context.js';
import { BILL_STATUSES } from '../../bills/instructions.js';
import { lacksNoticePeriod } from '../../policy/findings/term.js';
import { daysBetween, type CalendarDate } from '../../values/dates.js';
import { formatPrice, moneyOf } from '../../values/money.js';
import { untrusted, visibleText } from './untrusted.js';

export const minorUnits = z.number().int().describe("In the currency's minor units, such as cents.");
export const dateField = z.string().describe("YYYY-MM-DD, in the household's time zone.");

export const useSchema = z.object({
  kind: z.enum(['used', 'inactive', 'figure']),
  witness: z.enum(['member', 'vendor', 'calendar']),
  share: z.number().nullable().describe('For a figure: how much of the plan is used, from 0 to 1.'),
  date: dateField,
  untrustedQuote: untrusted('The words that it rests on.'),
});

export const billSchema = z.object({
  billId: z.string(),
  vendor: untrusted("The vendor's name."),
  plan: untrusted("The plan's name.").nullable(),
  status: z.enum(BILL_STATUSES),
  owner: z.string().describe('The member who decides.'),
  private: z.boolean().describe('Seen by its owner alone.'),
  price: z.string().nullable().describe('Today\'s price in words, such as "12.99 USD a month".'),
  amountMinor: minorUnits.nullable(),
  nextAmountMinor: minorUnits.nullable().describe('What the next renewal costs, where that differs from today.'),
  monthlyCostMinor: minorUnits.nullable().describe("Today's price spread over a month, in minor units."),
  yearlyMinor: minorUnits.nullable().describe('A year at the coming price, in minor units.'),
  seats: z.number().int().nullable(),
  termEnd: dateField.nullable().describe('The last day of the term that binds it.'),
  noticePeriod: z.string().nullable().describe('An ISO 8601 duration.'),
  isNoticeKnown: z.boolean().describe('False means that cancelBy may be too late.'),
  currency: z.string().nullable(),
  interval: z.string().nullable().describe('An ISO 8601 duration, such as P1M.'),
  nextDate: dateField.nullable(),
  daysLeft: z.number().int().nullable().describe('Until nextDate. Negative where that day has passed.'),
  cancelBy: dateField.nullable().describe('The last day to cancel, with any notice period allowed for.'),
  daysToCancel: z.number().int().nullable().describe('Until cancelBy. Negative where that day has passed.'),
  use: useSchema.nullable().describe('The latest evidence of use. Null means unknown, and not unused.'),
});

export function useRecord({ kind, witness, share, date, quote }: UsageEvidence): z.output<typeof useSchema> {
  return { kind, witness, share, date, untrustedQuote: visibleText(quote) };
}

export function billRecord(
  bill: BillSummary,
  { today, owner, usage }: { today: CalendarDate; owner: string; usage: readonly UsageEvidence[] },
): z.output<typeof billSchema> {
  const { id, vendor, plan, status, amountMinor, nextAmountMinor, currency, interval, nextDate, cancelBy } = bill;
  const price = moneyOf(bill);
  const latestUse = usage.at(-1);
  return {
    billId: id,
    vendor: visibleText(vendor),
    plan: plan && visibleText(plan),
    status,
    owner,
    private: bill.isPrivate,
    price: price && formatPrice(price, interval),
    amountMinor,
    nextAmountMinor,
    monthlyCostMinor: monthlyCost(bill)?.amountMinor ?? null,
    yearlyMinor: yearlyCost(bill, comingPrice(bill))?.amountMinor ?? null,
    seats: bill.seats,
    termEnd: bill.termEnd,
    noticePeriod: bill.noticePeriod,
    isNoticeKnown: !lacksNoticePeriod(bill),
    currency,
    interval,
    nextDate,
    daysLeft: nextDate === null ? null : daysBetween(today, nextDate),
    cancelBy,
    daysToCancel: cancelBy === null ? null : daysBetween(today, cancelBy),
    use: latestUse ? useRecord(latestUse) : null,
  };
}
