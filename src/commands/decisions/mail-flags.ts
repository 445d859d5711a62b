import { z } from 'zod';
import type { MailOptions } from '../../decisions/requests.js';
import { parseTypedAmount } from '../../values/typed/amount.js';
import { checkedAddress } from '../bills/bill-flags.js';
import { line, wholeNumber } from '../fields.js';

const LONGEST_MESSAGE = 3000;

/** What every command that may write to a vendor takes. */
export const mailFlags = z.object({
  target: line('the price to ask for').optional(),
  to: line('an address at the vendor that you vouch for').optional(),
  subject: line('your own subject').optional(),
  message: z
    .string()
    .trim()
    .min(1, 'is empty')
    .max(LONGEST_MESSAGE, `is longer than ${LONGEST_MESSAGE} characters`)
    .optional()
    .describe('your own text for the mail'),
  revision: wholeNumber(1, 1_000_000).optional(),
});

export function mailOptions(
  { target, to, subject, message }: z.output<typeof mailFlags>,
  currency: string,
): MailOptions {
  return {
    to: to && checkedAddress(to),
    target: target === undefined ? undefined : parseTypedAmount(target, currency),
    wording: { subject, body: message },
  };
}
