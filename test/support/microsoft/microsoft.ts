import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { CLIENT_ID, microsoftSignIn } from './sign-in.js';

const GRAPH = 'https://graph.microsoft.com';
const FOLDERS = ['inbox', 'archive', 'sentitems', 'drafts', 'outbox', 'junkemail', 'deleteditems'];
const PAGE_SIZE = 2;

type Answer = [status: number, body?: object | Buffer];
type Mail = {
  id: string;
  owner: string;
  folder: string;
  raw: Buffer;
  receivedAt: Date;
  changed: number;
  left?: string;
};

const failure = (status: number, code: string): Answer => [status, { error: { code, message: code } }];

/** Graph with its traps: short and empty pages, ids that hold only when asked to, links that go stale, and sends that fail after acting. */
export async function startMicrosoft(now: () => Date) {
  let [serial, epoch] = [0, 0];
  const signIn = microsoftSignIn();
  const mails: Mail[] = [];
  const file = (owner: string, raw: Uint8Array, receivedAt: Date, folder: string) =>
    mails[
      mails.push({ id: `AAk/${(serial += 1)}+x=`, owner, folder, raw: Buffer.from(raw), receivedAt, changed: serial }) -
        1
    ]!;
  const move = (mail: Mail, folder: string) =>
    Object.assign(mail, { left: mail.folder, folder, changed: (serial += 1) });
  const microsoft = {
    ...signIn,
    mails,
    move,
    events: new Map<string, any>(),
    sent: [] as { owner: string; to?: string; subject?: string; messageId?: string }[],
    /** By shared mailbox, who may open it. */
    delegates: {} as Record<string, string>,
    /** Spoil the next sends. With 503 the mail has left. */
    sendFaults: [] as (403 | 429 | 503)[],
    deliver: (owner: string, raw: Uint8Array, receivedAt = now(), folder = 'inbox') =>
      file(owner, raw, receivedAt, folder),
    loseTrack: () => void (epoch += 1),
  };

  async function described({ id, folder, raw, receivedAt }: Mail) {
    const { subject, text: bodyPreview, messageId: internetMessageId, to = [] } = await PostalMime.parse(raw);
    const toRecipients = to.map(({ address }) => ({ emailAddress: { address } }));
    const receivedDateTime = receivedAt.toISOString().replace(/\.\d+/, '');
    return {
      id,
      subject,
      bodyPreview,
      internetMessageId,
      toRecipients,
      receivedDateTime,
      parentFolderId: `F/${folder}`,
      isDraft: folder === 'drafts',
    };
  }

  function paged(url: URL, all: object[], end = {}): Answer {
    const skip = Number(url.searchParams.get('$skip') ?? -PAGE_SIZE);
    url.searchParams.set('$skip', String(skip + PAGE_SIZE));
    const link = skip + PAGE_SIZE < all.length ? { '@odata.nextLink': url.href } : end;
    return [200, { value: skip < 0 ? [] : all.slice(skip, skip + PAGE_SIZE), ...link }];
  }

  async function send(mail: Mail): Promise<Answer> {
    const fault = microsoft.sendFaults.shift();
    if (fault && fault !== 503) return failure(fault, 'ErrorSendAsDenied');
    const { subject, messageId, to } = await PostalMime.parse(mail.raw);
    microsoft.sent.push({ owner: move(mail, 'sentitems').owner, to: to?.[0]?.address, subject, messageId });
    return fault ? failure(fault, 'ServiceUnavailable') : [202];
  }

  function calendar(method: string, url: URL, id: string | undefined, body: string): Answer {
    const { events } = microsoft;
    const all = [...events].map(([key, event]) => ({ ...event, id: key }));
    const filter = url.searchParams.get('$filter');
    if (method === 'GET')
      return paged(
        url,
        all.filter((event) => !filter || filter.includes(event.singleValueExtendedProperties?.[0].value)),
      );
    if (id && !events.has(id)) return failure(404, 'ErrorItemNotFound');
    if (method === 'DELETE') events.delete(id!);
    else events.set(id ?? `EV${(serial += 1)}`, { ...events.get(id!), ...JSON.parse(body) });
    return [204];
  }

  async function graph(
    method: string,
    url: URL,
    owner: string,
    [kind, id, part, delta]: string[],
    body: string,
  ): Promise<Answer> {
    if (!kind) return [200, { mail: owner.toUpperCase(), userPrincipalName: 'someone@tenant.example' }];
    if (kind === 'events' || kind === 'calendarView') return calendar(method, url, id, body);
    const [, from = '0', until = '9'] =
      /ge (\S+)(?: and receivedDateTime lt (\S+))?/.exec(url.searchParams.get('$filter') ?? '') ?? [];
    const own = mails.filter((mail) => mail.owner === owner);
    const inPeriod = own.filter(
      ({ receivedAt }) => receivedAt.toISOString() >= from && receivedAt.toISOString() < until,
    );
    const newestFirst = (some: Mail[]) =>
      Promise.all(some.toSorted((a, b) => +b.receivedAt - +a.receivedAt).map(described));
    if (kind === 'mailFolders') {
      const folder = id!.replace('F/', '');
      if (id === 'delta') return [200, { value: FOLDERS.map((name) => ({ id: `F/${name}` })) }];
      if (!part) return [200, { id: `F/${folder}` }];
      if (!delta) return paged(url, await newestFirst(own.filter((mail) => mail.folder === folder)));
      const [itsEpoch = epoch, since = 0] = url.searchParams.get('$deltatoken')?.split('.').map(Number) ?? [];
      if (itsEpoch !== epoch) return failure(410, 'SyncStateNotFound');
      const changed = inPeriod.filter((mail) => mail.changed > since);
      const removed = changed
        .filter(({ left }) => left === folder)
        .map((mail) => ({ id: mail.id, '@removed': { reason: 'deleted' } }));
      const next = new URL(url);
      next.searchParams.delete('$skip');
      next.searchParams.set('$deltatoken', `${epoch}.${serial}`);
      return paged(url, [...removed, ...(await newestFirst(changed.filter((mail) => mail.folder === folder)))], {
        '@odata.deltaLink': next.href,
      });
    }
    if (!id && method === 'GET') return paged(url, await newestFirst(inPeriod));
    if (!id) return [201, await described(file(owner, Buffer.from(body, 'base64'), now(), 'drafts'))];
    const mail = own.find((each) => each.id === id);
    if (!mail) return failure(404, 'ErrorItemNotFound');
    if (method === 'DELETE') return mails.splice(mails.indexOf(mail), 1) && [204];
    return part === 'send' ? send(mail) : [200, part === '$value' ? mail.raw : await described(mail)];
  }

  const server = createServer((request, response) => {
    async function answer(body: string): Promise<Answer> {
      const { method = '', headers } = request;
      const url = new URL(request.url!, GRAPH);
      if (url.pathname.endsWith('/oauth2/v2.0/token')) return signIn.token(new URLSearchParams(body));
      const holder = signIn.holderOf(headers.authorization);
      if (!holder) return failure(401, 'InvalidAuthenticationToken');
      if (!String(headers['prefer']).includes('IdType="ImmutableId"')) return failure(400, 'IdsWouldChange');
      if (url.pathname.endsWith('/messages') && method === 'POST' && headers['content-type'] !== 'text/plain')
        return failure(400, 'NotMime');
      const [, , root, ...path] = url.pathname.split('/').map(decodeURIComponent);
      const owner = root === 'me' ? holder.user : path.shift()!;
      const mayOpen =
        owner === holder.user || (microsoft.delegates[owner] === holder.user && holder.scope.includes('.Shared'));
      return mayOpen ? graph(method, url, owner, path, body) : failure(403, 'ErrorAccessDenied');
    }
    void text(request)
      .then(answer)
      .then(([status, body]) => response.writeHead(status).end(Buffer.isBuffer(body) ? body : JSON.stringify(body)));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const env = {
    MICROSOFT_CLIENT_ID: CLIENT_ID,
    MICROSOFT_API_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
  };
  return Object.assign(microsoft, { env, close: () => server.close().closeAllConnections() });
}
