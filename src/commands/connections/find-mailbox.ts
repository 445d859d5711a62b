import type { Ledger } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { maySee } from '../../ledger/members/viewer.js';
import type { Rows } from '../../platform/database/database.js';
import { Refusal } from '../../values/refusal.js';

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

/** By its address or the start of it. With none typed, the member's only one. Its owner or an admin may change it. */
export async function mailboxToChange(ledger: Ledger, member: Member, typed: string | undefined): Promise<MailSource> {
  const visible = await visibleMailboxes(ledger, member);
  const start = typed?.toLowerCase();
  const candidates = visible.filter(({ key, ownerId }) =>
    start === undefined ? ownerId === member.id : key.startsWith(start),
  );
  const found = candidates.length === 1 ? candidates[0] : candidates.find(({ key }) => key === start);
  if (!found && candidates.length > 0)
    throw new Refusal(`Say which mailbox: ${candidates.map(({ name }) => name).join(' or ')}.`);
  if (!found)
    throw new Refusal(`${typed ? `There is no mailbox "${typed}"` : 'You have no mailbox'}. "mailboxes" lists them.`);
  if (found.ownerId !== member.id && !member.isAdmin)
    throw new Refusal(`Only its owner or an admin may change ${found.name}.`);
  return found;
}
