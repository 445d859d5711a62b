import { describeMissing } from '../../providers/google/account/scopes.js';
import { AccessRevoked, MailboxPaused } from '../../ports/mailbox.js';
import { GOOGLE_NOT_SET_UP } from '../../intake/mailboxes/open-mailbox.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { ConnectedMailbox } from '../../ledger/evidence/mailboxes.js';
import type { Services } from '../../ledger/services.js';
import { maySee, type Viewer } from '../../ledger/members/viewer.js';
import { sealedTokenFault } from '../../platform/secrets/secrets.js';
import { messageOf } from '../../values/refusal.js';
import { isSyncing } from '../monitoring/vitals.js';
import { fault, fine, warning, type Diagnosis } from './diagnosis.js';

const RECONNECT = 'Its owner must run "renewals connect gmail".';

function examineKey({ config, secrets }: Services, mailboxes: ConnectedMailbox[]): Diagnosis {
  const name = 'Secret key';
  if (config.databaseUrl && !config.secretKey)
    return (config.google ? fault : warning)(
      name,
      'With PostgreSQL, a mailbox needs RENEWALS_SECRET_KEY. Make it with: openssl rand -base64 32',
    );
  const working = mailboxes.filter(({ revokedAt }) => !revokedAt);
  const why = working.map(({ sealedToken }) => sealedTokenFault(secrets, sealedToken)).find(Boolean);
  if (why) return fault(name, why);
  return fine(name, working.length > 0 ? 'It opens every stored token.' : 'No token is stored yet.');
}

async function accessFault({ accounts, secrets }: Services, mailbox: ConnectedMailbox): Promise<string | null> {
  if (mailbox.revokedAt) return `Google has ended its access. ${mailbox.lastError ?? ''} ${RECONNECT}`;
  if (!accounts) return GOOGLE_NOT_SET_UP;
  if (sealedTokenFault(secrets, mailbox.sealedToken)) return 'Its token does not open. Mend the secret key first.';
  if (mailbox.pausedUntil && mailbox.pausedUntil.getTime() > Date.now())
    return new MailboxPaused(mailbox.pausedUntil).message;
  try {
    await (await accounts.mailbox(mailbox)).profile();
    return null;
  } catch (error) {
    if (error instanceof MailboxPaused) return error.message;
    if (error instanceof AccessRevoked) return `Google has ended its access. ${RECONNECT}`;
    return `Gmail cannot be read (${messageOf(error)}). Check the network, and that the project has the Gmail API enabled.`;
  }
}

function examineWatch(name: string, mailbox: ConnectedMailbox, now: Date): Diagnosis {
  const { watchFailingSince, watchExpiresAt, lastError } = mailbox;
  if (watchFailingSince)
    return fault(
      name,
      `Its watch cannot be renewed (${lastError}), so mail arrives by polling. Mend Pub/Sub; the topic must be in the OAuth client's project.`,
    );
  return watchExpiresAt && watchExpiresAt > now
    ? fine(name, `Its watch lasts until ${watchExpiresAt.toISOString().slice(0, 10)}, and is renewed daily.`)
    : warning(name, 'It has no watch just now. "serve" or "tick" sets one.');
}

async function examineMailbox(
  services: Services,
  name: string,
  mailbox: ConnectedMailbox,
  now: Date,
): Promise<Diagnosis[]> {
  const denied = await accessFault(services, mailbox);
  if (denied) return [fault(name, denied)];
  const missing = describeMissing(mailbox.scopes);
  const found = [
    mailbox.syncFailingSince &&
      fault(name, `Syncing fails: ${mailbox.lastError} Once that is mended, run "renewals jobs retry".`),
    !mailbox.syncFailingSince &&
      (isSyncing(mailbox, now, services.config.pollSeconds)
        ? fine(name, 'Gmail answers.')
        : warning(
            name,
            'Gmail answers, but it was last read over an hour ago. Start "renewals serve", or run "renewals tick".',
          )),
    missing.length > 0 && warning(name, `Renewals may not ${missing.join(', or ')}. ${RECONNECT} Tick every box.`),
    services.config.pubsub && examineWatch(name, mailbox, now),
  ];
  return found.filter((each) => each !== null && each !== false);
}

/** Another member's private mailbox is checked too, but neither it nor its trouble is named. */
export async function examineMailboxes(services: Services, { db, now }: Ledger, viewer: Viewer): Promise<Diagnosis[]> {
  const mailboxes = await db.mailbox.findMany({ include: { source: true }, orderBy: { connectedAt: 'asc' } });
  const found = await Promise.all(
    mailboxes.map(async (mailbox) => {
      const diagnoses = await examineMailbox(services, mailbox.source.name, mailbox, now);
      if (maySee(viewer, mailbox.source)) return diagnoses;
      return diagnoses.some(({ state }) => state === 'fault')
        ? [fault('A private mailbox', 'It is not working. Its owner sees why with "renewals doctor --as NAME".')]
        : [];
    }),
  );
  const none = mailboxes.length === 0 && services.config.google;
  return [
    examineKey(services, mailboxes),
    ...found.flat(),
    ...(none ? [warning('Mailboxes', 'None is connected. Run "renewals connect gmail".')] : []),
  ];
}
