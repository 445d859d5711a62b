import { z } from 'zod';
import { button, buttons, note, text } from '../../cards/blocks.js';
import { pageOf } from '../../cards/paging.js';
import { troublesOf } from '../../intake/connections/standing.js';
import { scanProgress } from '../../intake/mailboxes/scan-state.js';
import { stateOf } from '../../ledger/connections.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames, type Member } from '../../ledger/members/members.js';
import { maySee } from '../../ledger/members/viewer.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import type { Block, Button } from '../../ports/card.js';
import type { Provider } from '../../ports/provider.js';
import { formatDate } from '../../values/dates.js';
import { Refusal } from '../../values/refusal.js';
import { dateInZone, timeInZone } from '../../values/time-zones.js';
import { defineCommand } from '../command.js';
import { pageField, pageFor } from '../fields.js';

/** `mailbox` is null for one that was disconnected, whose evidence is kept. */
export type MailSource = Rows.Source & { mailbox: (Rows.Mailbox & { connection: Rows.Connection }) | null };

export async function visibleMailboxes({ db }: Ledger, viewer: Member): Promise<MailSource[]> {
  const sources = await db.source.findMany({
    where: { kind: 'mailbox' },
    include: { mailbox: { include: { connection: true } } },
    orderBy: { key: 'asc' },
  });
  return sources.filter((source) => maySee(viewer, source));
}

/** By its id, its address or the start of that. With none typed, the member's only one. Its owner or an admin may change it. */
export async function mailboxToChange(ledger: Ledger, member: Member, typed: string | undefined): Promise<MailSource> {
  const visible = await visibleMailboxes(ledger, member);
  const start = typed?.toLowerCase();
  const candidates = visible.filter(({ id, key, ownerId }) =>
    start === undefined ? ownerId === member.id : id === start || key.startsWith(start),
  );
  const exact = candidates.filter(({ id, key }) => id === start || key === start);
  const found =
    candidates.length === 1
      ? candidates[0]
      : (exact.find(({ ownerId }) => ownerId === member.id) ?? exact.find(({ mailbox }) => mailbox) ?? exact[0]);
  if (!found && candidates.length > 0)
    throw new Refusal(`Say which mailbox: ${candidates.map(({ name }) => name).join(' or ')}.`);
  if (!found)
    throw new Refusal(`${typed ? `There is no mailbox "${typed}"` : 'You have no mailbox'}. "mailboxes" lists them.`);
  if (found.ownerId !== member.id && !member.isAdmin)
    throw new Refusal(`Only its owner or an admin may change ${found.name}.`);
  return found;
}

type Status = 'ok' | 'reading' | 'failing' | 'revoked' | 'disconnected';

interface MailboxHealth {
  address: string;
  owner: string;
  private: boolean;
  status: Status;
  /** Whether its provider tells of new mail. Polling goes on either way. */
  watched: boolean;
  syncedAt: string | null;
  progress: { read: number; total: number; isListing: boolean } | null;
  problems: string[];
}

const STATUS_WORDS: Record<Status, string> = {
  ok: 'Working',
  reading: 'Reading older mail',
  failing: 'Failing',
  revoked: 'Needs reconnecting',
  disconnected: 'Disconnected',
};

type Connected = NonNullable<MailSource['mailbox']>;

function statusOf({ connection, scan }: Connected): Status {
  if (connection.revokedAt) return 'revoked';
  if (connection.failingSince) return 'failing';
  return scan === null ? 'ok' : 'reading';
}

function isNotified({ clients }: Services, { now }: Ledger, { connection }: Connected): boolean {
  const [client, state] = [clients.get(connection.provider), stateOf(connection)];
  const isWatched = client?.isWatched?.(state) ?? (client?.notifications?.lastUntil(state) ?? now) > now;
  return connection.revokedAt === null && isWatched;
}

async function problemsOf(services: Services, ledger: Ledger, { connection }: Connected): Promise<string[]> {
  return (await troublesOf(services, ledger, connection)).map(({ problem, remedy }) => `${problem} ${remedy}`);
}

async function mailboxHealth(services: Services, ledger: Ledger, viewer: Member): Promise<MailboxHealth[]> {
  const nameOf = await memberNames(ledger);
  return Promise.all(
    (await visibleMailboxes(ledger, viewer)).map(async ({ name, ownerId, isPrivate, mailbox }) => ({
      address: name,
      owner: nameOf(ownerId),
      private: isPrivate,
      status: mailbox ? statusOf(mailbox) : 'disconnected',
      watched: mailbox !== null && isNotified(services, ledger, mailbox),
      syncedAt: mailbox?.connection.workedAt?.toISOString() ?? null,
      progress: mailbox && (await scanProgress(ledger, mailbox)),
      problems: mailbox ? await problemsOf(services, ledger, mailbox) : [],
    })),
  );
}

function cellsOf(health: MailboxHealth, timezone: string): string[] {
  const { address, owner, status, progress, syncedAt, watched } = health;
  const counted = progress?.isListing ? 'counting' : `${progress?.read} of ${progress?.total}`;
  const detail =
    status === 'reading' ? ` (${counted})` : status === 'ok' ? ` (${watched ? 'notified' : 'polling'})` : '';
  const at = syncedAt === null ? null : new Date(syncedAt);
  const checked = at ? `${formatDate(dateInZone(at, timezone))} ${timeInZone(at, timezone)}` : 'not yet';
  return [health.private ? `${address} (private)` : address, owner, STATUS_WORDS[status] + detail, checked];
}

export const mailboxesCommand = defineCommand({
  name: 'mailboxes',
  summary: 'Show the connected mailboxes and their health',
  who: 'member',
  input: z.object({ page: pageField }),
  async run(call, { page }) {
    const ledger = await readLedger(call.services);
    const all = await mailboxHealth(call.services, ledger, call.member);
    const { items, footer } = pageOf(all, pageFor(call, page), { command: 'mailboxes', input: {} });
    const rows = items.map((health) => ({ cells: cellsOf(health, ledger.household.timezone) }));
    const table: Block = { type: 'table', columns: ['Mailbox', 'Owner', 'State', 'Last checked'], rows };
    const { providers, clients, config } = call.services;
    const offered = providers.filter(({ hasMailbox, signIn }) => hasMailbox && !signIn.unlisted);
    const ways = offered.map(({ signIn }) => `"connect ${signIn.word}"`).join(' or ');
    const connect = ({ name, title, signIn }: Provider): Button | false =>
      clients.has(name) &&
      signIn.by === 'browser' &&
      button(`Connect ${title}`, `connect ${signIn.word}`, {}, { opensForm: config.publicUrl === null });
    const blocks = [
      rows.length > 0 ? table : text(`No mailbox is connected. ${ways} connects one.`),
      ...items
        .filter(({ problems }) => problems.length > 0)
        .map(({ address, problems }) => note(`${address}: ${problems.join(' ')}`)),
      ...footer,
      ...buttons(...offered.map(connect)),
    ];
    return { card: { title: 'Mailboxes', blocks }, data: all };
  },
});
