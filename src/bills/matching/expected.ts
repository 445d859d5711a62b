import { addDays, daysBetween } from '../../values/dates.js';
import { vendorKey } from '../../values/vendor-names.js';
import { isListedPlusTax } from '../amounts.js';
import type { NoticeEvidence, RowEvidence } from '../evidence.js';
import { chargeDateOf, isPaidReceipt } from '../notice-facts.js';
import { withinBankLag } from '../timing.js';
import { mayBeOneVendor, viaKey } from '../vendor-groups.js';

/** The payees under which a bank may show a bill: its own names, and those of its intermediaries. */
export interface Names {
  own: string[];
  via: string[];
}

export type Naming = 'same' | 'alike' | 'via';

export function namesOf(notices: readonly NoticeEvidence[]): Names {
  return {
    own: [...new Set(notices.map(({ vendor }) => vendor))].map(vendorKey),
    via: [...new Set(notices.flatMap((notice) => viaKey(notice) ?? []))],
  };
}

export function namingOf({ own, via }: Names, payee: string): Naming | null {
  if (own.includes(payee)) return 'same';
  if (own.some((key) => mayBeOneVendor(key, payee))) return 'alike';
  return via.includes(payee) ? 'via' : null;
}

/** Whether a row is booked when the money that a notice tells of would be. */
export function isBookedFor(notice: NoticeEvidence, row: RowEvidence): boolean {
  if (notice.kind === 'receipt') return isPaidReceipt(notice) && withinBankLag(chargeDateOf(notice), row.date);
  if (notice.kind === 'bill') {
    return row.date >= notice.date && daysBetween(notice.nextDate ?? addDays(notice.date, 21), row.date) <= 7;
  }
  const due =
    notice.kind === 'cancellation' || notice.kind === 'refund' ? null : (notice.nextDate ?? notice.effectiveOn);
  return Boolean(due && withinBankLag(due, row.date));
}

/** How a row's amount bears out a notice's. Null if it does not. */
export function amountMatch(notice: NoticeEvidence, row: RowEvidence): 'exact' | 'taxed' | 'converted' | null {
  if (!notice.amountMinor || row.amountMinor >= 0) return null;
  if (notice.currency !== null && notice.currency !== row.currency) return 'converted';
  if (notice.amountMinor === -row.amountMinor) return 'exact';
  return !notice.taxMinor && isListedPlusTax(notice.amountMinor, -row.amountMinor) ? 'taxed' : null;
}
