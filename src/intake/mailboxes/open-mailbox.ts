import { openMailbox } from '../../ledger/connections.js';
import { workingMailbox, type ConnectedMailbox } from '../../ledger/evidence/mailboxes.js';
import type { Services } from '../../ledger/services.js';
import type { Mailbox } from '../../ports/mailbox.js';
import { withConnection } from '../connections/health.js';

export interface OpenMailbox {
  services: Services;
  /** As it stood when the work began. */
  row: ConnectedMailbox;
  client: Mailbox;
}

/** Does nothing for a mailbox that no longer works. */
export async function withMailbox(
  services: Services,
  sourceId: string,
  work: (mailbox: OpenMailbox) => Promise<void>,
): Promise<void> {
  const row = await workingMailbox(services.database.read, sourceId);
  if (!row) return;
  const { connection } = row;
  await withConnection(services, connection, () => work({ services, row, client: openMailbox(services, connection) }));
}
