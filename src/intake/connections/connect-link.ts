import { providerOf } from '../../ledger/connections.js';
import { writeLedger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import { parseStored } from '../../ledger/stored.js';
import { hashOf, newId } from '../../platform/ids.js';
import type { Attempt } from '../../ports/sign-in.js';
import { parseRedirect } from '../../values/redirect.js';
import { Refusal } from '../../values/refusal.js';
import { saveConnection, type Connected } from './connect.js';

export const LINK_MINUTES = 30;

const purpose = 'connect';
const SPENT = 'That link has expired or was already used. Run "connect" again for a new one.';

/** A sign-in that waits for the browser to come back. */
export interface PendingSignIn {
  provider: string;
  memberId: string;
  isPrivate: boolean;
  attempt: Attempt;
}

export async function finishSignIn(
  services: Services,
  pending: PendingSignIn,
  redirectedTo: string,
): Promise<Connected> {
  const provider = providerOf(services, pending);
  if (provider.signIn.by !== 'browser') throw new Refusal(SPENT);
  const grant = await provider.signIn.finish(services.config, pending.attempt, redirectedTo);
  return saveConnection(services, { ...pending, provider }, grant);
}

/** Remembers a sign-in under its `state`, which is the link's secret. It replaces the member's earlier link. */
export async function rememberConnectLink(services: Services, request: PendingSignIn): Promise<void> {
  const { memberId, attempt } = request;
  const details = JSON.stringify({ sealed: services.secrets.seal(JSON.stringify(request)) });
  await writeLedger(services, async ({ db, now }) => {
    await db.token.deleteMany({ where: { purpose, OR: [{ memberId }, { expiresAt: { lt: now } }] } });
    const expiresAt = new Date(now.getTime() + LINK_MINUTES * 60_000);
    await db.token.create({
      data: {
        id: newId(),
        purpose,
        hash: hashOf(purpose, attempt.state),
        memberId,
        details,
        createdAt: now,
        expiresAt,
      },
    });
  });
}

/** Looking does not spend the link, since chats fetch links to preview them. */
export async function findConnectLink({ database, clock, secrets }: Services, state: string): Promise<PendingSignIn> {
  const token = await database.read.token.findFirst({
    where: { purpose, hash: hashOf(purpose, state), revokedAt: null, expiresAt: { gt: clock() } },
  });
  if (!token) throw new Refusal(SPENT);
  return parseStored<PendingSignIn>(secrets.open(parseStored<{ sealed: string }>(token.details).sealed));
}

/** `pastedBy` is the member who pasted the address, or null where the browser brought it here itself. */
export async function redeemConnectLink(
  services: Services,
  redirectedTo: string,
  pastedBy: string | null,
): Promise<Connected> {
  const { state } = parseRedirect(redirectedTo);
  const request = await findConnectLink(services, state);
  if (pastedBy !== null && pastedBy !== request.memberId) {
    throw new Refusal('That link was made for another member. Run "connect" for your own.');
  }
  const { count } = await services.database.write(({ db }) =>
    db.token.deleteMany({ where: { hash: hashOf(purpose, state) } }),
  );
  if (count === 0) throw new Refusal(SPENT);
  return finishSignIn(services, request, redirectedTo);
}
