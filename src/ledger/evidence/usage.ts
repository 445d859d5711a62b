import type { Rows } from '../../platform/database/database.js';
import { newId } from '../../platform/ids.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { UsageEvidence } from '../../policy/context.js';
import { groupBy } from '../../bills/lists.js';
import { standingOf } from '../../bills/senders/standing.js';
import { recordEvent } from '../history/events.js';
import type { Ledger, Writing } from '../ledger.js';
import { provenanceFinder } from './provenance.js';
import { markBillStale } from './stale-vendors.js';

function evidenceOf({ witness, kind, share, quote, date }: Rows.Usage): UsageEvidence {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- written only from these same types
  return { witness, kind, share, quote, date } as UsageEvidence;
}

/** A vendor's mail speaks only for the bills of the member who got it, and a private mailbox only for private ones. */
export async function usageFinder(ledger: Ledger): Promise<(bill: BillSummary) => UsageEvidence[]> {
  const rows = await ledger.db.usage.findMany({
    orderBy: { position: 'asc' },
    include: { mail: { include: { source: { select: { isPrivate: true } } } } },
  });
  const provenanceOf = await provenanceFinder(
    ledger,
    rows.flatMap(({ mail }) => mail ?? []),
  );
  const byBill = groupBy(rows, ({ billId }) => billId);
  const byVendor = groupBy(rows, ({ vendorKey }) => vendorKey);
  return (bill) => {
    const mailed = (byVendor.get(bill.vendorKey) ?? []).filter(
      ({ memberId, mail }) =>
        memberId === bill.ownerId &&
        (bill.isPrivate || !mail?.source.isPrivate) &&
        (!mail || standingOf(provenanceOf(mail), { names: [bill.vendor], senders: bill.senders }) === 'known'),
    );
    return [...mailed, ...(byBill.get(bill.id) ?? [])].map(evidenceOf).toSorted((a, b) => a.date.localeCompare(b.date));
  };
}

export async function recordUsage(
  writing: Writing,
  billId: string,
  memberId: string,
  usage: Omit<UsageEvidence, 'date'>,
): Promise<void> {
  const position = (await writing.db.usage.count({ where: { billId } })) + 1;
  await writing.db.usage.create({ data: { ...usage, id: newId(), position, billId, memberId, date: writing.today } });
  const summary = `Noted its use, from the ${usage.witness}: ${usage.quote}`;
  await recordEvent(writing, {
    type: 'bill.usage',
    billId,
    memberId: usage.witness === 'member' ? memberId : null,
    summary,
    facts: usage,
  });
  await markBillStale(writing, billId);
}
