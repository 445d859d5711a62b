import { plainCard } from '../../cards/blocks.js';
import { stateOf } from '../../ledger/connections.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import { workingMailbox, workingMailboxIds } from '../../ledger/evidence/mailboxes.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import type { JobKind } from '../../platform/jobs/job.js';
import type { MailChanges } from '../../ports/mailbox.js';
import { messageOf } from '../../values/refusal.js';
import { noteFailure, noteSuccess } from '../connections/health.js';
import { REMEDY_OF_FAILURE } from '../connections/standing.js';
import { SYNC_JOB } from './job-names.js';
import { withMailbox, type OpenMailbox } from './open-mailbox.js';
import { addToScan, beginScan, scanOf } from './scan-state.js';
import { addWaiting, readWaiting, unreadAmong } from './waiting-mail.js';

/** More than this at once is a backlog, which is read in the background so that the next new mail need not wait. */
const MOST_AT_ONCE = 50;
/** A poll that finds nothing is written down only this often, to spare a small machine's disk. */
const QUIET_WRITE_MS = 300_000;

/** The provider's place moves in the transaction that sets its mail waiting, so that no mail is lost and none holds it back. */
async function storeChanges(writing: Writing, sourceId: string, { ids, remember }: MailChanges): Promise<void> {
  const mailbox = await workingMailbox(writing.db, sourceId);
  if (!mailbox) return;
  const unread = await unreadAmong(writing, sourceId, ids ?? [], true);
  if (ids === null) await beginScan(writing, mailbox);
  else if (unread.length > MOST_AT_ONCE) await addToScan(writing, sourceId, scanOf(mailbox), unread.toReversed());
  else await addWaiting(writing, sourceId, unread, { background: false, firstPosition: 0 });
  const { connection } = mailbox;
  const data = { state: JSON.stringify(remember(stateOf(connection))), workedAt: writing.now };
  await writing.db.connection.updateMany({ where: { id: connection.id }, data });
  await noteSuccess(writing, connection, 'sync');
}

function isWorthStoring({ ids }: MailChanges, { workedAt, failingSince }: Rows.Connection, now: Date): boolean {
  if (ids?.length !== 0 || failingSince || !workedAt) return true;
  return Math.abs(now.getTime() - workedAt.getTime()) >= QUIET_WRITE_MS;
}

async function sync(mailbox: OpenMailbox, signal: AbortSignal): Promise<void> {
  const { services, row } = mailbox;
  const changes = await mailbox.client.changes(signal);
  if (isWorthStoring(changes, row.connection, services.clock())) {
    await writeLedger(services, (writing) => storeChanges(writing, row.sourceId, changes));
  }
  const fresh = await services.database.read.waitingMail.findMany({
    where: { sourceId: row.sourceId, background: false, attempts: 0 },
    orderBy: { position: 'asc' },
  });
  await readWaiting(mailbox, fresh, signal);
}

async function noteFailedSync(writing: Writing, sourceId: string, error: string): Promise<void> {
  const mailbox = await workingMailbox(writing.db, sourceId);
  if (!mailbox) return;
  const card = plainCard(`I cannot read ${mailbox.source.name}`, 'New bills there go unnoticed for now.');
  await noteFailure(writing, mailbox.connectionId, { trouble: 'sync', error, card, remedy: REMEDY_OF_FAILURE.mailbox });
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
        await writeLedger(services, (writing) => noteFailedSync(writing, sourceId, messageOf(error)));
        throw error;
      }
    },
    pending: () => workingMailboxIds(services.database.read),
  };
}
