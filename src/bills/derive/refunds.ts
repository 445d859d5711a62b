import { daysBetween, type CalendarDate } from '../../values/dates.js';
import { isSameButForTheRate } from '../amounts.js';
import type { Charge } from '../bill.js';
import type { BillRow, NoticeEvidence } from '../evidence.js';
import { daysApart } from '../timing.js';

interface Credit {
  date: CalendarDate;
  amountMinor: number | null;
  currency: string | null;
}

/** A vendor promises a refund, and writes again when it is made. */
const DAYS_BETWEEN_MAILS = 14;
const DAYS_TO_ARRIVE = 28;
const CHARGES_TRIED = 4;

function tellOfOneRefund(a: NoticeEvidence, b: NoticeEvidence): boolean {
  const isOneAmount = a.amountMinor === null || b.amountMinor === null || a.amountMinor === b.amountMinor;
  const areNumberedApart =
    a.sender === b.sender && a.invoiceNumber && b.invoiceNumber && a.invoiceNumber !== b.invoiceNumber;
  return isOneAmount && !areNumberedApart && daysApart(a.date, b.date) <= DAYS_BETWEEN_MAILS;
}

/** One mail for each refund, and that the one which names its amount. */
function distinctRefunds(notices: readonly NoticeEvidence[]): NoticeEvidence[] {
  const refunds: NoticeEvidence[] = [];
  for (const notice of notices.filter(({ kind }) => kind === 'refund')) {
    const at = refunds.findIndex((other) => tellOfOneRefund(other, notice));
    if (at === -1) refunds.push(notice);
    else if (refunds[at]?.amountMinor === null) refunds[at] = notice;
  }
  return refunds;
}

/** What is more than one charge goes on to the charges before it. */
function refund(charges: readonly Charge[], { date, amountMinor, currency }: Credit): void {
  const open = charges.filter((one) => one.date <= date && one.refundedMinor < one.amountMinor).toReversed();
  const charge = open.slice(0, CHARGES_TRIED).find((one) => one.amountMinor === amountMinor) ?? open[0];
  if (!charge) return;
  const paid = charge.settled?.currency === currency ? charge.settled : charge;
  if (currency !== null && paid.currency !== currency) return;
  // A refund at another day's exchange rate is still a whole one.
  const share = amountMinor === null ? 1 : amountMinor / paid.amountMinor;
  const isWhole = paid === charge ? isSameButForTheRate(share, 1) : share > 0.95 && share < 1.5;
  const offered = isWhole ? charge.amountMinor : Math.round(share * charge.amountMinor);
  const returned = Math.min(offered, charge.amountMinor - charge.refundedMinor);
  charge.refundedMinor += returned;
  charge.refunds.push({ date, amountMinor: returned });
  if (amountMinor !== null && offered > returned)
    refund(charges, { date, amountMinor: offered - returned, currency: charge.currency });
}

/** Sets each refund against its charge once, whether the vendor tells of it, the bank or both. */
export function applyRefunds(
  charges: readonly Charge[],
  notices: readonly NoticeEvidence[],
  rows: readonly BillRow[],
): void {
  const credits = new Set(rows.filter(({ amountMinor }) => amountMinor > 0));
  for (const { date, amountMinor, currency } of distinctRefunds(notices)) {
    const credit = [...credits].find((row) => {
      const days = daysBetween(date, row.date);
      const isAlike = amountMinor === null || row.currency !== currency || row.amountMinor === amountMinor;
      return isAlike && days >= -DAYS_BETWEEN_MAILS && days <= DAYS_TO_ARRIVE;
    });
    if (credit) credits.delete(credit);
    refund(charges, amountMinor === null && credit ? { ...credit, date } : { date, amountMinor, currency });
  }
  for (const credit of credits) refund(charges, credit);
}
