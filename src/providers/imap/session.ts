import type { ImapFlow, ImapFlowOptions } from 'imapflow';
import { z } from 'zod';
import { withDeadline } from '../../platform/http/deadline.js';
import { vetHost } from '../../platform/http/host-guard.js';
import { describeNetworkFault } from '../../platform/http/network-fault.js';
import { AccessRevoked } from '../../ports/connection.js';
import { MAX_MAIL_BYTES, MEGABYTE } from '../../readers/limits.js';
import { Refusal } from '../../values/refusal.js';
import { serverWords } from '../server-words.js';
import { nameOf } from './servers.js';
import type { Login } from './state.js';

export interface Patience {
  /** To connect, be greeted and sign in. */
  greetingMs: number;
  /** For any sign of life after that. */
  silenceMs: number;
  /** Between looks for the copy that a server files in Sent. */
  filingMs: number;
}

export const PATIENCE: Patience = { greetingMs: 15_000, silenceMs: 75_000, filingMs: 400 };

const imapError = z
  .object({
    code: z.string(),
    authenticationFailed: z.boolean(),
    serverResponseCode: z.string(),
    responseStatus: z.string(),
    responseText: z.string(),
  })
  .partial()
  .catch({});

/** Servers also turn a right password down, when they are busy. */
const PASSING = /UNAVAILABLE|LIMIT|INUSE|SERVERBUG|OVERQUOTA|too many|try again|temporar|exceeded/i;

function explained({ server, user, password }: Login, error: unknown): unknown {
  if (error instanceof Refusal || error instanceof AccessRevoked) return error;
  const host = nameOf(server);
  const {
    code = '',
    authenticationFailed,
    serverResponseCode,
    responseStatus,
    responseText = '',
  } = imapError.parse(error);
  const said = `It says: ${serverWords(responseText, password)}`;
  if (authenticationFailed && !PASSING.test(`${serverResponseCode} ${responseText}`))
    return new AccessRevoked(`${host} does not accept the password for ${user}. ${said}`);
  if (responseStatus) return new Error(`${host} turned a request down. ${said}`);
  if (error instanceof Error && error.message.includes('support STARTTLS'))
    return new Refusal(`${host} offers no STARTTLS, and the password is never sent in the clear. Use imaps://.`);
  if (/Parser|InvalidResponse|TooLarge|UnexpectedTag/.test(code))
    return new Error(`${host} does not answer as an IMAP server does. Check the host and the port.`);
  if (code === 'GREETING_TIMEOUT')
    return new Error(`${host} did not answer in time with an IMAP greeting. Check the port and the scheme.`);
  return new Error(serverWords(describeNetworkFault(host, error), password));
}

/** A line that has signed in. The caller closes it. */
export async function openImap(
  login: Login,
  patience: Patience,
  more: ImapFlowOptions = {},
  signal?: AbortSignal,
): Promise<ImapFlow> {
  const { server, user, password: pass, localHosts } = login;
  const { host, port, isSecure } = server;
  const { ImapFlow } = await import('imapflow');
  const { lookup, isLoopback } = await vetHost(host, port, localHosts).catch((error: unknown) => {
    throw explained(login, error);
  });
  // On loopback it could go in the clear, so any certificate will do.
  const mayBePlain = isLoopback && !isSecure;
  const client = new ImapFlow({
    host,
    port,
    secure: isSecure,
    doSTARTTLS: isSecure || mayBePlain ? undefined : true,
    tls: { lookup, rejectUnauthorized: !mayBePlain },
    auth: { user, pass },
    clientInfo: { name: 'Renewals' },
    logger: false,
    disableAutoIdle: true,
    // Deflating on this machine would only cost time.
    disableCompression: isLoopback,
    connectionTimeout: patience.greetingMs,
    greetingTimeout: patience.greetingMs,
    socketTimeout: patience.silenceMs,
    maxLiteralSize: MAX_MAIL_BYTES + MEGABYTE,
    ...more,
  });
  client.on('error', (error) => lastFaults.set(client, error));
  await withDeadline(2 * patience.greetingMs, signal, (either) =>
    whileOpen(login, client, either, () => client.connect()),
  );
  return client;
}

/** A command that is cut off says only that the line is gone. The cause comes as an event. */
const lastFaults = new WeakMap<ImapFlow, unknown>();

/** Any failure closes the line, since nobody knows what state it is in. */
async function whileOpen<T>(
  login: Login,
  client: ImapFlow,
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  const close = (): void => client.close();
  signal?.addEventListener('abort', close);
  try {
    signal?.throwIfAborted();
    return await work();
  } catch (error) {
    close();
    throw explained(login, signal?.reason ?? lastFaults.get(client) ?? error);
  } finally {
    signal?.removeEventListener('abort', close);
  }
}

/** One line to a server, opened when it is needed, on which one piece of work runs at a time. */
export class Session {
  private client: ImapFlow | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private closing: NodeJS.Timeout | undefined;

  constructor(
    private readonly login: Login,
    private readonly patience: Patience,
    /** How long the line stays open for more work. */
    private readonly lingerMs: () => number = () => 0,
  ) {}

  run<T>(work: (client: ImapFlow) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const done = this.queue.then(async () => {
      clearTimeout(this.closing);
      const client = this.client?.usable ? this.client : await openImap(this.login, this.patience, {}, signal);
      this.client = client;
      const result = await whileOpen(this.login, client, signal, () => work(client));
      this.closing = setTimeout(() => this.close(), this.lingerMs());
      return result;
    });
    this.queue = done.catch(() => null);
    return done;
  }

  /** Once the work in hand is done. */
  close(): void {
    this.queue = this.queue.then(() => {
      clearTimeout(this.closing);
      this.client?.close();
      this.client = null;
    });
  }
}
