import { AccessRevoked, MailboxPaused, type Mailbox } from '../../ports/mailbox.js';
import { writeLedger } from '../../ledger/ledger.js';
import type { ConnectedMailbox } from '../../ledger/evidence/mailboxes.js';
import type { Services } from '../../ledger/services.js';
import type { Queries } from '../../platform/database/database.js';
import { Refusal } from '../../values/refusal.js';
import { noteRevoked } from './health.js';

export interface OpenMailbox {
  services: Services;
  /** As it stood when the work began. */
  row: ConnectedMailbox;
  client: Mailbox;
}

export const GOOGLE_NOT_SET_UP =
  'GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET are not set. "renewals setup" shows how to get them.';

/** Null once it is disconnected or its access has ended. */
export function workingMailbox(db: Queries, sourceId: string): Promise<ConnectedMailbox | null> {
  return db.mailbox.findFirst({ where: { sourceId, revokedAt: null }, include: { source: true } });
}

/**
 * Does nothing for a mailbox that no longer works. Lost access pauses the mailbox, and is not a failure to retry.
 * During a rate limit it fails without asking the provider, whichever process or job met that limit.
 */
export async function withMailbox(
  services: Services,
  sourceId: string,
  work: (mailbox: OpenMailbox) => Promise<void>,
): Promise<void> {
  const row = await workingMailbox(services.database.read, sourceId);
  if (!row) return;
  if (!services.accounts) throw new Refusal(GOOGLE_NOT_SET_UP);
  if (row.pausedUntil && row.pausedUntil.getTime() > Date.now()) throw new MailboxPaused(row.pausedUntil);
  try {
    await work({ services, row, client: await services.accounts.mailbox(row) });
  } catch (error) {
    if (error instanceof MailboxPaused)
      await writeLedger(services, ({ db }) =>
        db.mailbox.updateMany({ where: { sourceId }, data: { pausedUntil: error.until } }),
      );
    if (!(error instanceof AccessRevoked)) throw error;
    const opensForm = services.config.publicUrl === null;
    await writeLedger(services, (writing) => noteRevoked(writing, row, { opensForm }));
  }
}
