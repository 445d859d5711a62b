import { z } from 'zod';
import type { BillFacts } from '../../bills/bill.js';
import type { BillFields } from '../../bills/instructions.js';
import { isMailAddress, mightReachAPerson } from '../../values/addresses.js';
import { isCurrency } from '../../values/money.js';
import { Refusal } from '../../values/refusal.js';
import { parseTypedAmount } from '../../values/typed/amount.js';
import { parseTypedDate } from '../../values/typed/date.js';
import { parseTypedInterval } from '../../values/typed/interval.js';
import { flag, line, lineOrNothing } from '../fields.js';
import { clearable, partFlags, paymentFields, termFields } from './part-flags.js';

/** What `add` and `edit` share. */
export const billFlags = z.object({
  amount: lineOrNothing('the price, such as 12.99 or "12,99 EUR"'),
  currency: line('its currency, if not the home one').optional(),
  every: lineOrNothing('the cadence, such as P1M, monthly or "3 months"'),
  next: lineOrNothing('the next renewal or due date'),
  ...partFlags,
  category: lineOrNothing('such as video, insurance or utility'),
  plan: lineOrNothing("the plan's name"),
  owner: line('the member who decides about it').optional(),
  lead: lineOrNothing('makes it a plain deadline, raised this long ahead, such as P60D'),
  contact: lineOrNothing('an address at which the vendor reads mail'),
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

/** Only what was typed. `currency` is the one that a bare amount is in. */
export function typedFields(
  flags: z.output<typeof billFlags>,
  currency: string | null,
  today: string,
  bill?: BillFacts,
): BillFields {
  const date = (text: string): string => parseTypedDate(text, today);
  const fields: BillFields = {
    price: clearable(flags.amount, (text) =>
      parseTypedAmount(text, flags.currency ? checkedCurrency(flags.currency) : currency),
    ),
    interval: clearable(flags.every, parseTypedInterval),
    nextDate: clearable(flags.next, date),
    ...termFields(flags, today),
    category: clearable(flags.category, (text) => text.toLowerCase()),
    plan: clearable(flags.plan, String),
    lead: clearable(flags.lead, parseTypedInterval),
    contactAddress: clearable(flags.contact, checkedAddress),
    paidByHand: flags.byHand,
  };
  Object.assign(
    fields,
    paymentFields(flags, fields, { ...bill, currency: flags.currency ? checkedCurrency(flags.currency) : currency }),
  );
  if (flags.currency && !fields.price) throw new Refusal('--currency is that of a price, so give --amount too.');
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
