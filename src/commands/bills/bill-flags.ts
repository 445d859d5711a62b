import { z } from 'zod';
import type { BillFields } from '../../series/evidence.js';
import { isMailAddress, mightReachAPerson } from '../../values/addresses.js';
import { isCurrency } from '../../values/money.js';
import { Refusal } from '../../values/refusal.js';
import { parseTypedAmount } from '../../values/typed-amount.js';
import { parseTypedDate } from '../../values/typed-date.js';
import { parseTypedInterval } from '../../values/typed-interval.js';
import { flag, line } from '../fields.js';

/** What `add` and `edit` share. */
export const billFlags = z.object({
  amount: line('the price, such as 12.99 or "12,99 EUR"').optional(),
  currency: line('its currency, if not the home one').optional(),
  every: line('the cadence, such as P1M, monthly or "3 months"').optional(),
  next: line('the next renewal or due date').optional(),
  notice: line('the notice period, such as P3M; "none" clears a value').optional(),
  termEnd: line('the day on which a fixed term ends').optional(),
  category: line('such as video, insurance or utility').optional(),
  plan: line("the plan's name").optional(),
  owner: line('the member who decides about it').optional(),
  lead: line('makes it a plain deadline, raised this long ahead, such as P60D').optional(),
  contact: line('an address at which the vendor reads mail').optional(),
  byHand: flag('it is paid by hand, so each due date gets a card'),
  private: flag('only its owner can see it'),
});

export function checkedCurrency(typed: string): string {
  const code = typed.toUpperCase();
  if (!isCurrency(code)) throw new Refusal(`"${typed}" is not a currency. Type an ISO code, such as USD or EUR.`);
  return code;
}

export function checkedAddress(typed: string): string {
  if (!isMailAddress(typed)) throw new Refusal(`"${typed}" is not a mail address.`);
  if (!mightReachAPerson(typed))
    throw new Refusal(`Nobody is likely to read mail to ${typed}. Give the vendor's support or billing address.`);
  return typed.toLowerCase();
}

function clearable<T>(typed: string | undefined, parse: (text: string) => T): T | null | undefined {
  if (typed === undefined) return undefined;
  return typed.toLowerCase() === 'none' ? null : parse(typed);
}

/** Only what was typed. `currency` is the one that a bare amount is in. */
export function typedFields(flags: z.output<typeof billFlags>, currency: string | null, today: string): BillFields {
  const date = (text: string): string => parseTypedDate(text, today);
  const fields: BillFields = {
    price:
      flags.amount === undefined
        ? undefined
        : parseTypedAmount(flags.amount, flags.currency ? checkedCurrency(flags.currency) : currency),
    interval: clearable(flags.every, parseTypedInterval),
    nextDate: clearable(flags.next, date),
    noticePeriod: clearable(flags.notice, parseTypedInterval),
    termEnd: clearable(flags.termEnd, date),
    category: clearable(flags.category, (text) => text.toLowerCase()),
    plan: clearable(flags.plan, String),
    lead: clearable(flags.lead, parseTypedInterval),
    contactAddress: clearable(flags.contact, checkedAddress),
    paidByHand: flags.byHand,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
