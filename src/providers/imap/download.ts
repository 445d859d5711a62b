import type { ImapFlow } from 'imapflow';
import { groupBy } from '../../bills/lists.js';
import type { StoredMail } from '../../ports/mailbox.js';
import { MAX_MAIL_BYTES, MEGABYTE } from '../../readers/limits.js';
import { threadOf } from '../mail-thread.js';
import { examine } from './folders.js';
import type { MailIndex, Place } from './mail-index.js';

const BYTES_A_COMMAND = 4 * MEGABYTE;

/** In parts that are small enough to hold in memory. */
export function partsOf(places: readonly Place[]): Place[][] {
  const parts: Place[][] = [];
  let size = Infinity;
  for (const place of places) {
    if ((size += place.size) > BYTES_A_COMMAND) {
      parts.push([]);
      size = place.size;
    }
    parts.at(-1)?.push(place);
  }
  return parts;
}

/** Leaves out those that are no longer where they were seen. */
export async function download(client: ImapFlow, places: readonly Place[]): Promise<StoredMail[]> {
  const mails: StoredMail[] = [];
  for (const [path, inFolder] of groupBy(places, (place) => place.path)) {
    const validity = await examine(client, path);
    const byUid = new Map(inFolder.filter((place) => place.validity === validity).map((place) => [place.uid, place]));
    if (byUid.size === 0) continue;
    // One byte over the limit lets the reader say that the mail is too large.
    const source = inFolder.some(({ size }) => size > MAX_MAIL_BYTES) ? { maxLength: MAX_MAIL_BYTES + 1 } : true;
    for (const { uid, source: raw } of await client.fetchAll([...byUid.keys()], { source }, { uid: true })) {
      const place = byUid.get(uid);
      if (!place || !raw) continue;
      const { id, kind: folder, isAlsoSent, receivedAt } = place;
      mails.push({ id, raw, folder, isAlsoSent, threadId: threadOf(raw, id), receivedAt: new Date(receivedAt) });
    }
  }
  return mails;
}

/** Follows a mail that has been moved. Null only once no folder has it. */
export async function downloadOne(client: ImapFlow, index: MailIndex, id: string): Promise<StoredMail | null> {
  for (let look = 0; look < 2; look += 1) {
    const places = await index.locate(client, [id]);
    if (places.length === 0) return null;
    const [mail] = await download(client, places);
    if (mail) return mail;
    index.forget(id);
  }
  throw new Error('The server lists a mail, but does not give it.');
}
