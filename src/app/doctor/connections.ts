import { endedAccess, shortfallOf, troubleOf, type Trouble } from '../../intake/connections/standing.js';
import { clientOf, connectionOf, kindOf, providerOf, stateOf } from '../../ledger/connections.js';
import type { Ledger } from '../../ledger/ledger.js';
import { maySee, type Viewer } from '../../ledger/members/viewer.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import { sealedTokenFault } from '../../platform/secrets/secrets.js';
import { fault, fine, warning, type Diagnosis } from '../../platform/setup/diagnosis.js';
import { AccessRevoked, ConnectionPaused } from '../../ports/connection.js';
import type { Notifications, Provider } from '../../ports/provider.js';
import { formatDate } from '../../values/dates.js';
import { messageOf } from '../../values/refusal.js';
import { dateInZone, timeInZone } from '../../values/time-zones.js';
import { isSyncing } from '../monitoring/vitals.js';

const FEED_OVERDUE_MS = 2 * 86_400_000;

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

const inWords = ({ problem, remedy }: Trouble): string => `${problem} ${remedy}`;

async function accessFault(services: Services, row: Rows.Connection): Promise<string | null> {
  if (row.revokedAt) return inWords(endedAccess(services, row, row.lastError));
  try {
    const client = clientOf(services, row);
    if (sealedTokenFault(services.secrets, row.sealedSecret))
      return 'Its token does not open. Mend the secret key first.';
    if (row.pausedUntil && row.pausedUntil.getTime() > Date.now()) return new ConnectionPaused(row.pausedUntil).message;
    await client.check?.(connectionOf(services, row));
    return null;
  } catch (error) {
    if (!(error instanceof AccessRevoked)) return messageOf(error);
    return inWords(endedAccess(services, row, providerOf(services, row).whyRevoked?.(row, services.clock()) ?? null));
  }
}

function examineSync(services: Services, row: Rows.Connection, now: Date): Diagnosis {
  const { name, workedAt } = row;
  const trouble = troubleOf(services, row);
  if (trouble) return fault(name, inWords(trouble));
  const kind = kindOf(services, row);
  const start = 'Start "renewals serve", or run "renewals tick".';
  // A feed is not asked here, since it allows few requests in a day.
  if (kind === 'bank')
    return workedAt && now.getTime() - workedAt.getTime() < FEED_OVERDUE_MS
      ? fine(name, 'It is pulled each day.')
      : warning(name, `It waits to be pulled. ${start}`);
  const { title } = providerOf(services, row);
  return kind === 'calendar' || isSyncing(row, now, services.config.pollSeconds)
    ? fine(name, `${title} answers.`)
    : warning(name, `${title} answers, but it was last read over an hour ago. ${start}`);
}

function lastWorked({ workedAt }: Rows.Connection, { household: { timezone } }: Ledger): string {
  if (!workedAt) return 'It has not been used yet.';
  return `It last worked on ${formatDate(dateInZone(workedAt, timezone))} at ${timeInZone(workedAt, timezone)}.`;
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

async function examineConnection(services: Services, ledger: Ledger, row: Rows.Connection): Promise<Diagnosis[]> {
  const denied = await accessFault(services, row);
  const found = denied ? fault(row.name, denied) : examineSync(services, row, ledger.now);
  const dated = { ...found, detail: `${found.detail} ${lastWorked(row, ledger)}` };
  if (denied) return [dated];
  const shortfall = shortfallOf(services, row);
  const { notifications } = clientOf(services, row);
  return [
    dated,
    ...(shortfall ? [warning(row.name, inWords(shortfall))] : []),
    ...(notifications ? [examineNotifications(notifications, row, ledger.now)] : []),
  ];
}

/** Another member's private connection is checked too, but neither it nor its trouble is named. */
export async function examineConnections(services: Services, ledger: Ledger, viewer: Viewer): Promise<Diagnosis[]> {
  const { db } = ledger;
  const rows = await db.connection.findMany({ orderBy: { connectedAt: 'asc' } });
  const found = await Promise.all(
    rows.map(async (row) => {
      const diagnoses = await examineConnection(services, ledger, row);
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
