import {
  endedAccess,
  failure,
  lastWorked,
  remedyToType,
  shutOut,
  troublesOf,
  type Trouble,
} from '../../intake/connections/standing.js';
import { clientOf, connectionOf, kindOf, providerOf, stateOf } from '../../ledger/connections.js';
import type { Ledger } from '../../ledger/ledger.js';
import { maySee, type Viewer } from '../../ledger/members/viewer.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import { sealedTokenFault } from '../../platform/secrets/secrets.js';
import { fault, fine, warning, type Diagnosis } from '../../platform/setup/diagnosis.js';
import { AccessRevoked, ConnectionPaused } from '../../ports/connection.js';
import type { Notifications } from '../../ports/provider.js';
import { messageOf } from '../../values/refusal.js';
import { isSyncing } from '../monitoring/vitals.js';

const FEED_OVERDUE_MS = 2 * 86_400_000;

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

/** What its provider says just now, which the ledger may not know yet. */
async function liveTrouble(services: Services, row: Rows.Connection): Promise<Trouble | null> {
  try {
    if (row.pausedUntil && row.pausedUntil.getTime() > Date.now()) throw new ConnectionPaused(row.pausedUntil);
    await clientOf(services, row).check?.(connectionOf(services, row));
    return null;
  } catch (error) {
    if (!(error instanceof AccessRevoked)) return failure(services, row, messageOf(error));
    return endedAccess(services, row, providerOf(services, row).whyRevoked?.(row, services.clock()) ?? null);
  }
}

function examineUse(services: Services, row: Rows.Connection, now: Date): Diagnosis {
  const { name, workedAt } = row;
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

function examineNotifications(notifications: Notifications, row: Rows.Connection, now: Date): Diagnosis {
  const until = notifications.lastUntil(stateOf(row));
  return until && until > now
    ? fine(row.name, `Its notifications last until ${until.toISOString().slice(0, 10)}, and are renewed in time.`)
    : warning(row.name, 'It sends no notifications just now. "serve" or "tick" asks for them.');
}

async function examineConnection(services: Services, ledger: Ledger, row: Rows.Connection): Promise<Diagnosis[]> {
  const inWords = (trouble: Trouble): string => `${trouble.problem} ${remedyToType(services, row, trouble)}`;
  const troubles = await troublesOf(services, ledger, row);
  const grave = shutOut(services, row) ?? (await liveTrouble(services, row)) ?? troubles.find(({ isGrave }) => isGrave);
  if (grave) return [fault(row.name, `${inWords(grave)} ${lastWorked(row, ledger)}`)];
  const use = examineUse(services, row, ledger.now);
  const { notifications } = clientOf(services, row);
  return [
    { ...use, detail: `${use.detail} ${lastWorked(row, ledger)}` },
    ...troubles.map((trouble) => warning(row.name, inWords(trouble))),
    ...(notifications && !row.notifyFailingSince ? [examineNotifications(notifications, row, ledger.now)] : []),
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
  const hasNone = (await db.mailbox.count()) === 0;
  return [
    examineKey(services, rows),
    ...found.flat(),
    ...(hasNone
      ? [warning('Mailboxes', 'None is connected. The page does that, or "renewals connect imap ADDRESS".')]
      : []),
  ];
}
