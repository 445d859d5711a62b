import { plainCard } from '../../cards/blocks.js';
import { changeState, connectionOf, providerOf, stateOf } from '../../ledger/connections.js';
import { workingMailbox, workingMailboxes, type ConnectedMailbox } from '../../ledger/evidence/mailboxes.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import type { JobKind } from '../../platform/jobs/job.js';
import type { Notifications } from '../../ports/provider.js';
import { messageOf } from '../../values/refusal.js';
import { noteFailure, noteSuccess, withConnection } from '../connections/health.js';
import { NOTIFY_JOB, SYNC_JOB } from './job-names.js';

function dueFor({ clients }: Services, { connection }: ConnectedMailbox): Notifications | null {
  const notifications = clients.get(connection.provider)?.notifications;
  return notifications?.isDue(stateOf(connection)) ? notifications : null;
}

async function renew(services: Services, sourceId: string, signal: AbortSignal): Promise<void> {
  const mailbox = await workingMailbox(services.database.read, sourceId);
  const notifications = mailbox && dueFor(services, mailbox);
  if (!mailbox || !notifications) return;
  const { connection } = mailbox;
  try {
    await withConnection(services, connection, async () => {
      const remember = await notifications.renew(connectionOf(services, connection), signal);
      await writeLedger(services, async (writing) => {
        await changeState(writing, connection.id, remember);
        await noteSuccess(writing, connection, 'notify');
        // Mail that came just before this was announced to nobody.
        await writing.enqueue(SYNC_JOB, sourceId);
      });
    });
  } catch (error) {
    signal.throwIfAborted();
    const card = plainCard(
      `${providerOf(services, connection).title} cannot notify me about ${connection.name}`,
      'Nothing is lost: I still poll for mail, so it only arrives a little later.',
    );
    const until = notifications.lastUntil(stateOf(connection));
    const isPressing = until !== null && until < services.clock();
    await writeLedger(services, (writing) =>
      noteFailure(writing, connection.id, {
        trouble: 'notify',
        error: messageOf(error),
        card,
        remedy: notifications.mend,
        isPressing,
      }),
    );
    throw error;
  }
}

/** Keeps each provider telling of new mail, where it must be asked to. */
export function notifyJob(services: Services): JobKind {
  return {
    name: NOTIFY_JOB,
    concurrency: 2,
    run: (sourceId, signal) => renew(services, sourceId, signal),
    async pending() {
      if (![...services.clients.values()].some(({ notifications }) => notifications)) return [];
      const mailboxes = await workingMailboxes(await readLedger(services));
      return mailboxes.filter((mailbox) => dueFor(services, mailbox)).map(({ sourceId }) => sourceId);
    },
  };
}
