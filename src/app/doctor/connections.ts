import { clientOf, connectionOf, providerOf, stateOf } from '../../ledger/connections.js';
import type { Ledger } from '../../ledger/ledger.js';
import { maySee, type Viewer } from '../../ledger/members/viewer.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import { sealedTokenFault } from '../../platform/secrets/secrets.js';
import { fault, fine, warning, type Diagnosis } from '../../platform/setup/diagnosis.js';
import { AccessRevoked, ConnectionPaused } from '../../ports/connection.js';
import type { Notifications, Provider } from '../../ports/provider.js';
import { messageOf } from '../../values/refusal.js';
import { isSyncing } from '../monitoring/vitals.js';

const commandOf = ({ signIn }: Provider): string => `"renewals connect ${signIn.word}"`;

function examineKey({ config, secrets, clients }: Services, rows: Rows.Connection[]): Diagnosis {
  const name = 'Secret key';
  if (config.databaseUrl && !config.secretKey)
    return (clients.size > 0 ? fault : warning)(
      name,
      'With PostgreSQL, a mailbox needs RENEWALS_SECRET_KEY. Make it with: openssl rand -base64 32',
    );
  const working = rows.filter(({ revokedAt }) => !revokedAt);
  const why = working.map(({ sealedSecret }) => sealedTokenFault(secrets, sealedSecret)).find(Boolean);
  if (why) return fault(name, why);
  return fine(name, working.length > 0 ? 'It opens every stored token.' : 'No token is stored yet.');
}

async function accessFault(services: Services, provider: Provider, row: Rows.Connection): Promise<string | null> {
  const ended = (cause: string | null): string =>
    [`${provider.company} has ended its access.`, cause, `Its owner must run ${commandOf(provider)}.`]
      .filter(Boolean)
      .join(' ');
  if (row.revokedAt) return ended(row.lastError);
  try {
    const client = clientOf(services, row);
    if (sealedTokenFault(services.secrets, row.sealedSecret))
      return 'Its token does not open. Mend the secret key first.';
    if (row.pausedUntil && row.pausedUntil.getTime() > Date.now()) return new ConnectionPaused(row.pausedUntil).message;
    await client.check(connectionOf(services, row));
    return null;
  } catch (error) {
    return error instanceof AccessRevoked ? ended(null) : messageOf(error);
  }
}

function examineSync(
  { config }: Services,
  { title, hasMailbox }: Provider,
  row: Rows.Connection,
  now: Date,
): Diagnosis {
  const { name, failingSince, lastError } = row;
  if (failingSince) return fault(name, `Syncing fails: ${lastError} Once that is mended, run "renewals jobs retry".`);
  return !hasMailbox || isSyncing(row, now, config.pollSeconds)
    ? fine(name, `${title} answers.`)
    : warning(
        name,
        `${title} answers, but it was last read over an hour ago. Start "renewals serve", or run "renewals tick".`,
      );
}

function examineNotifications(notifications: Notifications, row: Rows.Connection, now: Date): Diagnosis {
  const { name, notifyFailingSince, lastError } = row;
  if (notifyFailingSince)
    return fault(
      name,
      `Its notifications cannot be renewed (${lastError}), so mail arrives by polling. ${notifications.mend}`,
    );
  const until = notifications.lastUntil(stateOf(row));
  return until && until > now
    ? fine(name, `Its notifications last until ${until.toISOString().slice(0, 10)}, and are renewed in time.`)
    : warning(name, 'It sends no notifications just now. "serve" or "tick" asks for them.');
}

async function examineConnection(services: Services, row: Rows.Connection, now: Date): Promise<Diagnosis[]> {
  const provider = providerOf(services, row);
  const denied = await accessFault(services, provider, row);
  if (denied) return [fault(row.name, denied)];
  const missing = (provider.missing?.(stateOf(row)) ?? []).join(', or ');
  const mend = `Its owner must run ${commandOf(provider)}. Tick every box.`;
  const { notifications } = clientOf(services, row);
  return [
    examineSync(services, provider, row, now),
    ...(missing ? [warning(row.name, `Renewals may not ${missing}. ${mend}`)] : []),
    ...(notifications ? [examineNotifications(notifications, row, now)] : []),
  ];
}

/** Another member's private connection is checked too, but neither it nor its trouble is named. */
export async function examineConnections(
  services: Services,
  { db, now }: Ledger,
  viewer: Viewer,
): Promise<Diagnosis[]> {
  const rows = await db.connection.findMany({ orderBy: { connectedAt: 'asc' } });
  const found = await Promise.all(
    rows.map(async (row) => {
      const diagnoses = await examineConnection(services, row, now);
      if (maySee(viewer, row)) return diagnoses;
      return diagnoses.some(({ state }) => state === 'fault')
        ? [fault('A private connection', 'It is not working. Its owner sees why with "renewals doctor --as NAME".')]
        : [];
    }),
  );
  const ways = services.providers.filter(({ name, hasMailbox }) => hasMailbox && services.clients.has(name));
  const hasNone = ways.length > 0 && (await db.mailbox.count()) === 0;
  return [
    examineKey(services, rows),
    ...found.flat(),
    ...(hasNone ? [warning('Mailboxes', `None is connected. Run ${ways.map(commandOf).join(' or ')}.`)] : []),
  ];
}
