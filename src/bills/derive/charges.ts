import { daysBetween } from '../../values/dates.js';
import { moneyOf } from '../../values/money.js';
import type { Charge } from '../bill.js';
import type { NoticeEvidence } from '../evidence.js';
import { bestOf, compareText } from '../lists.js';
import type { BillRow } from '../matching/draft.js';
import { amountMatch, isBookedFor } from '../matching/expected.js';
import { chargeDateOf, isPaidReceipt } from '../notice-facts.js';
import { daysApart } from '../timing.js';
import { attachPapers } from './papers.js';
import { applyRefunds } from './refunds.js';

/** A charge with the evidence behind it. */
export interface SourcedCharge {
  charge: Charge;
  receipt: NoticeEvidence | null;
  row: BillRow | null;
}

const DAYS_BETWEEN_COPIES = 3;

/** A vendor and its processor both send a receipt, and a member forwards one. */
function tellOfOneCharge(a: NoticeEvidence, b: NoticeEvidence): boolean {
  if (a.amountMinor !== b.amountMinor || a.currency !== b.currency) return false;
  const days = daysApart(chargeDateOf(a), chargeDateOf(b));
  // Some vendors print one order number on every renewal.
  if (a.invoiceNumber && a.invoiceNumber === b.invoiceNumber) return days < (a.interval === 'P1W' ? 6 : 13);
  if (days > DAYS_BETWEEN_COPIES) return false;
  if (a.sender !== b.sender) return true;
  return a.invoiceNumber && b.invoiceNumber ? false : a.sourceId !== b.sourceId || a.invoiceNumber !== b.invoiceNumber;
}

/** The first receipt of each charge, with all that tell of that charge. */
function distinctReceipts(notices: readonly NoticeEvidence[]): Map<NoticeEvidence, NoticeEvidence[]> {
  const firsts: NoticeEvidence[] = [];
  const copies = new Map<NoticeEvidence, NoticeEvidence[]>();
  for (const notice of notices.filter(isPaidReceipt)) {
    const first = firsts.slice(-6).find((other) => tellOfOneCharge(other, notice)) ?? notice;
    if (first === notice) firsts.push(notice);
    copies.set(first, [...(copies.get(first) ?? []), notice]);
  }
  return copies;
}

function pairRows(receipts: readonly NoticeEvidence[], rows: readonly BillRow[]): Map<NoticeEvidence, BillRow> {
  const pairs = new Map<NoticeEvidence, BillRow>();
  const free = new Set(rows);
  for (const exactOnly of [true, false]) {
    for (const receipt of receipts.filter((one) => !pairs.has(one))) {
      const row = bestOf(free, (candidate) => {
        const match = candidate.part ? 'exact' : amountMatch(receipt, candidate);
        if (!match || (exactOnly && match !== 'exact') || !isBookedFor(receipt, candidate)) return null;
        return -Math.abs(daysBetween(chargeDateOf(receipt), candidate.date) - 0.9);
      });
      if (row) free.delete(row);
      if (row) pairs.set(receipt, row);
    }
  }
  return pairs;
}

function chargeOf(receipt: NoticeEvidence | null, row: BillRow | null): SourcedCharge[] {
  const taken = row && (row.part ?? { amountMinor: -row.amountMinor, currency: row.currency });
  const money = (receipt && moneyOf(receipt)) ?? taken;
  const date = receipt ? chargeDateOf(receipt) : row?.date;
  if (!money || !date) return [];
  const charge: Charge = {
    amountMinor: money.amountMinor,
    currency: money.currency,
    date,
    noticeId: receipt?.id ?? null,
    rowId: row?.id ?? null,
    accountId: row?.sourceId ?? null,
    settled: taken && taken.currency !== money.currency ? taken : null,
    refundedMinor: 0,
    refunds: [],
    taxMinor: receipt?.taxMinor ?? null,
    invoiceNumber: null,
    paperIds: [],
  };
  return [{ charge, receipt, row }];
}

/** The money that was taken, in date order. An invoice is no charge until a receipt or a statement shows it paid. */
export function chargesOf(notices: readonly NoticeEvidence[], rows: readonly BillRow[]): SourcedCharge[] {
  const copies = distinctReceipts(notices);
  const receipts = [...copies.keys()];
  const debits = rows.filter(({ amountMinor }) => amountMinor < 0);
  const pairs = pairRows(receipts, debits);
  const paired = new Set(pairs.values());
  const sourced = [
    ...receipts.flatMap((receipt) => chargeOf(receipt, pairs.get(receipt) ?? null)),
    ...debits.filter((row) => !paired.has(row)).flatMap((row) => chargeOf(null, row)),
  ].toSorted((a, b) => compareText(a.charge.date, b.charge.date));
  applyRefunds(
    sourced.map(({ charge }) => charge),
    notices,
    rows,
  );
  attachPapers(
    sourced.map(({ charge, receipt, row }) => ({ charge, row, receipts: (receipt && copies.get(receipt)) ?? [] })),
    notices,
  );
  return sourced;
}
