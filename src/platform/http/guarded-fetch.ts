import { Refusal } from '../../values/refusal.js';
import { withDeadline } from './deadline.js';
import { vetHost, type Destination } from './host-guard.js';
import { describeNetworkFault } from './network-fault.js';

const MOST_REDIRECTS = 5;
const MOST_BYTES = 20 * 1024 * 1024;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface FetchRules {
  localHosts: readonly string[];
  /** Whether the member has seen this host. A request that carries a password goes to no other. */
  isSeen?(url: URL): boolean;
  timeoutMs: number;
}

export interface GuardedRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  redirect?: 'follow' | 'manual' | 'error';
  signal?: AbortSignal;
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** Refuses an address that may not be called, and calls nothing. */
export async function vetUrl(url: URL, localHosts: readonly string[]): Promise<Destination> {
  const isPlain = url.protocol === 'http:';
  if (!isPlain && url.protocol !== 'https:') throw new Refusal('Only addresses that start with https:// are called.');
  const destination = await vetHost(url.hostname, Number(url.port || (isPlain ? 80 : 443)), localHosts).catch(
    (error: unknown) => {
      throw error instanceof Refusal ? error : new Error(describeNetworkFault(url.host, error));
    },
  );
  if (isPlain && !destination.isLoopback)
    throw new Refusal(`http://${url.host} is not encrypted, so nothing is sent to it. Use https://.`);
  return destination;
}

async function fetchOnce(url: URL, request: GuardedRequest, rules: FetchRules): Promise<Response> {
  const { lookup } = await vetUrl(url, rules.localHosts);
  if (rules.isSeen?.(url) === false) {
    throw new Refusal(
      `The server leads on to ${url.host}, and the password is not sent there. If you trust it, connect with ${url.origin} as the address.`,
    );
  }
  const { Agent, fetch } = await import('undici');
  const dispatcher = new Agent({ connect: { lookup } });
  async function read(signal: AbortSignal): Promise<Response> {
    const { method, headers, body } = request;
    const reply = await fetch(url, { method, headers, body, signal, dispatcher, redirect: 'manual' });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of reply.body ?? []) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Refusal(`${url.host} answered with more than ${MOST_BYTES / 1024 / 1024} MB.`);
      chunks.push(chunk);
    }
    return new Response(size > 0 ? Buffer.concat(chunks) : null, { status: reply.status, headers: [...reply.headers] });
  }
  try {
    return await withDeadline(rules.timeoutMs, request.signal, read);
  } catch (error) {
    request.signal?.throwIfAborted();
    throw error instanceof Refusal ? error : new Error(describeNetworkFault(url.host, error));
  } finally {
    await dispatcher.destroy();
  }
}

/** A whole reply, from a host that a member named. Each redirect is vetted like the first address. */
export async function guardedFetch(
  address: string | URL,
  request: GuardedRequest,
  rules: FetchRules,
): Promise<Response> {
  let url = new URL(address);
  for (let hops = 0; hops <= MOST_REDIRECTS; hops += 1) {
    url.username = url.password = '';
    const response = await fetchOnce(url, request, rules);
    const location = REDIRECTS.includes(response.status) && response.headers.get('location');
    if (!location || request.redirect === 'manual' || !URL.canParse(location, url.href)) return response;
    url = new URL(location, url);
  }
  throw new Error(`${url.host} redirects more than ${MOST_REDIRECTS} times.`);
}
