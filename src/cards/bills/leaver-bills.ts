import { isPaidFor } from '../../bills/yearly.js';
import { billName } from '../../ledger/bills/bills.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { Block } from '../../ports/card.js';
import { button, countOf, heading, text } from '../blocks.js';
import { pagedTable } from '../paging.js';
import { priceText } from './bill-text.js';

/** The shared bills that a member owns or owned, those by the seat first, and then the others that bill by the seat. */
export function leaverBills(shared: readonly BillSummary[], isTheirs: (bill: BillSummary) => boolean): BillSummary[] {
  const rank = (bill: BillSummary): number => (isTheirs(bill) ? Number(!bill.seats) : 2);
  return shared
    .filter((bill) => isTheirs(bill) || (bill.seats && isPaidFor(bill)))
    .toSorted((a, b) => rank(a) - rank(b));
}

export interface LeaverList {
  member: { id: string; name: string };
  bills: BillSummary[];
  isTheirs: (bill: BillSummary) => boolean;
  nameOf: (memberId: string) => string;
}

export function leaverBlocks({ member, bills, isTheirs, nameOf }: LeaverList, page: number | null): Block[] {
  if (bills.length === 0) return [text(`${member.name} has no shared bill, and none bills by the seat.`)];
  const rows = bills.map((bill) => ({
    billId: bill.id,
    cells: [
      billName(bill),
      priceText(bill),
      bill.seats ? countOf(bill.seats, 'seat') : 'no',
      isTheirs(bill) ? member.name : nameOf(bill.ownerId),
    ],
    button: button('Details', 'show', { bill: bill.id }),
  }));
  const hasSeats = bills.some(({ seats }) => seats);
  return [
    heading(`${member.name}'s bills${bills.every(isTheirs) ? '' : ', and the others that bill by the seat'}`),
    ...pagedTable({ columns: ['Bill', 'Price', 'By the seat', 'Whose'], rows }, page, 'member bills', {
      member: member.id,
    }),
    ...(hasSeats ? [text(`A seat of ${member.name}'s is charged until somebody removes it at the vendor.`)] : []),
  ];
}
