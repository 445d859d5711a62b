import { randomUUID } from 'node:crypto';
import { headerOf, headersOf, type Account, type StoredMessage } from './account.js';
import { apiError, notFound, type Operation, type Reply } from './faults.js';

export interface ApiCall {
  account: Account;
  url: URL;
  /** The id in the path, if any. */
  id: string;
  body: string;
}

export interface Endpoint {
  operation: Operation;
  method: string;
  path: RegExp;
  /** Any one of them serves. */
  scopes: string[];
  answer(call: ApiCall): Reply;
}

export interface GmailBehaviour {
  /** The most entries in a page of messages or history. */
  pageSize: number;
  /** Whether X- headers survive sending. */
  keepsCustomHeaders: boolean;
  now(): Date;
  changed(account: Account): void;
}

const ok = (body: unknown): Reply => ({ status: 200, body });

const LABELS: Record<string, string> = { drafts: 'DRAFT', spam: 'SPAM', sent: 'SENT', inbox: 'INBOX' };

function matchesTerm(message: StoredMessage, term: string): boolean {
  if (/^[({]/.test(term))
    return term
      .slice(1, -1)
      .split(/ OR | /)
      .some((each) => matchesTerm(message, each));
  if (term.startsWith('-')) return !matchesTerm(message, term.slice(1));
  const [operator, value = ''] = term.split(':');
  const text = () => message.raw.toString().toLowerCase();
  if (operator === 'after') return message.receivedAt.getTime() / 1000 >= Number(value);
  if (operator === 'before') return message.receivedAt.getTime() / 1000 < Number(value);
  if (operator === 'in') return message.labels.includes(LABELS[value]!);
  if (operator === 'larger') return message.raw.length > Number.parseInt(value) * 1024 ** 2;
  if (operator === 'filename') return new RegExp(`name=.*\\.${value}`).test(text());
  return text().includes(term.toLowerCase());
}

const matches = (message: StoredMessage, query: string) =>
  (query.match(/\([^)]*\)|\{[^}]*\}|\S+/g) ?? []).every((term) => matchesTerm(message, term));

/** Beside the thread's id, Gmail wants both headers to name a mail in it. Else it starts a thread. */
function joinsThread(raw: Buffer, thread: StoredMessage[]): boolean {
  const references = headerOf(raw, 'In-Reply-To') && headerOf(raw, 'References');
  return thread.some((message) => references?.includes(headerOf(message.raw, 'Message-ID') ?? 'none'));
}

export function gmailEndpoints(behaviour: GmailBehaviour): Endpoint[] {
  function paged<T>(items: T[], url: URL, reply: (page: T[] | undefined) => object): Reply {
    const start = Number(url.searchParams.get('pageToken') ?? 0);
    if (Number.isNaN(start)) return apiError(400, 'invalidArgument', 'Invalid pageToken');
    const end = start + Math.min(behaviour.pageSize, Number(url.searchParams.get('maxResults') ?? 100));
    const page = items.slice(start, end);
    const nextPageToken = end < items.length ? String(end) : undefined;
    return ok({ ...reply(page.length > 0 ? page : undefined), nextPageToken });
  }

  function store(account: Account, sent: { raw: string; threadId?: string }, label: string): StoredMessage | null {
    const thread = account.labelled().filter(({ threadId }) => threadId === sent.threadId);
    if (sent.threadId && thread.length === 0) return null;
    let text = Buffer.from(sent.raw, 'base64url').toString('latin1');
    text = text.replace(/^Message-ID:.*(?:\r?\n[ \t].*)*/im, `Message-ID: <${randomUUID()}@mail.gmail.example>`);
    if (!behaviour.keepsCustomHeaders) text = text.replace(/^X-[\w-]+:.*\r?\n/gim, '');
    const raw = Buffer.from(text, 'latin1');
    const message = account.add(raw, {
      labels: [label],
      threadId: joinsThread(raw, thread) ? sent.threadId : undefined,
    });
    behaviour.changed(account);
    return message;
  }

  const endpoint = (operation: Operation, method: string, path: string, answer: Endpoint['answer']): Endpoint => {
    const writers: Partial<Record<Operation, string[]>> = {
      send: ['gmail.send', 'gmail.compose'],
      draft: ['gmail.compose'],
    };
    const scopes = writers[operation] ?? ['gmail.readonly'];
    return { operation, method, path: new RegExp(`^/gmail/v1/users/me/${path}$`), scopes, answer };
  };

  return [
    endpoint('profile', 'GET', 'profile', ({ account }) =>
      ok({ emailAddress: account.address, historyId: String(account.historyId) }),
    ),
    endpoint('watch', 'POST', 'watch', ({ account, body }) => {
      account.watchedTopic = JSON.parse(body).topicName;
      const expiration = String(behaviour.now().getTime() + 7 * 86_400_000);
      return ok({ historyId: String(account.historyId), expiration });
    }),
    endpoint('stop', 'POST', 'stop', ({ account }) => {
      account.watchedTopic = null;
      return { status: 204 };
    }),
    endpoint('history', 'GET', 'history', ({ account, url }) => {
      const start = BigInt(url.searchParams.get('startHistoryId') ?? 0);
      if (start < account.oldestHistoryId) return notFound();
      const records = account.history
        .filter(({ id }) => id > start)
        .map(({ id, change }) => ({ id: `${id}`, ...change }));
      return paged(records, url, (history) => ({ history, historyId: String(account.historyId) }));
    }),
    endpoint('list', 'GET', 'messages', ({ account, url }) => {
      const hidden = url.searchParams.get('includeSpamTrash') === 'true' ? [] : ['SPAM', 'TRASH'];
      const found = account
        .labelled(url.searchParams.get('labelIds') ?? undefined)
        .filter((message) => !hidden.some((label) => message.labels.includes(label)))
        .filter((message) => matches(message, url.searchParams.get('q') ?? ''))
        .map(({ id, threadId }) => ({ id, threadId }));
      return paged(found, url, (messages) => ({ messages }));
    }),
    endpoint('get', 'GET', 'messages/(\\w+)', ({ account, url, id }) => {
      const message = account.messages.get(id);
      if (!message) return notFound();
      const content =
        url.searchParams.get('format') === 'raw'
          ? { raw: message.raw.toString('base64url') }
          : { payload: { headers: headersOf(message.raw) } };
      const internalDate = String(message.receivedAt.getTime());
      return ok({ id, threadId: message.threadId, labelIds: message.labels, internalDate, ...content });
    }),
    endpoint('thread', 'GET', 'threads/(\\w+)', ({ account, id }) => {
      const messages = account.labelled().filter(({ threadId }) => threadId === id);
      const listed = messages
        .toReversed()
        .map((each) => ({ id: each.id, labelIds: each.labels, payload: { headers: headersOf(each.raw) } }));
      return listed.length > 0 ? ok({ id, messages: listed }) : notFound();
    }),
    endpoint('send', 'POST', 'messages/send', ({ account, body }) => {
      const message = store(account, JSON.parse(body), 'SENT');
      return message ? ok({ id: message.id, threadId: message.threadId, labelIds: message.labels }) : notFound();
    }),
    endpoint('draft', 'POST', 'drafts', ({ account, body }) => {
      const message = store(account, JSON.parse(body).message, 'DRAFT');
      return message
        ? ok({ id: `r${message.id}`, message: { id: message.id, threadId: message.threadId } })
        : notFound();
    }),
  ];
}
