import { button, buttons, plainCard, text } from '../../cards/blocks.js';
import type { Card } from '../../ports/card.js';
import { recordEvent } from '../../ledger/history/events.js';
import type { Writing } from '../../ledger/ledger.js';
import type { ConnectedMailbox } from '../../ledger/evidence/mailboxes.js';
import { conclude, tell } from '../../outbox/messages.js';

const DAY_MS = 86_400_000;
/** Most outages are over sooner, and need nobody. */
export const TELL_AFTER_MS = 3_600_000;

type Part = 'sync' | 'watch';

const FAILING_SINCE = { sync: 'syncFailingSince', watch: 'watchFailingSince' } as const;

/** Each spell of trouble has its own key, so it is told once and a later one is told again. */
function keyOf(trouble: Part | 'scan' | 'revoked', sourceId: string, since: Date): string {
  return `mailbox-${trouble}:${sourceId}:${since.getTime()}`;
}

function troubleCard(part: Part, address: string, error: string): Card {
  const cause = `What goes wrong: ${error}`;
  return part === 'sync'
    ? plainCard(
        `I cannot read ${address}`,
        'New bills there go unnoticed for now. I keep trying, and will catch up.',
        cause,
      )
    : plainCard(
        `Gmail cannot notify me about ${address}`,
        'Nothing is lost: I still poll for mail, so it only arrives a little later. "renewals doctor" checks the Pub/Sub set-up.',
        cause,
      );
}

export async function noteFailure(writing: Writing, sourceId: string, part: Part, error: string): Promise<void> {
  const { db, now } = writing;
  const mailbox = await db.mailbox.findFirst({ where: { sourceId, revokedAt: null }, include: { source: true } });
  if (!mailbox) return;
  const since = mailbox[FAILING_SINCE[part]] ?? now;
  // A failing sync is the graver of the two, and explains a failing watch.
  if (part === 'watch' && mailbox.syncFailingSince) {
    await db.mailbox.update({ where: { sourceId }, data: { watchFailingSince: since } });
    return;
  }
  await db.mailbox.update({ where: { sourceId }, data: { [FAILING_SINCE[part]]: since, lastError: error } });
  const hasLapsed = part === 'watch' && mailbox.watchExpiresAt !== null && mailbox.watchExpiresAt < now;
  if (now.getTime() - since.getTime() < TELL_AFTER_MS && !hasLapsed) return;
  const { ownerId, name } = mailbox.source;
  const card = troubleCard(part, name, error);
  await tell(writing, { key: keyOf(part, sourceId, since), to: ownerId, alertsId: ownerId, card });
}

export async function noteSuccess(writing: Writing, mailbox: ConnectedMailbox, part: Part): Promise<void> {
  const { sourceId, source } = mailbox;
  const since = mailbox[FAILING_SINCE[part]];
  if (!since) return;
  await writing.db.mailbox.updateMany({ where: { sourceId }, data: { [FAILING_SINCE[part]]: null, lastError: null } });
  await conclude(
    writing,
    keyOf(part, sourceId, since),
    plainCard(`${source.name} works again`, 'There is nothing to do.'),
  );
}

/** `since` is by the wall clock. Where the sync fails as well, its owner has been told of that. */
export async function noteStuckScan(
  writing: Writing,
  sourceId: string,
  { since, error }: { since: Date; error: string },
): Promise<void> {
  if (Date.now() - since.getTime() < TELL_AFTER_MS) return;
  const source = await writing.db.source.findFirst({ where: { id: sourceId, mailbox: { syncFailingSince: null } } });
  if (!source) return;
  const card = plainCard(
    `I cannot read the older mail in ${source.name}`,
    'I keep trying.',
    `What goes wrong: ${error}`,
  );
  await tell(writing, { key: keyOf('scan', sourceId, since), to: source.ownerId, card });
}

/** Google says only that a token is dead. Its age is the one clue to why. */
function likelyCause({ connectedAt, syncedAt }: ConnectedMailbox, now: Date): string {
  const ageInDays = (at: Date): number => (at.getTime() - connectedAt.getTime()) / DAY_MS;
  return ageInDays(now) > 6.9 && ageInDays(syncedAt ?? connectedAt) < 8
    ? 'The likely cause is that the Google app is still in Testing, where access ends after seven days. In the Google Cloud ' +
        'console, complete its Branding and publish it under Audience first, or this will happen every week.'
    : "The likely cause is a changed Google password, or that the app's access was revoked in the account's settings.";
}

export async function noteRevoked(
  writing: Writing,
  mailbox: ConnectedMailbox,
  form: { opensForm: boolean },
): Promise<void> {
  const { sourceId, sealedToken, source } = mailbox;
  const cause = likelyCause(mailbox, writing.now);
  // The token may have been replaced while the call that failed was on its way.
  const { count } = await writing.db.mailbox.updateMany({
    where: { sourceId, sealedToken, revokedAt: null },
    data: { revokedAt: writing.now, lastError: cause },
  });
  if (count === 0) return;
  const card = {
    title: `Please reconnect ${source.name}`,
    blocks: [
      text('Google has ended my access, so new bills there go unnoticed. ', cause),
      text('Press Reconnect or run "renewals connect gmail", and I will catch up on what I missed.'),
      ...buttons(button('Reconnect', 'connect gmail', {}, { style: 'primary', ...form })),
    ],
  };
  await tell(writing, {
    key: keyOf('revoked', sourceId, writing.now),
    to: source.ownerId,
    alertsId: source.ownerId,
    card,
  });
  const privateTo = source.isPrivate ? source.ownerId : null;
  await recordEvent(writing, { type: 'mailbox.changed', summary: `Google ended access to ${source.name}.`, privateTo });
}

/** Turns whatever its owner was told about this mailbox into `card`. */
export async function concludeTrouble(writing: Writing, mailbox: ConnectedMailbox, card: Card): Promise<void> {
  const spells = [
    ['sync', mailbox.syncFailingSince],
    ['watch', mailbox.watchFailingSince],
    ['revoked', mailbox.revokedAt],
  ] as const;
  for (const [trouble, since] of spells)
    if (since) await conclude(writing, keyOf(trouble, mailbox.sourceId, since), card);
}
