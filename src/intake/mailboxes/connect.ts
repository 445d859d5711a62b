import { plainCard } from '../../cards/blocks.js';
import { openGoogleAccount } from '../../providers/google/google-account.js';
import type { GoogleSettings } from '../../providers/google/account/oauth-client.js';
import { describeMissing } from '../../providers/google/account/scopes.js';
import { finishSignIn, type SignIn } from '../../providers/google/account/sign-in.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import { memberById } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import { newId } from '../../platform/ids.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import { concludeTrouble } from './health.js';
import { RETRY_JOB, SCAN_JOB, SYNC_JOB, WATCH_JOB } from './job-names.js';
import { GOOGLE_NOT_SET_UP } from './open-mailbox.js';
import { beginScan } from './scan-state.js';

export interface ConnectRequest {
  memberId: string;
  isPrivate: boolean;
  signIn: SignIn;
}

export interface Connected {
  address: string;
  isPrivate: boolean;
  isReconnection: boolean;
  /** What was asked for and not allowed, in words that follow "cannot". */
  missing: string[];
}

const HEALTHY = {
  revokedAt: null,
  syncFailingSince: null,
  watchFailingSince: null,
  watchRenewedAt: null,
  lastError: null,
};

export function googleSettings({ config }: Services): GoogleSettings {
  if (!config.google) throw new Refusal(GOOGLE_NOT_SET_UP);
  return config.google;
}

/** A mailbox that is known already keeps its privacy, which its bills have taken on. */
async function sourceFor(
  writing: Writing,
  address: string,
  { memberId, isPrivate }: ConnectRequest,
): Promise<Rows.Source> {
  const { db, today } = writing;
  if ((await memberById(writing, memberId)).leftAt) throw new Refusal('You are no longer a member of this household.');
  const known = await db.source.findUnique({
    where: { kind_key: { kind: 'gmail', key: address } },
    include: { mailbox: true },
  });
  if (!known) {
    const data = {
      id: newId(),
      kind: 'gmail',
      key: address,
      name: address,
      ownerId: memberId,
      isPrivate,
      addedOn: today,
    };
    return db.source.create({ data });
  }
  if (known.ownerId !== memberId && (known.mailbox || known.isPrivate)) {
    throw new Refusal(`${address} belongs to another member here. They must first run "mailbox disconnect".`);
  }
  if (isPrivate && !known.isPrivate) {
    throw new Refusal(
      `${address} was connected as shared. To make it private, run "mailbox disconnect ${address} --forget" and connect it again.`,
    );
  }
  return db.source.update({ where: { id: known.id }, data: { ownerId: memberId } });
}

/** Trades the address that Google redirected to for lasting access, and starts reading the mailbox. */
export async function connectGmail(
  services: Services,
  request: ConnectRequest,
  redirectedTo: string,
): Promise<Connected> {
  const settings = googleSettings(services);
  const grant = await finishSignIn(settings, request.signIn, redirectedTo);
  const { address, cursor } = await openGoogleAccount(settings, grant)
    .mailbox.profile()
    .catch((error: unknown) => {
      throw new Refusal(
        `The mailbox could not be opened. Is the Gmail API enabled in the Cloud project? ${messageOf(error)}`,
      );
    });
  const sealedToken = services.secrets.seal(grant.refreshToken);

  return writeLedger(services, async (writing) => {
    const { db, now } = writing;
    const { id: sourceId, isPrivate, ownerId } = await sourceFor(writing, address, request);
    const access = { sealedToken, scopes: grant.scopes, connectedAt: now };
    const earlier = await db.mailbox.findUnique({ where: { sourceId }, include: { source: true } });
    if (earlier) {
      // Its cursor stays, so that the next sync catches up.
      await db.mailbox.update({ where: { sourceId }, data: { ...access, ...HEALTHY } });
      await concludeTrouble(writing, earlier, plainCard(`${address} is connected again`, 'There is nothing to do.'));
    } else {
      await beginScan(writing, await db.mailbox.create({ data: { sourceId, cursor, ...access } }));
    }
    for (const job of [SYNC_JOB, WATCH_JOB, SCAN_JOB, RETRY_JOB]) await writing.enqueue(job, sourceId);
    const summary = `${earlier ? 'Reconnected' : 'Connected'} ${address}.`;
    await recordEvent(writing, {
      type: 'mailbox.changed',
      summary,
      memberId: ownerId,
      privateTo: isPrivate ? ownerId : null,
    });
    const missing = describeMissing(grant.scopes, request.signIn.abilities);
    return { address, isPrivate, isReconnection: earlier !== null, missing };
  });
}
