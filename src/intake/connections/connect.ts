import { placeEntriesAgain } from '../../actions/calendar-entries.js';
import { plainCard } from '../../cards/blocks.js';
import { kindOf, stateOf, type ConnectionKind } from '../../ledger/connections.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import { memberById } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import { hashOf, newId } from '../../platform/ids.js';
import type { Provider } from '../../ports/provider.js';
import type { Grant } from '../../ports/sign-in.js';
import { Refusal } from '../../values/refusal.js';
import { pullSoon } from '../banks/feed-state.js';
import { NOTIFY_JOB, RETRY_JOB, SCAN_JOB, SYNC_JOB } from '../mailboxes/job-names.js';
import { beginScan } from '../mailboxes/scan-state.js';
import { concludeTrouble } from './health.js';

export interface ConnectRequest {
  provider: Provider;
  memberId: string;
  isPrivate: boolean;
}

export interface Connected {
  id: string;
  address: string;
  kind: ConnectionKind;
  hasMailbox: boolean;
  isPrivate: boolean;
  isReconnection: boolean;
  /** What was asked for and not allowed, in words that follow "cannot". */
  missing: string[];
  remark?: string;
}

const HEALTHY = { revokedAt: null, failingSince: null, notifyFailingSince: null, lastError: null };

/** What is known already keeps its privacy, which its bills have taken on. */
function refuseChange(known: Rows.Connection | Rows.Source, isConnected: boolean, request: ConnectRequest): void {
  const { name, ownerId, isPrivate } = known;
  if (ownerId !== request.memberId && (isConnected || isPrivate))
    throw new Refusal(`${name} belongs to another member here. They must disconnect it first.`);
  if (request.isPrivate && !isPrivate) {
    throw new Refusal(
      `${name} was connected as shared. To make it private, disconnect and forget it, and then connect it again.`,
    );
  }
}

/**
 * The mailbox that this sign-in is to, if it is known. A server of one's own can claim any address, so another member's
 * counts only if the sign-in is to the very same account, or if it is in use where everybody sees it.
 */
async function knownMailbox(
  { db }: Writing,
  { provider, memberId }: ConnectRequest,
  key: string,
  login: string | null,
): Promise<(Rows.Source & { mailbox: Rows.Mailbox | null }) | undefined> {
  const sources = await db.source.findMany({ where: { kind: 'mailbox', key }, include: { mailbox: true } });
  return (
    sources.find(({ ownerId }) => ownerId === memberId) ??
    sources.find((source) => source.provider === provider.name && source.login === login) ??
    sources.find(({ mailbox, isPrivate }) => mailbox && !isPrivate)
  );
}

async function addMailbox(writing: Writing, connection: Rows.Connection): Promise<void> {
  const { db, today } = writing;
  const { id, provider, name, ownerId, isPrivate } = connection;
  await db.source.upsert({
    where: { id },
    create: { id, kind: 'mailbox', provider, key: name, name, ownerId, isPrivate, addedOn: today },
    update: { provider, ownerId },
  });
  await beginScan(writing, { ...(await db.mailbox.create({ data: { sourceId: id, connectionId: id } })), connection });
}

/** Stores what a sign-in left, as a new connection or in place of an earlier one's secret, and starts reading. */
export function saveConnection(services: Services, request: ConnectRequest, grant: Grant): Promise<Connected> {
  const {
    provider: { name: provider, hasMailbox },
    memberId: ownerId,
  } = request;
  const { name, missing, remark } = grant;
  const login = grant.login === undefined ? null : hashOf(grant.login);
  const kind = kindOf(services, { provider });
  const sealedSecret = services.secrets.seal(grant.secret);
  return writeLedger(services, async (writing) => {
    const { db, now } = writing;
    if ((await memberById(writing, ownerId)).leftAt) throw new Refusal('You are no longer a member here.');
    const source = hasMailbox ? await knownMailbox(writing, request, name, login) : undefined;
    const earlier = await db.connection.findFirst({ where: { provider, name, ...(hasMailbox && { ownerId }) } });
    const known = earlier ?? source;
    if (known) refuseChange(known, Boolean(earlier ?? source?.mailbox), request);
    if (source?.mailbox && !earlier) throw new Refusal(`${name} is connected another way. Disconnect it first.`);

    // A mailbox's connection has its source's id, so that its calendar is still the same one after a disconnect.
    const { id, isPrivate } = known ?? { id: newId(), isPrivate: request.isPrivate };
    const state = JSON.stringify(grant.remember(earlier ? stateOf(earlier) : {}));
    // A calendar's sign-in is all the sign of life that it gives.
    const access = { sealedSecret, state, connectedAt: now, ...(kind === 'calendar' && { workedAt: now }) };
    const connection = await db.connection.upsert({
      where: { id },
      create: { id, provider, name, ownerId, isPrivate, ...access },
      update: { ...access, ...HEALTHY },
    });
    if (earlier)
      await concludeTrouble(writing, earlier, plainCard(`${name} is connected again`, 'There is nothing to do.'));
    else if (hasMailbox) await addMailbox(writing, connection);
    if (hasMailbox) {
      await db.source.update({ where: { id }, data: { login } });
      for (const job of [SYNC_JOB, NOTIFY_JOB, SCAN_JOB, RETRY_JOB]) await writing.enqueue(job, id);
    }
    if (kind === 'bank') await pullSoon(writing, id);
    if (kind === 'calendar') await placeEntriesAgain(writing, ownerId);
    await recordEvent(writing, {
      type: 'mailbox.changed',
      summary: `${earlier ? 'Reconnected' : 'Connected'} ${name}.`,
      memberId: ownerId,
      privateTo: isPrivate ? ownerId : null,
    });
    return { id, address: name, kind, hasMailbox, isPrivate, isReconnection: earlier !== null, missing, remark };
  });
}
