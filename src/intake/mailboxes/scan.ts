import { plainCard } from '../../cards/blocks.js';
import { tell } from '../../outbox/messages.js';
import { StalePage } from '../../ports/mailbox.js';
import { reviewVendorsNow } from '../../review/review.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import { hopefulMail, workingMailbox, workingMailboxIds } from '../../ledger/evidence/mailboxes.js';
import type { Services } from '../../ledger/services.js';
import { markStale, markStaleQuietly } from '../../ledger/evidence/stale-vendors.js';
import type { JobKind } from '../../platform/jobs/job.js';
import { summariseBaseline } from '../baseline.js';
import { TELL_AFTER_MS } from '../connections/health.js';
import { SCAN_JOB } from './job-names.js';
import { withMailbox, type OpenMailbox } from './open-mailbox.js';
import { readTogether } from './read-together.js';
import { addToScan, saveScan, scanOf, type Scan } from './scan-state.js';
import { releaseFindings, vendorKeysOf } from './vendor-keys.js';
import { readWaiting, unreadAmong } from './waiting-mail.js';

/** After this many the job goes to the back of the queue, so that other mailboxes get their turn. */
const MAILS_A_RUN = { singly: 20, together: 400 };

async function listPage(
  { services, row, client }: OpenMailbox,
  listing: NonNullable<Scan['listing']>,
  signal: AbortSignal,
): Promise<void> {
  const { after, likelyBills, page, gapFrom } = listing;
  const found = await client
    .list(
      {
        after: new Date(after),
        likelyBills,
        page: page ?? undefined,
        allFoldersAfter: gapFrom ? new Date(gapFrom) : undefined,
      },
      signal,
    )
    .catch((error: unknown) => {
      if (error instanceof StalePage) return null;
      throw error;
    });
  await writeLedger(services, async (writing) => {
    const current = await workingMailbox(writing.db, row.sourceId);
    if (!current) return;
    const { total } = scanOf(current);
    // A sync has changed the scan meanwhile, so this page may not be the one that it needs.
    if (current.scan !== row.scan) return writing.enqueue(SCAN_JOB, row.sourceId);
    if (!found) return saveScan(writing, row.sourceId, { listing: { ...listing, page: null }, total });
    const nextPass = likelyBills ? { ...listing, likelyBills: false, page: null } : null;
    const next = found.nextPage === null ? nextPass : { ...listing, page: found.nextPage };
    await addToScan(
      writing,
      row.sourceId,
      { listing: next, total },
      await unreadAmong(writing, row.sourceId, found.ids, false),
      !likelyBills,
    );
    if (likelyBills) await releaseFindings(writing, row.sourceId);
  });
}

async function finishIfDone(writing: Writing, sourceId: string): Promise<void> {
  const { db, now } = writing;
  const mailbox = await workingMailbox(db, sourceId);
  if (!mailbox || mailbox.scan === null || scanOf(mailbox).listing) return;

  if (await db.waitingMail.findFirst({ where: { sourceId, background: true, ...hopefulMail() } })) return;
  await db.mailbox.update({ where: { sourceId }, data: { scan: null, backfilledAt: mailbox.backfilledAt ?? now } });
  const keys = await vendorKeysOf(writing, sourceId);
  if (mailbox.backfilledAt) return markStale(writing, keys);
  // Marking them anew takes over the marks that the backfill has left for later.
  await markStaleQuietly(writing, keys);
  await reviewVendorsNow(writing);
  await summariseBaseline(writing, sourceId);
}

async function advance(mailbox: OpenMailbox, signal: AbortSignal): Promise<void> {
  const { services, row } = mailbox;
  const { sourceId } = row;
  const { listing } = scanOf(row);
  const take = mailbox.client.fetchMany ? MAILS_A_RUN.together : MAILS_A_RUN.singly;
  // Likely bills are read as soon as they are listed, so that the first show early.
  const batch = await services.database.read.waitingMail.findMany({
    where: { sourceId, background: true, attempts: 0, ...(listing && { unlikely: false }) },
    orderBy: [{ unlikely: 'asc' }, { position: 'asc' }],
    take,
  });
  if (listing && (batch.length === 0 || mailbox.client.isBudgetSpent)) return listPage(mailbox, listing, signal);
  // The sweep asks again each minute.
  if (batch.length > 0 && mailbox.client.isBudgetSpent) return;
  const { failures, isOutage } = await readWaiting(mailbox, await readTogether(mailbox, batch, signal), signal);
  if (isOutage) throw failures.at(-1)?.error;
  await writeLedger(services, async (writing) => {
    if (batch.some(({ unlikely }) => !unlikely)) await releaseFindings(writing, sourceId);
    await (listing || batch.length === take ? writing.enqueue(SCAN_JOB, sourceId) : finishIfDone(writing, sourceId));
  });
}

/** `since` is by the wall clock. Where the sync fails as well, its owner has been told of that. */
async function noteStuckScan(
  writing: Writing,
  sourceId: string,
  { since, error }: { since: Date; error: string },
): Promise<void> {
  if (Date.now() - since.getTime() < TELL_AFTER_MS) return;
  const mailbox = await workingMailbox(writing.db, sourceId);
  if (!mailbox || mailbox.connection.failingSince) return;
  const { name, ownerId } = mailbox.source;
  const card = plainCard(`I cannot read the older mail in ${name}`, 'I keep trying.', `What goes wrong: ${error}`);
  await tell(writing, { key: `mailbox-scan:${sourceId}:${since.getTime()}`, to: ownerId, card });
}

export function scanJob(services: Services): JobKind {
  return {
    name: SCAN_JOB,
    // Most of a run is spent waiting for quota.
    concurrency: 4,
    run: (sourceId, signal) => withMailbox(services, sourceId, (mailbox) => advance(mailbox, signal)),
    pending: () => workingMailboxIds(services.database.read, { scan: { not: null } }),
    onFailure: (sourceId, failure) => writeLedger(services, (writing) => noteStuckScan(writing, sourceId, failure)),
  };
}
