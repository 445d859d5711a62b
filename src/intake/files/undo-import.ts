import { reviewStale } from '../../review/review.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger, type LedgerStore } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { markAccountStale, markBillStale, markStale } from '../../ledger/evidence/stale-vendors.js';
import { Refusal } from '../../values/refusal.js';
import { redrawBaselines } from '../baseline.js';
import { restoreWordings } from './accounts/undouble.js';

/** Removes what one of the member's imports brought, and rebuilds the bills without it. Returns the file's name. */
export async function undoImport(store: LedgerStore, member: Member, batchId: string): Promise<string> {
  const name = await writeLedger(store, async (writing) => {
    const { db, now } = writing;
    const imports = await db.import.findMany({ where: { batchId, memberId: member.id, completedAt: { not: null } } });
    const fileName = imports[0]?.fileName;
    if (!fileName) throw new Refusal(`You have no import "${batchId}". The command "imports" lists yours.`);
    for (const { id: importId, sourceId } of imports) {
      const payees = await db.statementRow.groupBy({ by: ['vendorKey'], where: { importId } });
      const vendors = await db.notice.groupBy({ by: ['vendorKey'], where: { mail: { importId } } });
      await markAccountStale(
        writing,
        sourceId,
        payees.map(({ vendorKey }) => vendorKey),
      );
      await markStale(
        writing,
        vendors.map(({ vendorKey }) => vendorKey),
      );
      for (const { billId } of await db.instruction.findMany({ where: { importId } }))
        await markBillStale(writing, billId);
      await db.instruction.updateMany({ where: { importId }, data: { undoneAt: now } });
      await db.document.deleteMany({ where: { importId } });
      await db.import.delete({ where: { id: importId } });
      await restoreWordings(writing, sourceId);
    }
    await recordEvent(writing, {
      type: 'import.undone',
      memberId: member.id,
      privateTo: member.id,
      summary: `Undid the import of ${fileName}.`,
    });
    return fileName;
  });
  await reviewStale(store);
  await writeLedger(store, redrawBaselines);
  return name;
}
