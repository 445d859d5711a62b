import type { ImapFlow, MessageStructureObject, SearchObject } from 'imapflow';
import { z } from 'zod';
import type { MailChanges, Mailbox, MailQuery } from '../../ports/mailbox.js';
import { MEGABYTE } from '../../readers/limits.js';
import { BILLING_STEMS } from '../billing-words.js';
import { examine, listFolders, type Folder } from './folders.js';
import { around, DAY_MS, searchUids, type MailIndex, type Place } from './mail-index.js';
import type { ImapState } from './state.js';

/** More new mail than this is a folder that was renamed or filled, and is better listed by date. */
const MOST_CHANGES = 1000;
/** Mail that is older than any backfill is no news when it is filed away. */
const OLDEST_FILED_MS = 400 * DAY_MS;
const WINDOW_MS = 45 * DAY_MS;
const PAGE_SIZE = 500;

export function cursorsOf(folders: readonly Folder[]): ImapState['folders'] {
  return folders.map(({ path, validity, next }) => [path, { validity, next }]);
}

const idsOf = (places: readonly Place[]): string[] => [...new Set(places.map(({ id }) => id))];

export async function listChanges(
  client: ImapFlow,
  index: MailIndex,
  state: ImapState,
  now: Date,
): Promise<MailChanges> {
  const folders = await listFolders(client);
  const cursors = new Map(state.folders);
  const remember: MailChanges['remember'] = (stored) => ({ ...stored, folders: cursorsOf(folders) });
  const lost = { ids: null, remember };
  const found: Place[] = [];
  for (const folder of folders) {
    const { validity, next } = cursors.get(folder.path) ?? { validity: folder.validity, next: 1 };
    if (validity !== folder.validity || next > folder.next) return lost;
    if (next === folder.next || folder.isEmpty) continue;
    if ((await examine(client, folder.path)) !== validity) return lost;
    const uids = await searchUids(client, { uid: `${next}:${folder.next - 1}` });
    if (found.length + uids.length > MOST_CHANGES) return lost;
    found.push(...(await index.summarise(client, folder, uids)));
  }
  const news = found.filter(
    ({ kind, path, receivedAt }) =>
      kind !== 'drafts' && (path === 'INBOX' || receivedAt > now.getTime() - OLDEST_FILED_MS),
  );
  return { ids: idsOf(news.toSorted((a, b) => a.receivedAt - b.receivedAt)), remember };
}

/** A page is part of a stretch of time, across all folders. Nothing that happens to the mailbox can make it stale. */
const pageSchema = z.object({
  from: z.number(),
  until: z.number().nullable(),
  resume: z.object({ path: z.string(), validity: z.string(), below: z.number() }).optional(),
});

type Page = z.output<typeof pageSchema>;

const LIKELY: SearchObject = {
  or: [...BILLING_STEMS.map((subject) => ({ subject })), ...['bill', 'invoice', 'receipt'].map((from) => ({ from }))],
};

function holdsDocument({ type, childNodes = [], dispositionParameters, parameters }: MessageStructureObject): boolean {
  const name = dispositionParameters?.['filename'] ?? parameters?.['name'] ?? '';
  return /pdf|rfc822/.test(type) || /\.(pdf|eml)$/i.test(name) || childNodes.some(holdsDocument);
}

/** With no billing word and no document, a large mail holds photographs or the like. */
async function withoutPhotographs(client: ImapFlow, places: Place[]): Promise<Place[]> {
  const large = places.filter(({ size }) => size > MEGABYTE).map(({ uid }) => uid);
  if (large.length === 0) return places;
  const messages = await client.fetchAll(large, { bodyStructure: true }, { uid: true });
  const unwanted = messages.filter(({ bodyStructure }) => bodyStructure && !holdsDocument(bodyStructure));
  return places.filter((place) => !unwanted.some(({ uid }) => uid === place.uid));
}

function isWanted({ kind, receivedAt }: Place, { from, until }: Page, { allFoldersAfter }: MailQuery): boolean {
  if (kind === 'drafts' || receivedAt < from || receivedAt >= (until ?? Infinity)) return false;
  return (kind !== 'sent' && kind !== 'spam') || receivedAt >= (allFoldersAfter?.getTime() ?? Infinity);
}

export async function listPage(
  client: ImapFlow,
  index: MailIndex,
  query: MailQuery,
  now: Date,
): ReturnType<Mailbox['list']> {
  const windowBefore = (end: number): number => Math.max(query.after.getTime(), end - WINDOW_MS);
  const page: Page = query.page
    ? pageSchema.parse(JSON.parse(query.page))
    : { from: windowBefore((query.before ?? now).getTime()), until: query.before?.getTime() ?? null };
  const { from, until, resume } = page;
  const folders = (await listFolders(client)).filter(
    ({ kind, isEmpty }) => !isEmpty && (query.allFoldersAfter || (kind !== 'sent' && kind !== 'spam')),
  );
  const found: Place[] = [];
  const ending = (next: Page | null): Awaited<ReturnType<Mailbox['list']>> => ({
    ids: idsOf(found.toSorted((a, b) => b.receivedAt - a.receivedAt)),
    nextPage: next && JSON.stringify(next),
  });
  let room = PAGE_SIZE;
  // Where that folder has gone, the stretch begins again.
  for (const { path, kind } of folders.slice(
    Math.max(
      0,
      folders.findIndex((folder) => folder.path === resume?.path),
    ),
  )) {
    const validity = await examine(client, path);
    if (validity === null) continue;
    const below = resume?.path === path && resume.validity === validity ? resume.below : null;
    const period = { ...around(from, until), ...(below !== null && { uid: `1:${below - 1}` }) };
    // The guess is only a shortcut, so a refused one must not stop the rest.
    const uids = query.likelyBills
      ? ((await client.search({ ...period, ...LIKELY }, { uid: true })) || []).toSorted((a, b) => b - a)
      : await searchUids(client, period);
    const taken = uids.slice(0, room);
    const places = (await index.summarise(client, { path, kind, validity }, taken)).filter((place) =>
      isWanted(place, page, query),
    );
    found.push(...(query.likelyBills ? places : await withoutPhotographs(client, places)));
    const left = uids[room];
    if (left !== undefined) return ending({ from, until, resume: { path, validity, below: left + 1 } });
    room -= taken.length;
  }
  return ending(from > query.after.getTime() ? { from: windowBefore(from), until: from } : null);
}
