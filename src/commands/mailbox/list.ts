import { z } from 'zod';
import { button, buttons, note, text } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { pageOf } from '../../cards/paging.js';
import { describeMissing } from '../../providers/google/account/scopes.js';
import { scanProgress } from '../../intake/mailboxes/scan-state.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import type { Rows } from '../../platform/database/database.js';
import { formatDate } from '../../values/dates.js';
import { dateInZone, timeInZone } from '../../values/time-zones.js';
import { defineCommand } from '../command.js';
import { pageField, pageFor } from '../fields.js';
import { visibleMailboxes, type MailSource } from './find-mailbox.js';

type Status = 'ok' | 'reading' | 'failing' | 'revoked' | 'disconnected';

export interface MailboxHealth {
  address: string;
  owner: string;
  private: boolean;
  status: Status;
  /** Whether Gmail notifies of new mail. Polling goes on either way. */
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

function statusOf(mailbox: Rows.Mailbox | null): Status {
  if (!mailbox) return 'disconnected';
  if (mailbox.revokedAt) return 'revoked';
  if (mailbox.syncFailingSince) return 'failing';
  return mailbox.scan === null ? 'ok' : 'reading';
}

async function problemsOf({ db }: Ledger, mailbox: Rows.Mailbox): Promise<string[]> {
  const stuck = await db.waitingMail.count({ where: { sourceId: mailbox.sourceId, attempts: { gt: 0 } } });
  const missing = describeMissing(mailbox.scopes);
  return [
    mailbox.watchFailingSince && 'Gmail cannot notify me, so I poll.',
    mailbox.lastError,
    stuck > 0 && `Mails that failed and wait for another try: ${stuck}.`,
    missing.length > 0 && `Not allowed to ${missing.join(', or to ')}. Connect it again to allow that.`,
  ].filter((problem) => typeof problem === 'string');
}

export async function mailboxHealth(ledger: Ledger, sources: MailSource[]): Promise<MailboxHealth[]> {
  const nameOf = await memberNames(ledger);
  return Promise.all(
    sources.map(async ({ name, ownerId, isPrivate, mailbox }) => ({
      address: name,
      owner: nameOf(ownerId),
      private: isPrivate,
      status: statusOf(mailbox),
      watched: mailbox?.revokedAt === null && mailbox.watchExpiresAt !== null && mailbox.watchExpiresAt > ledger.now,
      syncedAt: mailbox?.syncedAt?.toISOString() ?? null,
      progress: mailbox && (await scanProgress(ledger, mailbox)),
      problems: mailbox ? await problemsOf(ledger, mailbox) : [],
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
    const all = await mailboxHealth(ledger, await visibleMailboxes(ledger, call.member));
    const { items, footer } = pageOf(all, pageFor(call, page), { command: 'mailboxes', input: {} });
    const rows = items.map((health) => ({ cells: cellsOf(health, ledger.household.timezone) }));
    const table: Block = { type: 'table', columns: ['Mailbox', 'Owner', 'State', 'Last checked'], rows };
    const { google, publicUrl } = call.services.config;
    const blocks = [
      rows.length > 0 ? table : text('No mailbox is connected. "connect gmail" connects one.'),
      ...items
        .filter(({ problems }) => problems.length > 0)
        .map(({ address, problems }) => note(`${address}: ${problems.join(' ')}`)),
      ...footer,
      ...buttons(google && button('Connect Gmail', 'connect gmail', {}, { opensForm: publicUrl === null })),
    ];
    return { card: { title: 'Mailboxes', blocks }, data: all };
  },
});
