// A UID changes when its mail is moved or its folder rebuilt. So a mail's id is made of what stays: when it arrived,
// its size and its headers. The time in it says where to look for one whose place is not known.
import type { FetchMessageObject, ImapFlow, SearchObject } from 'imapflow';
import { LRUCache } from 'lru-cache';
import { hashOf } from '../../platform/ids.js';
import type { StoredMail } from '../../ports/mailbox.js';
import { Refusal } from '../../values/refusal.js';
import { examine, listFolders, type Folder } from './folders.js';

export const DAY_MS = 86_400_000;
const MOST_PLACES = 50_000;
const UIDS_A_COMMAND = 500;
const SUMMARY = {
  internalDate: true,
  size: true,
  flags: true,
  labels: true,
  headers: ['message-id', 'from', 'subject', 'date'],
};

/** Where a mail was last seen. */
export interface Place {
  id: string;
  path: string;
  validity: string;
  uid: number;
  kind: StoredMail['folder'];
  isAlsoSent?: boolean;
  /** In milliseconds. */
  receivedAt: number;
  size: number;
}

export function kindOf(
  folder: Folder['kind'],
  { flags, labels }: Pick<FetchMessageObject, 'flags' | 'labels'>,
): Folder['kind'] {
  if (flags?.has('\\Draft') || labels?.has('\\Draft')) return 'drafts';
  // At Gmail, mail to oneself has both labels.
  return folder === 'inbox' && labels?.has('\\Sent') && !labels.has('\\Inbox') ? 'sent' : folder;
}

function placeOf(
  { path, validity, kind }: Pick<Folder, 'path' | 'validity' | 'kind'>,
  message: FetchMessageObject,
): Place {
  const { uid, size = 0, internalDate = 0, headers = '' } = message;
  const receivedAt = Math.max(0, new Date(internalDate).getTime() || 0);
  const id = `${Math.floor(receivedAt / 1000)}-${hashOf(String(size), headers.toString('latin1')).slice(0, 20)}`;
  return {
    id,
    path,
    validity,
    uid,
    kind: kindOf(kind, message),
    isAlsoSent: message.labels?.has('\\Sent'),
    receivedAt,
    size,
  };
}

function arrivalOf(id: string): number | null {
  const seconds = /^(\d{1,11})-[0-9a-f]{20}$/.exec(id)?.[1];
  return seconds ? Number(seconds) * 1000 : null;
}

/** A server searches by whole days, in a zone of its own, so this finds a little more than the period. */
export function around(from: number, until: number | null): SearchObject {
  return { since: new Date(from - DAY_MS), ...(until !== null && { before: new Date(until + 2 * DAY_MS) }) };
}

/** In the open folder, newest first. A search that is turned down must never pass for an empty folder. */
export async function searchUids(client: ImapFlow, query: SearchObject): Promise<number[]> {
  const uids = await client.search(query, { uid: true });
  if (!uids) throw new Refusal('The mail server turned down a search by date.');
  return uids.toSorted((a, b) => b - a);
}

/** What one process knows of where a mailbox's mail is. */
export class MailIndex {
  private readonly places = new LRUCache<string, Place>({ maxSize: MOST_PLACES, sizeCalculation: () => 1 });

  /** Looks at these mails of the open folder, and downloads none. */
  async summarise(
    client: ImapFlow,
    folder: Pick<Folder, 'path' | 'validity' | 'kind'>,
    uids: readonly number[],
  ): Promise<Place[]> {
    const found: Place[] = [];
    for (let start = 0; start < uids.length; start += UIDS_A_COMMAND) {
      const wanted = uids.slice(start, start + UIDS_A_COMMAND).toSorted((a, b) => a - b);
      // A server also reports, unasked, the flags that another program changes meanwhile.
      for await (const message of client.fetch(wanted, SUMMARY, { uid: true }))
        if (message.internalDate) found.push(placeOf(folder, message));
    }
    for (const place of found) this.places.set(place.id, place);
    return found;
  }

  forget(id: string): void {
    this.places.delete(id);
  }

  /** Those that are gone are left out. */
  async locate(client: ImapFlow, ids: readonly string[]): Promise<Place[]> {
    const known = new Map(ids.map((id) => [id, this.places.get(id)]));
    const times = ids.flatMap((id) => (known.get(id) ? [] : (arrivalOf(id) ?? [])));
    if (times.length > 0) {
      const period = around(Math.min(...times), Math.max(...times));
      // Of two copies the last is kept, and that should be the one in the inbox and not the one in spam.
      const folders = (await listFolders(client))
        .toReversed()
        .toSorted((a, b) => Number(a.kind === 'inbox') - Number(b.kind === 'inbox'));
      for (const folder of folders) {
        const validity = folder.isEmpty ? null : await examine(client, folder.path);
        if (validity === null) continue;
        for (const place of await this.summarise(client, { ...folder, validity }, await searchUids(client, period)))
          if (known.has(place.id)) known.set(place.id, place);
      }
    }
    return [...known.values()].filter((place) => place !== undefined);
  }
}
