import { z } from 'zod';
import { isInterval, intervalOf, splitInterval } from '../../../values/cadence.js';
import { isCalendarDate } from '../../../values/dates.js';
import { isCurrency, toMinor } from '../../../values/money.js';
import type { Notice } from '../../../values/notice.js';

const text = z.string().trim().min(1).max(200).optional().catch(undefined);
const figure = z
  .union([z.string().max(30), z.number()])
  .optional()
  .catch(undefined);
const price = z
  .object({ price: figure, value: figure, priceCurrency: text, currency: text })
  .optional()
  .catch(undefined);
const party = z.object({ name: text }).optional().catch(undefined);

const INVOICE = z.object({
  '@type': z.literal('Invoice'),
  provider: party,
  accountId: text,
  billingPeriod: text,
  paymentDue: text,
  paymentDueDate: text,
  scheduledPaymentDate: text,
  paymentStatus: text,
  totalPaymentDue: price,
});
const ONE_OFF = z.object({ '@type': z.string().regex(/^(?:ParcelDelivery|\w{1,30}Reservation)$/) });

/** The markup says that this is a parcel, a flight, a table or a ticket. */
export function markedAsOneOff(markup: readonly unknown[]): boolean {
  return markup.some((item) => ONE_OFF.safeParse(item).success);
}

/** What a schema.org `Invoice` states. Only the fields that it has are present. */
export function readMarkedInvoice(markup: readonly unknown[]): Partial<Notice> | null {
  const invoice = markup.map((item) => INVOICE.safeParse(item).data).find(Boolean);
  if (!invoice) return null;
  const { provider, accountId, billingPeriod, paymentStatus = '', totalPaymentDue: total } = invoice;
  const quotes: Notice['quotes'] = {};
  const notice: Partial<Notice> = {
    kind: /Complete|Applied/.test(paymentStatus)
      ? 'receipt'
      : /Declined/.test(paymentStatus)
        ? 'payment_failed'
        : 'bill',
    quotes,
  };

  const currency = total?.priceCurrency ?? total?.currency ?? '';
  const written = String(total?.price ?? total?.value ?? '').replace(/[^\d.]/g, '');
  const amountMinor = isCurrency(currency) ? toMinor(written, currency) : null;
  if (amountMinor !== null) {
    Object.assign(notice, { amountMinor, currency });
    quotes.amountMinor = `totalPaymentDue: ${written} ${currency}`;
  }
  const due = (invoice.paymentDueDate ?? invoice.paymentDue ?? invoice.scheduledPaymentDate)?.slice(0, 10);
  if (due && isCalendarDate(due) && notice.kind !== 'receipt')
    [notice.nextDate, quotes.nextDate] = [due, `paymentDueDate: ${due}`];
  if (billingPeriod && isInterval(billingPeriod)) {
    const { count, unit } = splitInterval(billingPeriod === 'P30D' ? 'P1M' : billingPeriod);
    [notice.interval, quotes.interval] = [intervalOf(count, unit), `billingPeriod: ${billingPeriod}`];
  }
  if (provider?.name) [notice.vendor, quotes.vendor] = [provider.name, `provider: ${provider.name}`];
  if (accountId) [notice.accountRef, quotes.accountRef] = [accountId, `accountId: ${accountId}`];
  return notice;
}
