import { button, buttons, note, plainCard, text } from '../../cards/blocks.js';
import { kindOf, providerOf } from '../../ledger/connections.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import { conclude, tell } from '../../outbox/messages.js';
import type { Rows } from '../../platform/database/database.js';
import type { Card } from '../../ports/card.js';
import { AccessRevoked, ConnectionPaused } from '../../ports/connection.js';
import { endedAccess, lastWorked, reconnectButton } from './standing.js';

/** Most outages are over sooner, and need nobody. */
export const TELL_AFTER_MS = 3_600_000;

/** Each kind of trouble, with the column that says since when. */
const SINCE = { sync: 'failingSince', notify: 'notifyFailingSince', revoked: 'revokedAt' } as const;

type Trouble = keyof typeof SINCE;

interface Failure {
  trouble: 'sync' | 'notify';
  error: string;
  /** What is lost meanwhile. */
  card: Card;
  remedy: string;
  /** Its owner is told without the hour's wait. */
  isPressing?: boolean;
  /** How long it may last untold, where an hour is too short. */
  patienceMs?: number;
}

/** Each spell of trouble has its own key, so it is told once and a later one is told again. */
function keyOf(trouble: Trouble, id: string, since: Date): string {
  return `connection-${trouble}:${id}:${since.getTime()}`;
}

export async function noteFailure(
  writing: Writing,
  id: string,
  { trouble, error, card, remedy, isPressing, patienceMs = TELL_AFTER_MS }: Failure,
): Promise<void> {
  const { db, now } = writing;
  const row = await db.connection.findFirst({ where: { id, revokedAt: null } });
  if (!row) return;
  const since = row[SINCE[trouble]] ?? now;
  // A failing sync is the graver of the two, and explains the other.
  const isExplained = trouble === 'notify' && row.failingSince !== null;
  await db.connection.update({
    where: { id },
    data: { [SINCE[trouble]]: since, lastError: isExplained ? undefined : error },
  });
  if (isExplained || (now.getTime() - since.getTime() < patienceMs && !isPressing)) return;
  const blocks = [
    ...card.blocks,
    text(`What goes wrong: ${error}`),
    text(remedy),
    note(lastWorked(row, writing)),
    ...buttons(button('Connections', 'connections')),
  ];
  await tell(writing, {
    key: keyOf(trouble, id, since),
    to: row.ownerId,
    alertsId: row.ownerId,
    card: { ...card, blocks },
  });
}

export async function noteSuccess(writing: Writing, row: Rows.Connection, trouble: Failure['trouble']): Promise<void> {
  const { id, name, [SINCE[trouble]]: since } = row;
  if (!since) return;
  await writing.db.connection.updateMany({ where: { id }, data: { [SINCE[trouble]]: null, lastError: null } });
  await conclude(writing, keyOf(trouble, id, since), plainCard(`${name} works again`, 'There is nothing to do.'));
}

/** Turns whatever its owner was told about this connection into `card`. */
export async function concludeTrouble(writing: Writing, row: Rows.Connection, card: Card): Promise<void> {
  for (const trouble of ['sync', 'notify', 'revoked'] as const) {
    const since = row[SINCE[trouble]];
    if (since) await conclude(writing, keyOf(trouble, row.id, since), card);
  }
}

const LOSSES = {
  mailbox: 'new bills there go unnoticed',
  bank: 'charges go unnoticed and no cancellation is proved',
  calendar: 'deadlines no longer reach it',
};

/** What is lost while this connection does not work. */
function lossOf(services: Services, row: Rows.Connection): string {
  return LOSSES[kindOf(services, row)];
}

async function noteRevoked(services: Services, writing: Writing, row: Rows.Connection): Promise<void> {
  const { id, name, ownerId, sealedSecret } = row;
  const provider = providerOf(services, row);
  const { company } = provider;
  const cause = provider.whyRevoked?.(row, writing.now) ?? null;
  // The secret may have been replaced while the call that failed was on its way.
  const { count } = await writing.db.connection.updateMany({
    where: { id, sealedSecret, revokedAt: null },
    data: { revokedAt: writing.now, lastError: cause },
  });
  if (count === 0) return;
  const { problem, remedy } = endedAccess(services, row, cause);
  const card = {
    title: `Please reconnect ${name}`,
    blocks: [
      text(problem),
      text(`Meanwhile ${lossOf(services, row)}. ${remedy}`),
      note(lastWorked(row, writing)),
      ...buttons(reconnectButton(services, row, 'primary')),
    ],
  };
  await tell(writing, { key: keyOf('revoked', id, writing.now), to: ownerId, alertsId: ownerId, card });
  const privateTo = row.isPrivate ? ownerId : null;
  await recordEvent(writing, { type: 'mailbox.changed', summary: `${company} ended access to ${name}.`, privateTo });
}

/**
 * Lost access stops the connection, and is not a failure to retry. During a rate limit this fails without asking the
 * provider, whichever process or job met that limit.
 */
export async function withConnection(
  services: Services,
  row: Rows.Connection,
  work: () => Promise<void>,
): Promise<void> {
  if (row.pausedUntil && row.pausedUntil.getTime() > Date.now()) throw new ConnectionPaused(row.pausedUntil);
  try {
    await work();
  } catch (error) {
    if (error instanceof ConnectionPaused)
      await writeLedger(services, ({ db }) =>
        db.connection.updateMany({ where: { id: row.id }, data: { pausedUntil: error.until } }),
      );
    if (!(error instanceof AccessRevoked)) throw error;
    await writeLedger(services, (writing) => noteRevoked(services, writing, row));
  }
}
