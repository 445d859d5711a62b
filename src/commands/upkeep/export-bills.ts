import { datedPriceOf, type DatedPrice } from '../../ledger/bills/bill-history.js';
import { listBills } from '../../ledger/bills/bills.js';
import type { Ledger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { visibleTo, type Viewer } from '../../ledger/members/viewer.js';
import { instructionOf } from '../../ledger/evidence/instructions.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import {
  CLEARABLE,
  COMMON_COLUMNS,
  OWN_COLUMNS,
  ownCells,
  billParts,
  type OwnFacts,
} from '../../readers/statements/lists/own-columns.js';
import { groupBy } from '../../bills/lists.js';
import { saidFields, type Instruction } from '../../bills/instructions.js';
import { partsOf } from '../../values/dates.js';
import { moneyOf, toDecimal } from '../../values/money.js';
import { billJson } from '../bills/bill-json.js';
import { toCsv, type Exported } from './csv.js';

function comingPricesOf(
  bill: BillSummary,
  prices: DatedPrice[],
  instructions: Instruction[],
): OwnFacts['comingPrices'] {
  return prices
    .filter(({ interval }) => interval === null || interval === bill.interval)
    .map(({ from, amountMinor, currency, origin }) => ({
      from,
      amountMinor,
      currency,
      endsPromotion: origin === 'promotion_end',
      accepted: instructions.some(
        (instruction) => instruction.kind === 'accept_price' && instruction.price?.amountMinor === amountMinor,
      ),
    }));
}

async function ownFactsFinder(
  { db, today }: Ledger,
  viewer: Viewer,
  nameOf: (memberId: string) => string,
): Promise<(bill: BillSummary) => OwnFacts> {
  const where = { bill: visibleTo(viewer) };
  const byBill = <Row extends { billId: string }>(rows: Row[]): Map<string, Row[]> =>
    groupBy(rows, ({ billId }) => billId);
  const orderBy = { position: 'asc' } as const;
  const instructions = byBill(
    (await db.instruction.findMany({ where: { ...where, undoneAt: null }, orderBy })).map(instructionOf),
  );
  // A bill's first price is the one on show, even where it starts after a trial.
  const prices = byBill(
    await db.price.findMany({ where: { ...where, fromDate: { gt: today }, position: { gt: 0 } }, orderBy }),
  );
  const shares = byBill(await db.share.findMany({ where }));
  return (bill) => {
    const { id, lead, paidByHand, contact, anchorDay, nextDate } = bill;
    const said = saidFields(instructions.get(id) ?? []);
    return {
      lead,
      byHand: paidByHand,
      contact: contact?.trust === 'owner' ? contact.address : null,
      dayOfMonth: nextDate && anchorDay !== partsOf(nextDate).day ? anchorDay : null,
      comingPrices: comingPricesOf(bill, (prices.get(id) ?? []).map(datedPriceOf), instructions.get(id) ?? []),
      split: (shares.get(id) ?? [])
        .map(({ memberId, weight }) => ({ member: nameOf(memberId), weight }))
        .toSorted((a, b) => a.member.localeCompare(b.member)),
      parts: billParts.parse(Object.fromEntries(Object.entries(said).filter(([, value]) => value !== null))),
      cleared: CLEARABLE.filter((field) => said[field] === null),
    };
  };
}

/** In the two forms that `import` reads. */
export async function exportBills(ledger: Ledger, viewer: Viewer): Promise<Exported> {
  const nameOf = await memberNames(ledger);
  const ownFactsOf = await ownFactsFinder(ledger, viewer, nameOf);
  const bills = (await listBills(ledger, viewer, { all: true })).map((bill) => {
    const { id: _id, cancelBy: _cancelBy, ...portable } = billJson(bill, nameOf);
    return { portable, own: ownFactsOf(bill) };
  });
  const rows = bills.map(({ portable: { amountMinor, seats: _seats, yearlyMinor: _yearly, ...bill }, own }) => {
    const price = moneyOf({ amountMinor, currency: bill.currency });
    return { ...bill, amount: price && toDecimal(price), ...ownCells(own) };
  });
  return {
    noun: 'bill',
    count: bills.length,
    json: { format: 'renewals-export', version: 1, bills: bills.map(({ portable, own }) => ({ ...portable, ...own })) },
    csv: toCsv([...COMMON_COLUMNS, ...OWN_COLUMNS], rows),
  };
}
