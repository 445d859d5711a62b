import { plainCard } from '../../cards/blocks.js';
import { clientOf, connectionOf } from '../../ledger/connections.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import { chunksOf, findInChunks, parseStored } from '../../ledger/stored.js';
import type { Rows } from '../../platform/database/database.js';
import { reviewVendorsNow } from '../../review/review.js';
import { redrawBaselines } from '../baseline.js';
import { eraseBills } from '../erase-bills.js';
import { concludeTrouble } from './health.js';
import { vendorKeysOf } from '../mailboxes/vendor-keys.js';

async function billsKnownOnlyFrom({ db }: Writing, sourceId: string, vendorKeys: string[]): Promise<string[]> {
  const notices = await db.notice.findMany({ where: { mail: { sourceId } }, select: { id: true } });
  const noticeIds = new Set(notices.map(({ id }) => id));
  const bills = await findInChunks(vendorKeys, (chunk) =>
    db.bill.findMany({ where: { keys: { some: { key: { in: chunk } } } }, select: { id: true, evidenceIds: true } }),
  );
  return bills.flatMap(({ id, evidenceIds }) => {
    const evidence = parseStored<string[]>(evidenceIds);
    return evidence.length > 0 && evidence.every((each) => noticeIds.has(each)) ? id : [];
  });
}

/** A bill that loses its evidence only lies dormant, with its name and history. Forgetting must take those too. */
async function eraseDormant(writing: Writing, ids: string[]): Promise<void> {
  // One that somebody added by hand is still live, and stays.
  await eraseBills(writing, { state: { not: 'live' }, OR: [{ id: { in: ids } }, { mergedIntoId: { in: ids } }] });
}

/** Deletes a mailbox's source with all that was read from it. Bills that have other evidence are rebuilt from that. */
async function forgetMail(writing: Writing, sourceId: string, vendorKeys: string[]): Promise<void> {
  const unsupported = await billsKnownOnlyFrom(writing, sourceId, vendorKeys);
  await writing.db.source.deleteMany({ where: { id: sourceId } });
  await reviewVendorsNow(writing, vendorKeys);
  for (const ids of chunksOf(unsupported, 200)) await eraseDormant(writing, ids);
  await redrawBaselines(writing);
}

/** Gives a deleted connection's access back. False if its provider could not be told, so that its owner can remove it by hand. */
export async function releaseAccess(services: Services, row: Rows.Connection): Promise<boolean> {
  try {
    await clientOf(services, row).release?.(connectionOf(services, row));
    return true;
  } catch (error) {
    services.log.warn({ err: error, connectionId: row.id }, "A connection's access could not be given back");
    return false;
  }
}

/** Deletes its connection. With `forget`, also all that was read from the mailbox, and the bills that rested on it alone. */
export async function disconnectMailbox(
  services: Services,
  source: Rows.Source,
  { memberId, forget }: { memberId: string; forget: boolean },
): Promise<{ isRevoked: boolean }> {
  const { id: sourceId } = source;
  const removed = await writeLedger(services, async (writing) => {
    const { db } = writing;
    const connection = await db.connection.findFirst({ where: { mailbox: { sourceId } } });
    const keys = await vendorKeysOf(writing, sourceId);
    if (connection) {
      await concludeTrouble(writing, connection, plainCard('That mailbox was disconnected', 'There is nothing to do.'));
      await db.connection.delete({ where: { id: connection.id } });
    }
    await db.waitingMail.deleteMany({ where: { sourceId } });
    // Findings that waited for an unfinished backfill need wait no longer.
    await (forget ? forgetMail(writing, sourceId, keys) : reviewVendorsNow(writing, keys));
    const summary = forget ? 'Disconnected a mailbox and forgot its mail.' : `Disconnected ${source.name}.`;
    await recordEvent(writing, {
      type: 'mailbox.changed',
      summary,
      memberId,
      privateTo: source.isPrivate ? source.ownerId : null,
    });
    return connection;
  });
  return { isRevoked: removed === null || (await releaseAccess(services, removed)) };
}
