import type { ImapFlow, ListResponse } from 'imapflow';
import type { StoredMail } from '../../ports/mailbox.js';
import { Refusal } from '../../values/refusal.js';

export interface Folder {
  path: string;
  kind: StoredMail['folder'];
  /** Its UIDVALIDITY. A UID means nothing under another. */
  validity: string;
  /** The UID that its next mail will get, at the least. */
  next: number;
  isEmpty: boolean;
}

const KINDS: Record<string, Folder['kind']> = {
  '\\Sent': 'sent',
  '\\Drafts': 'drafts',
  '\\Junk': 'spam',
  '\\Trash': 'trash',
};

/** Those that hold the member's own mail, each mail as few times as may be. */
export function foldersWorthReading<Listed extends Pick<ListResponse, 'path' | 'flags' | 'specialUse'>>(
  listed: readonly Listed[],
  { isGmail, foreignPrefixes }: { isGmail: boolean; foreignPrefixes: readonly string[] },
): Listed[] {
  const real = listed.filter(
    ({ path, flags }) =>
      !flags.has('\\Noselect') &&
      !flags.has('\\NonExistent') &&
      !foreignPrefixes.some((prefix) => prefix && path.startsWith(prefix)),
  );
  // Gmail's folders are labels on the mail of All Mail, which lacks only spam and the bin.
  if (isGmail && real.some(({ specialUse }) => specialUse === '\\All'))
    return real.filter(({ specialUse = '' }) => ['\\All', '\\Junk', '\\Trash'].includes(specialUse));
  return real.filter(
    ({ flags, specialUse }) => specialUse !== '\\Drafts' && !flags.has('\\All') && !flags.has('\\Flagged'),
  );
}

/** The inbox first. */
export async function listFolders(client: ImapFlow): Promise<Folder[]> {
  // A server may give stale figures for the folder that is open. Closing one that was only examined removes nothing.
  if (client.mailbox) await client.mailboxClose();
  const listed = await client.list({ statusQuery: { uidNext: true, uidValidity: true, messages: true } });
  if (!client.usable) throw new Error('Connection closed unexpectedly');
  const { other, shared } = client.namespaces ?? {};
  const foreignPrefixes = [...(other || []), ...(shared || [])].map(({ prefix }) => prefix);
  const folders: Folder[] = [];
  for (const entry of foldersWorthReading(listed, {
    isGmail: client.capabilities.has('X-GM-EXT-1'),
    foreignPrefixes,
  })) {
    const { path, specialUse = '', status } = entry;
    // One that is listed but may not be read must not stop the rest. Should it open later, it is a new folder.
    if (status?.uidValidity === undefined || status.uidNext === undefined) continue;
    const kind = KINDS[specialUse] ?? 'inbox';
    folders.push({
      path,
      kind,
      validity: String(status.uidValidity),
      next: status.uidNext,
      isEmpty: status.messages === 0,
    });
  }
  if (folders.length === 0) throw new Refusal('The mail server shows no folder that can be read, not even an inbox.');
  const rank = ({ path }: Folder): string => (path === 'INBOX' ? '' : path);
  return folders.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

/** Opens a folder so that nothing in it can be marked or changed, and returns its UIDVALIDITY. Null if it is gone. */
export async function examine(client: ImapFlow, path: string): Promise<string | null> {
  try {
    return String((await client.mailboxOpen(path, { readOnly: true })).uidValidity);
  } catch (error) {
    if (error instanceof Object && 'mailboxMissing' in error) return null;
    throw error;
  }
}

export async function findFolder(client: ImapFlow, use: 'Sent' | 'Drafts'): Promise<string | undefined> {
  return (await client.list()).find(({ specialUse }) => specialUse === `\\${use}`)?.path;
}

/** A new account may have neither of these yet. */
export async function ensureFolder(client: ImapFlow, use: 'Sent' | 'Drafts'): Promise<string> {
  return (await findFolder(client, use)) ?? (await client.mailboxCreate(use)).path;
}
