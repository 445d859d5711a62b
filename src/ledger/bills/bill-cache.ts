import { insertMany } from '../../platform/database/insert-many.js';
import { hashOf } from '../../platform/ids.js';
import type { Bill } from '../../bills/bill.js';
import type { RowEvidence } from '../../bills/evidence.js';
import { payeeKey } from '../../bills/payee.js';
import { vendorKey } from '../../values/vendor-names.js';
import { recordEvent } from '../history/events.js';
import type { Writing } from '../ledger.js';
import { latestArrival } from '../evidence/provenance.js';
import { UNCONFIRMED } from '../members/viewer.js';

interface Cached {
  cacheHash: string;
  keys: { key: string }[];
}

export function billKeysOf(bill: Bill, rows: ReadonlyMap<string, RowEvidence>): string[] {
  const payees = bill.evidenceIds.flatMap((id) => rows.get(id)?.description ?? []).map((text) => payeeKey(text));
  return [bill.vendorKey, ...bill.notices.map(({ vendor }) => vendorKey(vendor)), ...payees];
}

async function clearHistory({ db }: Writing, billId: string): Promise<void> {
  await db.price.deleteMany({ where: { billId } });
  await db.charge.deleteMany({ where: { billId } });
}

async function storeHistory(writing: Writing, { id: billId, prices, charges }: Bill): Promise<void> {
  await insertMany(
    writing,
    'Price',
    prices.map(({ from, amountMinor, currency, interval, origin }, position) => ({
      billId,
      position,
      fromDate: from,
      amountMinor,
      currency,
      interval,
      origin,
    })),
  );
  await insertMany(
    writing,
    'Charge',
    charges.map((charge, position) => ({
      billId,
      position,
      date: charge.date,
      amountMinor: charge.amountMinor,
      currency: charge.currency,
      refundedMinor: charge.refundedMinor,
      refunds: charge.refunds.length > 0 ? JSON.stringify(charge.refunds) : null,
      taxMinor: charge.taxMinor,
      invoiceNumber: charge.invoiceNumber,
      paperIds: charge.paperIds.length > 0 ? JSON.stringify(charge.paperIds) : null,
      settledMinor: charge.settled?.amountMinor ?? null,
      settledCurrency: charge.settled?.currency ?? null,
      noticeId: charge.noticeId,
      rowId: charge.rowId,
      accountId: charge.accountId,
    })),
  );
}

/** Stores a rebuilt bill if it differs from the last, and returns the hash that tells. */
export async function cacheBill(
  writing: Writing,
  bill: Bill,
  before: Cached | undefined,
  keysOf: () => string[],
): Promise<string> {
  const { db } = writing;
  const {
    id,
    ownerId,
    isPrivate,
    prices,
    charges,
    notices: _notices,
    rows: _rows,
    strangers: _strangers,
    spike: _spike,
    instructions,
    evidenceIds,
    ...facts
  } = bill;
  // Hashed apart, so that a date rolling forward does not rewrite years of charges.
  const historyHash = hashOf(JSON.stringify([prices, charges, evidenceIds, facts.doubt]));
  const cacheHash = `${historyHash} ${hashOf(JSON.stringify([facts, ownerId, isPrivate, instructions.map((instruction) => instruction.id)]))}`;
  if (before?.cacheHash === cacheHash) return cacheHash;

  const { vendor, plan, category, status, amountMinor, currency, nextDate } = facts;
  const data = {
    state: facts.doubt ? 'possible' : 'live',
    mergedIntoId: null,
    vendor,
    searchText: [vendor, plan, category].filter(Boolean).join(' ').toLowerCase(),
    status,
    amountMinor,
    currency,
    nextDate,
    facts: JSON.stringify(facts),
    evidenceIds: JSON.stringify(evidenceIds),
    cacheHash,
  };
  if (before) {
    await db.bill.updateMany({ where: { id }, data });
  } else {
    const last = await db.bill.aggregate({ _max: { position: true } });
    const beginning = { position: (last._max.position ?? 0) + 1, lastArrival: await latestArrival(writing) };
    await db.bill.createMany({ data: { ...data, id, ownerId, isPrivate, ...beginning } });
    const where = bill.notices.length > 0 ? 'mail' : 'a bank statement';
    await recordEvent(writing, {
      type: 'bill.found',
      billId: id,
      summary: `Found in ${where}.`,
      facts: { status, amountMinor, currency },
    });
  }

  // Keys are only ever added, so that a bill is rebuilt when evidence that it once had comes or goes.
  const had = new Set(before?.keys.map(({ key }) => key));
  const gained = [...new Set(keysOf())].filter((key) => !had.has(key));
  if (gained.length > 0) await db.billKey.createMany({ data: gained.map((key) => ({ billId: id, key })) });

  if (!before?.cacheHash.startsWith(historyHash)) {
    if (before) await clearHistory(writing, id);
    // Every total is summed from these.
    if (!facts.doubt) await storeHistory(writing, bill);
  }
  return cacheHash;
}

/** The row stays, with its evidence ids and instructions, so that its id resolves and an undo can bring it back. */
export async function retireBill(
  writing: Writing,
  { id, state }: { id: string; state: string },
  mergedIntoId: string | null,
): Promise<void> {
  await clearHistory(writing, id);
  await writing.db.bill.update({
    where: { id },
    data: {
      state: mergedIntoId ? 'merged' : UNCONFIRMED.includes(state) ? 'ruled_out' : 'dormant',
      mergedIntoId,
      cacheHash: '',
    },
  });
}
