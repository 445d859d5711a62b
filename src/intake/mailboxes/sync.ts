import { StaleCursor } from '../../ports/mailbox.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import type { ConnectedMailbox } from '../../ledger/evidence/mailboxes.js';
import type { Services } from '../../ledger/services.js';
import type { JobKind } from '../../platform/jobs/job.js';
import { messageOf } from '../../values/refusal.js';
import { noteFailure, noteSuccess } from './health.js';
import { SYNC_JOB } from './job-names.js';
import { withMailbox, workingMailbox, type OpenMailbox } from './open-mailbox.js';
import { addToScan, beginScan, scanOf } from './scan-state.js';
import { addWaiting, readWaiting, unreadAmong } from './waiting-mail.js';

/** More than this at once is a backlog, which is read in the background so that the next new mail need not wait. */
const MOST_AT_ONCE = 50;
/** A poll that finds nothing is written down only this often, to spare a small machine's disk. */
const QUIET_WRITE_MS = 300_000;

/** `ids` is null where the history has a gap. */
interface Changes {
  ids: string[] | null;
  cursor: string;
}

async function changesSinceCursor({ row, client }: OpenMailbox, signal: AbortSignal): Promise<Changes> {
  try {
    if (row.cursor !== null) return await client.addedSince(row.cursor, signal);
  } catch (error) {
    if (!(error instanceof StaleCursor)) throw error;
  }
  // The fresh cursor is taken before the rescan lists anything, so that no mail falls between them.
  return { ids: null, cursor: (await client.profile()).cursor };
}

/** The cursor moves in the transaction that sets its mail waiting, so that no mail is lost and none holds it back. */
async function storeChanges(writing: Writing, sourceId: string, { ids, cursor }: Changes): Promise<void> {
  const mailbox = await workingMailbox(writing.db, sourceId);
  if (!mailbox) return;
  const unread = await unreadAmong(writing, sourceId, ids ?? [], true);
  if (ids === null) await beginScan(writing, mailbox);
  else if (unread.length > MOST_AT_ONCE) await addToScan(writing, sourceId, scanOf(mailbox), unread.toReversed());
  else await addWaiting(writing, sourceId, unread, { background: false, firstPosition: 0 });
  await writing.db.mailbox.updateMany({ where: { sourceId }, data: { cursor, syncedAt: writing.now } });
  await noteSuccess(writing, mailbox, 'sync');
}

function isWorthStoring({ ids }: Changes, { syncedAt, syncFailingSince }: ConnectedMailbox, now: Date): boolean {
  if (ids?.length !== 0 || syncFailingSince || !syncedAt) return true;
  return Math.abs(now.getTime() - syncedAt.getTime()) >= QUIET_WRITE_MS;
}

async function sync(mailbox: OpenMailbox, signal: AbortSignal): Promise<void> {
  const { services, row } = mailbox;
  const changes = await changesSinceCursor(mailbox, signal);
  if (isWorthStoring(changes, row, services.clock())) {
    await writeLedger(services, (writing) => storeChanges(writing, row.sourceId, changes));
  }
  const fresh = await services.database.read.waitingMail.findMany({
    where: { sourceId: row.sourceId, background: false, attempts: 0 },
    orderBy: { position: 'asc' },
  });
  await readWaiting(mailbox, fresh, signal);
}

/** Every working mailbox is always pending, so the sweep is the poll. */
export function syncJob(services: Services): JobKind {
  return {
    name: SYNC_JOB,
    concurrency: 4,
    sweepEveryMs: services.config.pollSeconds * 1000,
    async run(sourceId, signal) {
      try {
        await withMailbox(services, sourceId, (mailbox) => sync(mailbox, signal));
      } catch (error) {
        signal.throwIfAborted();
        await writeLedger(services, (writing) => noteFailure(writing, sourceId, 'sync', messageOf(error)));
        throw error;
      }
    },
    async pending() {
      const mailboxes = await services.database.read.mailbox.findMany({
        where: { revokedAt: null },
        select: { sourceId: true },
      });
      return mailboxes.map(({ sourceId }) => sourceId);
    },
  };
}
