import { placeEntriesAgain } from '../../actions/calendar-entries.js';
import { plainCard } from '../../cards/blocks.js';
import { withdrawnCard } from '../../cards/notices.js';
import { clientOf, connectionOf, kindOf, openCalendar } from '../../ledger/connections.js';
import { markAccountStale } from '../../ledger/evidence/stale-vendors.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import { chunksOf, findInChunks, parseStored } from '../../ledger/stored.js';
import type { Rows } from '../../platform/database/database.js';
import { reviewVendorsNow } from '../../review/review.js';
import { redrawBaselines } from '../baseline.js';
import { eraseBills } from '../erase-bills.js';
import { restoreWordings } from '../files/accounts/undouble.js';
import { concludeTrouble } from './health.js';
import { closeStatements } from '../mailboxes/mailed-statements.js';
import { vendorKeysOf } from '../mailboxes/vendor-keys.js';

async function billsKnownOnlyFrom({ db }: Writing, evidenceIds: string[], vendorKeys: string[]): Promise<string[]> {
  const going = new Set(evidenceIds);
  const bills = await findInChunks(vendorKeys, (chunk) =>
    db.bill.findMany({ where: { keys: { some: { key: { in: chunk } } } }, select: { id: true, evidenceIds: true } }),
  );
  return bills.flatMap(({ id, evidenceIds: stored }) => {
    const evidence = parseStored<string[]>(stored);
    return evidence.length > 0 && evidence.every((each) => going.has(each)) ? id : [];
  });
}

/** A bill that loses its evidence only lies dormant, with its name and history. Forgetting must take those too. */
async function eraseDormant(writing: Writing, ids: string[]): Promise<void> {
  // One that somebody added by hand is still live, and stays.
  await eraseBills(writing, {
    state: { notIn: ['live', 'possible'] },
    OR: [{ id: { in: ids } }, { mergedIntoId: { in: ids } }],
  });
}

/** Deletes a mailbox's source with all that was read from it. Bills that have other evidence are rebuilt from that. */
async function forgetMail(writing: Writing, sourceId: string, vendorKeys: string[]): Promise<void> {
  const notices = await writing.db.notice.findMany({ where: { mail: { sourceId } }, select: { id: true } });
  const unsupported = await billsKnownOnlyFrom(
    writing,
    notices.map(({ id }) => id),
    vendorKeys,
  );
  await writing.db.source.deleteMany({ where: { id: sourceId } });
  await reviewVendorsNow(writing, vendorKeys);
  for (const ids of chunksOf(unsupported, 200)) await eraseDormant(writing, ids);
  await redrawBaselines(writing);
}

/** The same for a bank feed, whose imports have its connection's id for their batch. Uploaded files stay. */
async function forgetLines(writing: Writing, batchId: string): Promise<void> {
  const { db } = writing;
  const sourceIds = (await db.import.findMany({ where: { batchId } })).map(({ sourceId }) => sourceId);
  const lines = await db.statementRow.findMany({
    where: { import: { batchId } },
    select: { fingerprint: true, vendorKey: true },
  });
  const keys = [...new Set(lines.map(({ vendorKey }) => vendorKey))];
  const unsupported = await billsKnownOnlyFrom(
    writing,
    lines.map(({ fingerprint }) => fingerprint),
    keys,
  );
  await db.import.deleteMany({ where: { batchId } });
  for (const sourceId of new Set(sourceIds)) {
    await restoreWordings(writing, sourceId);
    await markAccountStale(writing, sourceId, []);
  }
  await db.source.deleteMany({ where: { id: { in: sourceIds }, imports: { none: {} } } });
  await reviewVendorsNow(writing, keys);
  for (const ids of chunksOf(unsupported, 200)) await eraseDormant(writing, ids);
  await redrawBaselines(writing);
}

/** Takes our entries out of a deleted connection's calendar. False if some may be left. */
async function emptyCalendar(services: Services, row: Rows.Connection, keys: readonly string[]): Promise<boolean> {
  try {
    for (const key of keys) await openCalendar(services, row, 'write')?.remove(key);
    return true;
  } catch (error) {
    services.log.warn({ err: error, connectionId: row.id }, "A calendar's entries could not be removed");
    return false;
  }
}

/** For a bank feed or a calendar. With `forget`, the feed's lines go too, or the entries that we put in the calendar. */
export async function disconnectOther(
  services: Services,
  row: Rows.Connection,
  { memberId, forget }: { memberId: string; forget: boolean },
): Promise<{ isClean: boolean }> {
  const { id, name, ownerId, isPrivate } = row;
  const entries = await writeLedger(services, async (writing) => {
    const { db } = writing;
    await concludeTrouble(writing, row, plainCard('That was disconnected', 'There is nothing to do.'));
    await db.connection.deleteMany({ where: { id } });
    if (kindOf(services, row) === 'calendar') await placeEntriesAgain(writing, ownerId);
    else if (forget) await forgetLines(writing, id);
    const summary = forget ? 'Disconnected a connection and forgot it.' : `Disconnected ${name}.`;
    await recordEvent(writing, { type: 'mailbox.changed', summary, memberId, privateTo: isPrivate ? ownerId : null });
    return db.calendarEntry.findMany({ where: { connectionId: id } });
  });
  const isClean =
    !forget ||
    (await emptyCalendar(
      services,
      row,
      entries.map(({ key }) => key),
    ));
  await releaseAccess(services, row);
  return { isClean };
}

/** Gives a deleted connection's access back. False if its provider could not be told, so that its owner can remove it by hand. */
export async function releaseAccess(services: Services, row: Rows.Connection): Promise<boolean> {
  try {
    return (await clientOf(services, row).release?.(connectionOf(services, row))) !== 'by hand';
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
    await closeStatements(writing, { sourceId }, null, withdrawnCard());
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
