import { z } from 'zod';
import type { Clock } from '../../platform/clock.js';
import type { MailChanges, Mailbox, StoredMail } from '../../ports/mailbox.js';
import { hasBillingWord } from '../billing-words.js';
import { threadOf } from '../mail-thread.js';
import { GraphError, hasStatus, query, type Graph } from './graph.js';
import type { MicrosoftState } from './state.js';

/** Changes are followed for mail of this age, so that one which is rescued from spam is seen. */
const FOLLOWED_MS = 30 * 86_400_000;
/** Graph ends a filtered round of changes here without a word. */
const MOST_CHANGES = 5000;
const PAGE_SIZE = 200;

const WELL_KNOWN = {
  sentitems: 'sent',
  drafts: 'drafts',
  outbox: 'drafts',
  junkemail: 'spam',
  deleteditems: 'trash',
} as const;

export const withId = z.object({ id: z.string() });
const change = withId.extend({
  receivedDateTime: z.string().catch(''),
  isDraft: z.boolean().catch(false),
  '@removed': z.unknown().optional(),
});
const summary = withId.extend({
  receivedDateTime: z.coerce.date(),
  parentFolderId: z.string(),
  isDraft: z.boolean().catch(false),
  subject: z.string().catch(''),
  bodyPreview: z.string().catch(''),
});

const SUMMARY = 'id,receivedDateTime,parentFolderId,isDraft';

export const messagePath = (id: string): string => `/messages/${encodeURIComponent(id)}`;

export async function findKinds(graph: Graph): Promise<MicrosoftState['kinds']> {
  const kinds: MicrosoftState['kinds'] = {};
  for (const [name, kind] of Object.entries(WELL_KNOWN))
    kinds[(await graph.json(withId, `/mailFolders/${name}`)).id] = kind;
  return kinds;
}

/** Graph tells of changes folder by folder. One that is new to us gives all its recent mail. */
export async function followFolders(
  graph: Graph,
  { kinds, links: before }: Pick<MicrosoftState, 'kinds' | 'links'>,
  now: Date,
  signal?: AbortSignal,
): Promise<{ ids: string[] | null; links: MicrosoftState['links'] }> {
  const since = new Date(now.getTime() - FOLLOWED_MS).toISOString();
  const fresh = query({ $select: 'id,receivedDateTime,isDraft', $filter: `receivedDateTime ge ${since}` });
  const links: MicrosoftState['links'] = {};
  const changes: z.output<typeof change>[] = [];
  let hasLostTrack = false;
  // Unlike the plain list, this one holds the folders within folders.
  for (const { id } of (await graph.all(withId, '/mailFolders/delta?$select=id', signal)).items) {
    if (kinds[id] === 'drafts') continue;
    const start = `/mailFolders/${encodeURIComponent(id)}/messages/delta${fresh}`;
    const { items, deltaLink } = await graph.all(change, before[id] ?? start, signal).catch((error: unknown) => {
      const isStale = hasStatus(error, 410) || (error instanceof GraphError && /syncState|resync/i.test(error.code));
      if (!isStale) throw error;
      hasLostTrack = true;
      return graph.all(change, start, signal);
    });
    if (!deltaLink) throw new Error('Outlook did not say where its changes go on.');
    links[id] = deltaLink;
    hasLostTrack ||= items.length >= MOST_CHANGES;
    changes.push(...items.filter((item) => !item.isDraft && item['@removed'] === undefined));
  }
  const ids = changes.toSorted((a, b) => a.receivedDateTime.localeCompare(b.receivedDateTime)).map(({ id }) => id);
  return { ids: hasLostTrack ? null : [...new Set(ids)], links };
}

export function outlookReader(
  graph: Graph,
  state: MicrosoftState,
  clock: Clock,
): Pick<Mailbox, 'changes' | 'list' | 'fetch'> {
  const folderOf = ({ isDraft, parentFolderId }: z.output<typeof summary>): StoredMail['folder'] =>
    isDraft ? 'drafts' : (state.kinds[parentFolderId] ?? 'inbox');
  return {
    async changes(signal): Promise<MailChanges> {
      const { ids, links } = await followFolders(graph, state, clock(), signal);
      return { ids, remember: (stored) => ({ ...stored, links }) };
    },

    // Graph's own pages count from the top, and would skip a mail for each that is deleted meanwhile. Ours end at a time.
    async list({ after, before, likelyBills, allFoldersAfter, page }, signal) {
      const until = page ?? before?.toISOString();
      const $filter = `receivedDateTime ge ${after.toISOString()}${until ? ` and receivedDateTime lt ${until}` : ''}`;
      const options = {
        $filter,
        $orderby: 'receivedDateTime desc',
        $select: `${SUMMARY},subject,bodyPreview`,
        $top: String(PAGE_SIZE),
      };
      const secondOf = (mail?: z.output<typeof summary>): number =>
        Math.floor(Number(mail?.receivedDateTime ?? 0) / 1000);
      const { items, isAll } = await graph.all(
        summary,
        `/messages${query(options)}`,
        signal,
        (got) => secondOf(got[0]) > secondOf(got.at(-1)),
      );
      // The last second may be cut in two, so it is left whole to the next page.
      const last = isAll ? -1 : secondOf(items.at(-1));
      const wanted = items.filter((mail) => {
        const folder = folderOf(mail);
        if (secondOf(mail) === last || folder === 'drafts') return false;
        if (folder === 'sent' || folder === 'spam')
          return allFoldersAfter !== undefined && mail.receivedDateTime >= allFoldersAfter;
        return !likelyBills || hasBillingWord(`${mail.subject} ${mail.bodyPreview}`);
      });
      return { ids: wanted.map(({ id }) => id), nextPage: isAll ? null : new Date((last + 1) * 1000).toISOString() };
    },

    async fetch(id, _pace, signal) {
      try {
        const mail = await graph.json(summary, `${messagePath(id)}?$select=${SUMMARY}`, { signal });
        const raw = Buffer.from(await (await graph.call(`${messagePath(id)}/$value`, { signal })).arrayBuffer());
        return { id, raw, threadId: threadOf(raw, id), receivedAt: mail.receivedDateTime, folder: folderOf(mail) };
      } catch (error) {
        if (error instanceof GraphError && /ItemNotFound|InvalidId/.test(error.code)) return null;
        throw error;
      }
    },
  };
}
