import { setTimeout as sleep } from 'node:timers/promises';
import type { gmail_v1 } from 'googleapis/build/src/apis/gmail/index.js';
import { StalePage, type Mailbox, type StoredMail } from '../../../ports/mailbox.js';
import { hasStatus } from '../account/google-error.js';
import { COSTS, type GmailApi, type Pace } from './api.js';
import { likelySearch, periodSearch, unwantedSearches } from './search.js';

const PAGE_SIZE = 500;

function required(value: string | null | undefined, what: string): string {
  if (value === null || value === undefined || value === '') throw new Error(`Gmail's reply had no ${what}.`);
  // A history id has been seen to arrive as a number.
  return `${value}`;
}

function folderOf(labels: readonly string[]): StoredMail['folder'] {
  if (labels.includes('DRAFT')) return 'drafts';
  if (labels.includes('SPAM')) return 'spam';
  // Mail to oneself has both labels. Archived mail has neither.
  if (labels.includes('SENT') && !labels.includes('INBOX')) return 'sent';
  return labels.includes('TRASH') ? 'trash' : 'inbox';
}

function arrivalsIn(record: gmail_v1.Schema$History): string[] {
  // Gmail saves a draft as a new message every few seconds.
  const added = (record.messagesAdded ?? []).filter(({ message }) => !message?.labelIds?.includes('DRAFT'));
  const rescued = (record.labelsRemoved ?? []).filter(({ labelIds }) => labelIds?.includes('SPAM'));
  return [...added, ...rescued].flatMap(({ message }) => message?.id ?? []);
}

export interface GmailReader extends Pick<Mailbox, 'list' | 'fetch'> {
  profile(): Promise<{ address: string; cursor: string }>;
  watch(topic: string, signal?: AbortSignal): Promise<{ cursor: string; expiresAt: Date }>;
  stopWatching(): Promise<void>;
  /** Oldest first. Null where Gmail no longer has the history since then. */
  addedSince(cursor: string, signal?: AbortSignal): Promise<{ ids: string[]; cursor: string } | null>;
}

export function gmailReader(api: GmailApi): GmailReader {
  async function search(q: string, pageToken?: string, signal?: AbortSignal): ReturnType<Mailbox['list']> {
    // A receipt in the bin is still evidence.
    const params = { userId: 'me', q, includeSpamTrash: true, maxResults: PAGE_SIZE, pageToken };
    const reply = await api.read(
      COSTS.list,
      (users, options) => users.messages.list(params, options),
      'background',
      signal,
    );
    return { ids: (reply.messages ?? []).flatMap(({ id }) => id ?? []), nextPage: reply.nextPageToken || null };
  }

  /** A search that Gmail refuses finds nothing. */
  async function searchAll(q: string, signal?: AbortSignal, page?: string): Promise<string[]> {
    const { ids, nextPage } = await search(q, page, signal).catch((error: unknown) => {
      if (hasStatus(error, 400)) return { ids: [], nextPage: null };
      throw error;
    });
    return nextPage ? [...ids, ...(await searchAll(q, signal, nextPage))] : ids;
  }

  async function getRaw(id: string, pace: Pace, signal?: AbortSignal): Promise<gmail_v1.Schema$Message | null> {
    try {
      const params = { userId: 'me', id, format: 'raw' };
      return await api.read(COSTS.raw, (users, options) => users.messages.get(params, options), pace, signal);
    } catch (error) {
      if (hasStatus(error, 404)) return null;
      throw error;
    }
  }

  return {
    async profile() {
      const reply = await api.read(COSTS.profile, (users, options) => users.getProfile({ userId: 'me' }, options));
      return {
        address: required(reply.emailAddress, 'address').toLowerCase(),
        cursor: required(reply.historyId, 'history id'),
      };
    },

    async watch(topicName, signal) {
      // No label filter: a member's own filters may file a bill past the inbox.
      const params = { userId: 'me', requestBody: { topicName } };
      const reply = await api.read(COSTS.watch, (users, options) => users.watch(params, options), 'now', signal);
      return {
        cursor: required(reply.historyId, 'history id'),
        expiresAt: new Date(Number(required(reply.expiration, 'expiry'))),
      };
    },

    async stopWatching() {
      await api.read(COSTS.stop, (users, options) => users.stop({ userId: 'me' }, options));
    },

    async addedSince(cursor, signal) {
      const ids = new Set<string>();
      const historyTypes = ['messageAdded', 'labelRemoved'];
      for (let pageToken: string | undefined; ;) {
        const params = { userId: 'me', startHistoryId: cursor, historyTypes, maxResults: PAGE_SIZE, pageToken };
        const reply = await api
          .read(COSTS.history, (users, options) => users.history.list(params, options), 'now', signal)
          .catch((error: unknown) => {
            if (hasStatus(error, 404)) return null;
            throw error;
          });
        if (!reply) return null;
        for (const id of (reply.history ?? []).flatMap(arrivalsIn)) ids.add(id);
        if (!reply.nextPageToken) return { ids: [...ids], cursor: required(reply.historyId ?? cursor, 'history id') };
        pageToken = reply.nextPageToken;
      }
    },

    async list(query, signal) {
      const { likelyBills, page } = query;
      const found = await search(likelyBills ? likelySearch(query) : periodSearch(query), page, signal).catch(
        (error: unknown) => {
          if (!hasStatus(error, 400)) throw error;
          if (page) throw new StalePage('Gmail no longer knows this page of mail.');
          // The guess is only a shortcut, so a refused one must not stop the rest.
          if (likelyBills) return { ids: [], nextPage: null };
          throw error;
        },
      );
      if (likelyBills || found.ids.length === 0) return found;
      const unwanted = new Set<string>();
      for (const terms of unwantedSearches(query)) for (const id of await searchAll(terms, signal)) unwanted.add(id);
      return { ...found, ids: found.ids.filter((id) => !unwanted.has(id)) };
    },

    async fetch(id, pace, signal) {
      let message = await getRaw(id, pace, signal);
      if (!message && pace === 'now') {
        // Gmail can announce a mail a moment before it serves it.
        await sleep(api.session.patience.pauseMs, undefined, { signal });
        message = await getRaw(id, pace, signal);
      }
      if (!message) return null;
      return {
        id,
        threadId: message.threadId ?? id,
        raw: Buffer.from(message.raw ?? '', 'base64url'),
        receivedAt: new Date(Number(required(message.internalDate, 'date'))),
        folder: folderOf(message.labelIds ?? []),
        isAlsoSent: message.labelIds?.includes('SENT'),
      };
    },
  };
}
