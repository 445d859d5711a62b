import type { DatedPrice } from '../../ledger/bills/bill-history.js';
import { dueFrom } from '../../values/rhythm.js';
import { isRunning } from '../../ledger/bills/bills.js';
import type { BillFacts } from '../../bills/bill.js';
import { safeLink } from '../../values/addresses.js';
import { describeCadence } from '../../values/cadence.js';
import { daysBetween, describeDistance, formatDate, type CalendarDate } from '../../values/dates.js';
import { intermediaryByKey } from '../../values/intermediaries.js';
import { formatPrice, moneyOf } from '../../values/money.js';
import { countOf, text } from '../blocks.js';
import type { Block } from '../../ports/card.js';

export function priceText(bill: BillFacts): string {
  const price = moneyOf(bill);
  if (!price)
    return bill.lead ? 'no charge' : `price not stated${bill.interval ? `, ${describeCadence(bill.interval)}` : ''}`;
  return `${bill.variable ? 'about ' : ''}${formatPrice(price, bill.interval)}`;
}

/** "15.49 USD a month; 17.99 USD from 25 Feb 2027". */
export function priceAndChange(bill: BillFacts, announced: DatedPrice | undefined): string {
  if (!announced || announced.amountMinor === bill.amountMinor || !isRunning(bill)) return priceText(bill);
  const interval = announced.interval === bill.interval ? null : announced.interval;
  return `${priceText(bill)}; ${formatPrice(announced, interval)} from ${formatDate(announced.from)}`;
}

/** "3 Mar 2027 (in 5 days)". */
export function dateText(date: CalendarDate | null, today: CalendarDate): string | null {
  return date && `${formatDate(date)} (${describeDistance(today, date)})`;
}

/** Never in the past. A deadline that has passed is overdue, and a lone date that has passed says nothing of the next. */
export function nextDay(bill: BillFacts, today: CalendarDate): CalendarDate | null {
  const date = bill.nextDate && (bill.lead ? bill.nextDate : dueFrom(bill.nextDate, bill, today));
  return date && date >= today ? date : null;
}

export function overdueText({ nextDate, lead, paidByHand, interval }: BillFacts, today: CalendarDate): string | null {
  const staysDue = lead !== null || (paidByHand && !interval);
  return staysDue && nextDate && nextDate < today ? `overdue by ${countOf(daysBetween(nextDate, today), 'day')}` : null;
}

export function sourceText({ lastMail, accountId, origin, term }: BillFacts): string {
  const hasContract = !lastMail && Object.keys(term.quotes).length > 0;
  const sources = [
    lastMail && `a mail${lastMail.sender ? ` from ${lastMail.sender}` : ''} of ${formatDate(lastMail.date)}`,
    accountId && 'a bank statement',
    hasContract ? 'its contract' : origin === 'hand' && 'what a member entered',
  ];
  return `From ${sources.filter(Boolean).join(' and ') || 'the ledger'}.`;
}

/** The link shows its host, so that nobody follows it blind. */
export function cancellationSteps(bill: BillFacts): Block[] {
  if (bill.term.noticeBy === 'post')
    return [
      text(`Send the letter to ${bill.term.noticeTo ?? 'the address in the contract'}, and keep the proof of posting.`),
    ];
  const intermediary = bill.intermediary ? intermediaryByKey(bill.intermediary) : null;
  const link = safeLink(bill.cancelUrl ?? intermediary?.cancelUrl ?? '');
  const steps =
    intermediary?.steps ??
    `Sign in to your account at ${bill.vendor}, open its billing or subscription settings, and cancel there.`;
  return [text(steps), ...(link ? [text('Cancellation page: ', { link: link.url, label: link.host })] : [])];
}
