import type { Rows } from '../platform/database/database.js';
import type { Calendar } from '../ports/calendar.js';
import type { Connection, ConnectionState, StateChange } from '../ports/connection.js';
import type { Mailbox } from '../ports/mailbox.js';
import type { Client, Provider } from '../ports/provider.js';
import { Refusal } from '../values/refusal.js';
import type { Ledger, Writing } from './ledger.js';
import type { Services } from './services.js';
import { parseStored } from './stored.js';

export function providerOf({ providers }: Services, { provider: name }: { provider: string }): Provider {
  const provider = providers.find((each) => each.name === name);
  if (!provider) throw new Refusal(`This release of Renewals has no provider called "${name}".`);
  return provider;
}

/** Refuses, in the provider's words, where it is not set up. */
export function clientOf(services: Services, row: { provider: string }): Client {
  const client = services.clients.get(row.provider);
  if (!client) throw new Refusal(providerOf(services, row).notSetUp);
  return client;
}

export type ConnectionKind = 'mailbox' | 'bank' | 'calendar';

/** What it is chiefly for. A mailbox may bring a calendar with it. */
export function kindOf(services: Services, row: { provider: string }): ConnectionKind {
  if (providerOf(services, row).hasMailbox) return 'mailbox';
  return services.clients.get(row.provider)?.bankFeed ? 'bank' : 'calendar';
}

/** Of the providers that are set up. */
export function providersOfKind(services: Services, kind: ConnectionKind): string[] {
  return [...services.clients.keys()].filter((provider) => kindOf(services, { provider }) === kind);
}

export function stateOf({ state }: Rows.Connection): ConnectionState {
  return parseStored<ConnectionState>(state);
}

export async function changeState({ db }: Writing, id: string, change: StateChange): Promise<void> {
  const row = await db.connection.findUnique({ where: { id } });
  if (row) await db.connection.updateMany({ where: { id }, data: { state: JSON.stringify(change(stateOf(row))) } });
}

/** As much of the row as its provider sees. */
export function connectionOf({ database, secrets }: Services, row: Rows.Connection): Connection {
  const { id, name, connectedAt, sealedSecret } = row;
  return {
    id,
    name,
    state: stateOf(row),
    secret: () => secrets.open(sealedSecret),
    async replaceSecret(secret) {
      const data = { sealedSecret: secrets.seal(secret) };
      // A sign-in that came meanwhile is the newer one.
      await database.write(({ db }) => db.connection.updateMany({ where: { id, connectedAt }, data }));
    },
  };
}

export function openMailbox(services: Services, row: Rows.Connection): Mailbox {
  const mailbox = clientOf(services, row).mailbox?.(connectionOf(services, row));
  if (!mailbox) throw new Error(`${row.provider} gives no mailbox.`);
  return mailbox;
}

/** Null where its owner did not allow this use. */
export function openCalendar(services: Services, row: Rows.Connection, use: 'write' | 'read'): Calendar | null {
  return clientOf(services, row).calendar?.(connectionOf(services, row), use) ?? null;
}

/** The working connections whose provider has calendars, shared ones first. */
export async function calendarConnections(
  { clients }: Services,
  { db }: Ledger,
  ownerId?: string,
): Promise<Rows.Connection[]> {
  const names = [...clients].flatMap(([name, client]) => ('calendar' in client ? name : []));
  return db.connection.findMany({
    where: { ownerId, revokedAt: null, provider: { in: names } },
    orderBy: [{ isPrivate: 'asc' }, { connectedAt: 'asc' }],
  });
}
