import { addDays, daysBetween } from '../../values/dates.js';
import type { Charge } from '../bill.js';
import type { BillRow, NoticeEvidence } from '../evidence.js';
import { bestOf, groupBy } from '../lists.js';
import { amountMatch } from '../matching/expected.js';

/** A charge, with the receipts that tell of it and its statement line. */
export interface Paid {
  charge: Charge;
  receipts: readonly NoticeEvidence[];
  row: BillRow | null;
}

/** Some vendors charge first, and write the invoice afterwards. */
const MOST_DAYS_AFTER_PAYING = 5;
const USUAL_CREDIT_DAYS = 30;
const MOST_DAYS_LATE = 21;

/** How well a charge answers an invoice, or null where it cannot be its payment. */
function fitOf(invoice: NoticeEvidence, { charge, receipts, row }: Paid): number | null {
  const days = daysBetween(invoice.date, charge.date);
  const dueOn = invoice.nextDate ?? addDays(invoice.date, USUAL_CREDIT_DAYS);
  if (days < -MOST_DAYS_AFTER_PAYING || daysBetween(dueOn, charge.date) > MOST_DAYS_LATE) return null;
  if (invoice.invoiceNumber && receipts.some(({ invoiceNumber }) => invoiceNumber === invoice.invoiceNumber)) return 0;
  const isItsAmount =
    (invoice.amountMinor === charge.amountMinor && invoice.currency === charge.currency) ||
    (row !== null && receipts.length === 0 && amountMatch(invoice, row) !== null);
  return isItsAmount ? -1 - Math.abs(daysBetween(invoice.nextDate ?? invoice.date, charge.date)) : null;
}

/** An amount that was restated as one payment of several no longer goes with the tax beside it. */
function taxIn(paper: NoticeEvidence, { currency }: Charge): number | undefined {
  return paper.currency === currency && !paper.yearlyMinor && !paper.isLevel ? paper.taxMinor : undefined;
}

/** Gives each charge its invoice and receipts, and the tax and number from whichever of them states one. */
export function attachPapers(paid: readonly Paid[], notices: readonly NoticeEvidence[]): void {
  const invoicesOf = new Map<Paid, NoticeEvidence[]>();
  // A reminder repeats its invoice's number and amount. So does each month of a vendor that prints one number on all.
  const invoices = groupBy(
    notices.filter(({ kind }) => kind === 'bill'),
    ({ id, invoiceNumber, amountMinor, nextDate }) =>
      invoiceNumber ? `${invoiceNumber} ${amountMinor} ${nextDate}` : id,
  );
  for (const copies of invoices.values()) {
    const [invoice] = copies;
    const payment = invoice && bestOf(paid, (one) => (invoicesOf.has(one) ? null : fitOf(invoice, one)));
    if (payment) invoicesOf.set(payment, copies);
  }
  for (const one of paid) {
    const papers = [...(invoicesOf.get(one) ?? []), ...one.receipts];
    const { charge } = one;
    charge.paperIds = papers.map(({ id }) => id);
    charge.invoiceNumber = papers.find(({ invoiceNumber }) => invoiceNumber)?.invoiceNumber ?? null;
    charge.taxMinor ??= papers.map((paper) => taxIn(paper, charge)).find((tax) => tax !== undefined) ?? null;
  }
}
