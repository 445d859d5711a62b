import { writeLedger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import type { JobKind } from '../../platform/jobs/job.js';
import { messageOf } from '../../values/refusal.js';
import { noteFailure, noteSuccess } from './health.js';
import { SYNC_JOB, WATCH_JOB } from './job-names.js';
import { withMailbox, type OpenMailbox } from './open-mailbox.js';

/** Under a day, so that a daily `tick` never just misses it. A watch lasts seven. */
const RENEW_AFTER_MS = 20 * 3_600_000;

function isDue({ watchRenewedAt }: Pick<Rows.Mailbox, 'watchRenewedAt'>, now: Date): boolean {
  return watchRenewedAt === null || Math.abs(now.getTime() - watchRenewedAt.getTime()) >= RENEW_AFTER_MS;
}

async function renew({ services, row, client }: OpenMailbox, signal: AbortSignal): Promise<void> {
  const { pubsub } = services.config;
  if (!pubsub || !isDue(row, services.clock())) return;
  // The reply's cursor is not used: it would skip whatever has come since the stored one.
  const { expiresAt } = await client.watch(pubsub.topic, signal);
  await writeLedger(services, async (writing) => {
    const { sourceId } = row;
    await writing.db.mailbox.updateMany({
      where: { sourceId },
      data: { watchRenewedAt: writing.now, watchExpiresAt: expiresAt },
    });
    await noteSuccess(writing, row, 'watch');
    // Mail that came just before the watch began was announced to nobody.
    await writing.enqueue(SYNC_JOB, sourceId);
  });
}

export function watchJob(services: Services): JobKind {
  return {
    name: WATCH_JOB,
    concurrency: 2,
    async run(sourceId, signal) {
      try {
        await withMailbox(services, sourceId, (mailbox) => renew(mailbox, signal));
      } catch (error) {
        signal.throwIfAborted();
        await writeLedger(services, (writing) => noteFailure(writing, sourceId, 'watch', messageOf(error)));
        throw error;
      }
    },
    async pending() {
      if (!services.config.pubsub) return [];
      const select = { sourceId: true, watchRenewedAt: true };
      const mailboxes = await services.database.read.mailbox.findMany({ where: { revokedAt: null }, select });
      return mailboxes.filter((mailbox) => isDue(mailbox, services.clock())).map(({ sourceId }) => sourceId);
    },
  };
}
