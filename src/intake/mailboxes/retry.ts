import { countOf, plainCard } from '../../cards/blocks.js';
import { workingMailbox, workingMailboxIds } from '../../ledger/evidence/mailboxes.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import { storeMails } from '../../ledger/evidence/mails.js';
import type { Services } from '../../ledger/services.js';
import { tell } from '../../outbox/messages.js';
import type { JobKind } from '../../platform/jobs/job.js';
import { messageOf } from '../../values/refusal.js';
import { TELL_AFTER_MS } from '../connections/health.js';
import { RETRY_JOB, SCAN_JOB } from './job-names.js';
import { withMailbox, type OpenMailbox } from './open-mailbox.js';
import { releaseFindings } from './vendor-keys.js';
import { readWaiting, removeWaiting, type Outcome } from './waiting-mail.js';

const GIVE_UP = { attempts: 20, afterMs: 3 * 86_400_000 };

/** Only while the mailbox otherwise works: during an outage mail waits for as long as it takes. */
async function giveUpOrTell(writing: Writing, sourceId: string, failures: Outcome['failures']): Promise<void> {
  const { db } = writing;
  const mailbox = await workingMailbox(db, sourceId);
  if (!mailbox || mailbox.connection.failingSince) return;
  const { source } = mailbox;
  const { _min: oldest, _count: count } = await db.waitingMail.aggregate({
    where: { sourceId, attempts: { gt: 0 } },
    _min: { failingSince: true },
    _count: true,
  });
  if (oldest.failingSince && Date.now() - oldest.failingSince.getTime() >= TELL_AFTER_MS) {
    const card = plainCard(
      `I cannot read ${countOf(count, 'mail')} in ${source.name}`,
      'I will keep trying for three days. After that, "mailbox reread" tries again.',
      `What goes wrong: ${messageOf(failures[0]?.error)}`,
    );
    // One message a month at most, however many mails get stuck one after another.
    const month = oldest.failingSince.toISOString().slice(0, 7);
    await tell(writing, { key: `mailbox-stuck:${sourceId}:${month}`, to: source.ownerId, card });
  }
  for (const { waiting, error } of failures) {
    const { externalId, attempts, failingSince } = waiting;
    if (attempts < GIVE_UP.attempts || Date.now() - (failingSince?.getTime() ?? Infinity) < GIVE_UP.afterMs) continue;
    await removeWaiting(writing, waiting);
    // A reread that fails leaves the earlier reading standing.
    if (await db.mail.count({ where: { sourceId, externalId } })) continue;
    await storeMails(writing, [{ source, externalId, reading: { verdict: 'unreadable', reason: messageOf(error) } }]);
  }
}

async function retry(mailbox: OpenMailbox, signal: AbortSignal): Promise<void> {
  const { services, row } = mailbox;
  const { sourceId } = row;
  // The least tried go first, so that a few hopeless mails cannot stand in front of the rest.
  const batch = await services.database.read.waitingMail.findMany({
    where: { sourceId, attempts: { gt: 0 } },
    orderBy: [{ attempts: 'asc' }, { background: 'asc' }, { position: 'asc' }],
  });
  const { failures } = await readWaiting(mailbox, batch, signal);
  await writeLedger(services, async (writing) => {
    if (failures.length > 0) await giveUpOrTell(writing, sourceId, failures);
    if (row.scan !== null) await writing.enqueue(SCAN_JOB, sourceId);
    if (batch.length > 0) await releaseFindings(writing, sourceId);
  });
  if (failures[0]) throw failures[0].error;
}

/** Mail that failed once. It has a job of its own so that the growing pauses between tries delay no other mail. */
export function retryJob(services: Services): JobKind {
  return {
    name: RETRY_JOB,
    concurrency: 2,
    run: (sourceId, signal) => withMailbox(services, sourceId, (mailbox) => retry(mailbox, signal)),
    async pending() {
      const db = services.database.read;
      const stuck = await db.waitingMail.groupBy({ by: ['sourceId'], where: { attempts: { gt: 0 } } });
      if (stuck.length === 0) return [];
      return workingMailboxIds(db, { sourceId: { in: stuck.map(({ sourceId }) => sourceId) } });
    },
  };
}
