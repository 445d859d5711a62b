import { atHome, homeTotal, sumOf, type HomeTotal, type Rates, type Sum } from '../../bills/home-money.js';
import type { AnnouncedPrices } from '../../cards/bills/bill-list-cards.js';
import { button } from '../../cards/blocks.js';
import { pageOf } from '../../cards/paging.js';
import { billById, billName, listBills } from '../../ledger/bills/bills.js';
import { partsOf, sharesByBill, type Share } from '../../ledger/bills/shares.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { listMembers, memberNames, type Member } from '../../ledger/members/members.js';
import type { Viewer } from '../../ledger/members/viewer.js';
import { loadRates } from '../../ledger/rates.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { Block, Button, Card, CommandInput } from '../../ports/card.js';
import { BillNames } from '../../talk/bill-names.js';
import type { Query } from '../../talk/query.js';
import type { Money } from '../../values/money.js';
import { announcedPrices } from '../bills/announced-prices.js';
import type { Call } from '../command.js';
import { pageFor } from '../fields.js';

/** All that an answer may be made of: what its readers may see. */
export interface Scope {
  call: Call;
  ledger: Ledger;
  viewer: Viewer;
  /** Cancelled and ended ones too. */
  bills: BillSummary[];
  /** The bill of the card that is being talked about, which may be only a possible one. */
  cardBill: BillSummary | null;
  names: BillNames<BillSummary>;
  members: Member[];
  nameOf(this: void, memberId: string): string;
  shares: ReadonlyMap<string, Share[]>;
  announced: AnnouncedPrices;
  rates: Rates;
}

export interface Answer {
  card: Card;
  /** The bills that it is about, in the order shown. */
  billIds: string[];
  /** It is for the asker alone, wherever they asked. */
  isPersonal?: boolean;
}

export type PagedQuery = Query & { page?: number };

export async function loadScope(call: Call, viewer: Viewer, cardBillId?: string): Promise<Scope> {
  const ledger = await readLedger(call.services);
  const bills = await listBills(ledger, viewer, { all: true });
  const cardBill = cardBillId ? await billById(ledger, viewer, cardBillId) : null;
  return {
    call,
    ledger,
    viewer,
    bills,
    cardBill,
    names: new BillNames(cardBill?.doubt ? [...bills, cardBill] : bills),
    members: await listMembers(ledger),
    nameOf: await memberNames(ledger),
    shares: await sharesByBill(ledger),
    announced: await announcedPrices(ledger, viewer),
    rates: await loadRates(ledger),
  };
}

export function sharesOf({ shares }: Scope, bill: BillSummary): Share[] {
  return shares.get(bill.id) ?? [{ memberId: bill.ownerId, weight: 1 }];
}

/** A split bill counts for a member by their share, and any other for its owner. With no member, it is the whole. */
export function partOf(scope: Scope, bill: BillSummary, sum: Sum, memberId: string | undefined): Sum[] {
  if (!memberId) return [sum];
  const parts = partsOf(sum, sharesOf(scope, bill)).filter((part) => part.memberId === memberId);
  return parts.map(({ amountMinor }) => ({ ...sum, amountMinor }));
}

export function totalOf(
  scope: Scope,
  bills: readonly BillSummary[],
  cost: (bill: BillSummary) => Money | null,
  memberId?: string,
): HomeTotal {
  const sums = bills.flatMap((bill) => sumOf(bill, cost(bill)).flatMap((sum) => partOf(scope, bill, sum, memberId)));
  return homeTotal(sums, scope.rates);
}

/** For putting sums of any currency in order. */
export function weightOf({ rates }: Scope, sum: Sum | null | undefined): number {
  return sum ? (atHome(sum, rates) ?? sum).amountMinor : 0;
}

function inputOf(query: PagedQuery): CommandInput {
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value !== undefined));
}

export function detailsButton({ id }: BillSummary): Button {
  return button('Details', 'show', { bill: id });
}

/** One page of a table that starts with each bill's name. Cells that are dear to word can wait until their page shows. */
export function billRows(
  { call }: Scope,
  query: PagedQuery,
  columns: string[],
  rows: readonly { bill: BillSummary; cells: string[] | (() => string[]); button?: Button }[],
): { blocks: Block[]; billIds: string[] } {
  const { items, footer } = pageOf(rows, pageFor(call, query.page), { command: 'lookup', input: inputOf(query) });
  const drawn = items.map(({ bill, cells, button: own = detailsButton(bill) }) => ({
    billId: bill.id,
    cells: [`${billName(bill)}${bill.isPrivate ? ' (private)' : ''}`, ...(Array.isArray(cells) ? cells : cells())],
    button: own,
  }));
  return {
    blocks: drawn.length > 0 ? [{ type: 'table', columns: ['Bill', ...columns], rows: drawn }, ...footer] : [],
    billIds: [...new Set(items.map(({ bill }) => bill.id))],
  };
}
