import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { scopeFor, USUAL_ABILITIES, type Ability } from '../../../src/providers/google/account/scopes.js';
import { ACTION_HEADER } from '../../../src/values/own-mail.js';
import { Account, headerOf, type CalendarEvent, type DeliveryOptions, type StoredMessage } from './account.js';
import { calendarEndpoints } from './calendar-api.js';
import { apiError, Faults, notFound, replyFor, type Operation, type Reply } from './faults.js';
import { gmailEndpoints, type GmailBehaviour } from './gmail-api.js';
import { CLIENT, OAuth } from './oauth.js';
import { PushSigner } from './push-signer.js';

export interface Notification {
  emailAddress: string;
  historyId: string;
}

export type GoogleStandIn = Awaited<ReturnType<typeof startGoogle>>;

async function describe(message: StoredMessage) {
  const parsed = await PostalMime.parse(message.raw);
  return {
    ...message,
    from: parsed.from?.address,
    to: parsed.to?.map(({ address }) => address).join(', '),
    subject: parsed.subject,
    text: parsed.text ?? '',
    messageId: parsed.messageId,
    inReplyTo: parsed.inReplyTo,
    actionId: headerOf(message.raw, ACTION_HEADER),
  };
}

/** Google's sign-in, Gmail and Calendar on one loopback port. An account exists once its address is used. */
export async function startGoogle(options: Partial<Omit<GmailBehaviour, 'changed'>> = {}) {
  const accounts = new Map<string, Account>();
  const listeners: ((notification: Notification) => unknown)[] = [];
  const calls: { operation: Operation; address: string | undefined; url: URL }[] = [];
  const [oauth, faults, signer] = [new OAuth(), new Faults(), new PushSigner()];

  const account = (address: string) =>
    accounts.get(address) ?? accounts.set(address, new Account(address)).get(address)!;
  const notification = (address: string) => ({ emailAddress: address, historyId: String(account(address).historyId) });
  const changed = ({ address, watchedTopic }: Account) => {
    if (watchedTopic) for (const listener of listeners) listener(notification(address));
  };
  const behaviour: GmailBehaviour = {
    pageSize: 500,
    keepsCustomHeaders: true,
    now: () => new Date(),
    ...options,
    changed,
  };
  const endpoints = [...gmailEndpoints(behaviour), ...calendarEndpoints];

  function route(
    request: IncomingMessage,
    url: URL,
    body: string,
  ): { operation?: Operation; address?: string; act: () => Reply } {
    const form = () => new URLSearchParams(body);
    if (url.pathname === '/oauth2/token') return { operation: 'token', act: () => oauth.token(form()) };
    if (url.pathname === '/oauth2/revoke') return { operation: 'revoke', act: () => oauth.revokeToken(form()) };
    if (url.pathname === '/oauth2/v3/certs')
      return { operation: 'certs', act: () => ({ status: 200, body: signer.keySet() }) };
    if (url.pathname === '/o/oauth2/v2/auth') {
      return { act: () => oauth.consent(url.searchParams, [...accounts.keys()][0] ?? 'me@household.example') };
    }
    const endpoint = endpoints.find(({ method, path }) => method === request.method && path.test(url.pathname));
    if (!endpoint) return { act: notFound };
    const grant = oauth.accessTokens.get(request.headers.authorization?.replace('Bearer ', '') ?? '');
    const act = () => {
      if (!grant) return apiError(401, 'authError', 'Invalid Credentials');
      if (!grant.scopes.split(' ').some((scope) => endpoint.scopes.includes(scope.split('/').at(-1)!))) {
        return apiError(403, 'insufficientPermissions', 'Request had insufficient authentication scopes.');
      }
      const user = account(grant.address);
      if (endpoint.operation !== 'calendar' && user.limitedUntil && user.limitedUntil > new Date()) {
        user.limitedUntil = new Date(user.limitedUntil.getTime() + 60_000);
        return apiError(
          429,
          'rateLimitExceeded',
          `User-rate limit exceeded.  Retry after ${user.limitedUntil.toISOString()}`,
        );
      }
      return endpoint.answer({
        account: user,
        url,
        body,
        id: endpoint.path.exec(url.pathname)?.[1] ?? '',
      });
    };
    return { operation: endpoint.operation, address: grant?.address, act };
  }

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url ?? '/', 'http://127.0.0.1');
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const { operation, address, act } = route(request, url, body);
    if (operation) calls.push({ operation, address, url });
    const fault = operation ? faults.next(operation, url) : null;
    if (fault === 'timeout') return;
    if (fault === 'lost_reply' || fault === '500_after_acting') act();
    if (fault === 'lost_reply') return void response.destroy();
    const reply = fault === null ? act() : replyFor(fault);
    response.writeHead(reply.status, {
      ...(reply.body ? { 'content-type': 'application/json' } : {}),
      ...reply.headers,
    });
    response.end(reply.body ? JSON.stringify(reply.body) : undefined);
  }

  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    settings: { ...CLIENT, apiUrl: url },
    env: {
      GOOGLE_API_URL: url,
      GOOGLE_CLIENT_ID: CLIENT.clientId,
      GOOGLE_CLIENT_SECRET: CLIENT.clientSecret,
      METADATA_SERVER_DETECTION: 'none',
    },
    faults,
    signer,
    behaviour,
    account,
    calls: (operation?: Operation) => calls.filter((call) => operation === undefined || call.operation === operation),

    /** A grant without the consent screen. */
    grant: (address: string, abilities: readonly Ability[] = USUAL_ABILITIES, refreshToken?: string) =>
      oauth.grant(address, abilities.map(scopeFor).join(' '), refreshToken),
    /** Answers the consent screen, and gives the address that the browser is sent to. Fetch it, or paste it. */
    async consent(consentUrl: string, address: string, choice: { withhold?: string[]; deny?: boolean } = {}) {
      const screen = new URL(consentUrl);
      screen.searchParams.set('login_hint', address);
      for (const scope of choice.withhold ?? []) screen.searchParams.append('withhold', scope);
      if (choice.deny) screen.searchParams.set('deny', 'true');
      return (await fetch(screen, { redirect: 'manual' })).headers.get('location') ?? '';
    },
    revoke: (address: string) => oauth.revoke(address),
    isGranted: (address: string) => oauth.isGranted(address),
    expireAccessTokens: () => oauth.accessTokens.clear(),

    /** Listeners hear of it if the mailbox is watched, unless `notify` is false. */
    deliver(address: string, raw: string | Uint8Array, delivery: DeliveryOptions & { notify?: boolean } = {}) {
      const message = account(address).add(Buffer.from(raw), delivery);
      if (delivery.notify !== false) changed(account(address));
      return message;
    },
    rescueFromSpam(address: string, id: string) {
      account(address).messages.get(id)!.labels = ['INBOX'];
      account(address).record({ labelsRemoved: [{ message: { id }, labelIds: ['SPAM'] }] });
    },
    /** Every cursor handed out so far gets 404. */
    forgetHistory(address: string) {
      account(address).record({});
      account(address).oldestHistoryId = account(address).historyId;
    },
    /** Oldest first. */
    sentBy: (address: string) => Promise.all(account(address).labelled('SENT').toReversed().map(describe)),
    draftsOf: (address: string) => Promise.all(account(address).labelled('DRAFT').toReversed().map(describe)),
    eventsOf: (address: string) => [...account(address).events.values()].filter(({ status }) => status !== 'cancelled'),
    addEvent(address: string, event: Pick<CalendarEvent, 'start'> & Partial<CalendarEvent>) {
      const id = randomUUID().replaceAll('-', '');
      account(address).events.set(id, { id, status: 'confirmed', ...event });
    },

    /** What Gmail would publish now. Hand it to the Pub/Sub stand-in's `publish`, or to `push`. */
    notification,
    onNotification: (listener: (notification: Notification) => unknown) => void listeners.push(listener),
    /** Posts as Pub/Sub does, and gives the status. The audience is the endpoint unless `token` says otherwise. */
    async push(endpoint: string, data: object | string, token: string | null = signer.token(endpoint)) {
      const encoded = Buffer.from(typeof data === 'string' ? data : JSON.stringify(data)).toString('base64');
      const response = await fetch(endpoint, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(token ? { authorization: `Bearer ${token}` } : {}) },
        body: JSON.stringify({ message: { data: encoded, messageId: randomUUID() }, subscription: 'push' }),
      });
      await response.arrayBuffer();
      return response.status;
    },

    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
