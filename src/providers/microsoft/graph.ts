import type { Context, Middleware } from '@microsoft/microsoft-graph-client';
import { z } from 'zod';
import { withDeadline } from '../../platform/http/deadline.js';
import { describeNetworkFault } from '../../platform/http/network-fault.js';
import { ConnectionPaused } from '../../ports/connection.js';
import { serverWords } from '../server-words.js';
import type { MicrosoftSettings } from './state.js';
import { rerouted } from './tokens.js';

const TIMEOUT_MS = 60_000;
const MOST_PAGES = 2000;

export class GraphError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    words: string,
  ) {
    super(`Outlook answered with status ${status}${code && ` (${code})`}${words ? `: ${words}` : '.'}`);
  }
}

/** The request left and no answer came, so it may have had its effect. */
export class Unanswered extends Error {}

export const hasStatus = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof GraphError && statuses.includes(error.status);

export interface GraphRequest {
  method?: 'post' | 'patch' | 'delete';
  /** A text is sent as it is, and anything else as JSON. */
  body?: string | object;
  signal?: AbortSignal;
}

const failure = z.object({ error: z.object({ code: z.string().catch(''), message: z.string().catch('') }) });

/** Stands in for the client's own chain, which would send a mail four times over a 503. */
function sendOnce(settings: MicrosoftSettings): Middleware {
  return {
    async execute(context: Context) {
      const url = rerouted(settings, new Request(context.request).url);
      const response = await fetch(url, { ...context.options, redirect: 'error' });
      const body = await response.arrayBuffer();
      context.response = new Response(body.byteLength > 0 ? body : null, response);
    },
  };
}

/** One mailbox at Graph. A path is relative to it, unless it is a link that Graph gave. */
export class Graph {
  constructor(
    private readonly settings: MicrosoftSettings,
    private readonly shared: string | null,
    private readonly token: (forceRefresh: boolean) => Promise<string>,
  ) {}

  private async ask(path: string, { method, body, signal }: GraphRequest, token: string): Promise<Response> {
    const { Client, ResponseType } = await import('@microsoft/microsoft-graph-client');
    // Only a link's path is used, so the token goes to Graph wherever a link points.
    const linked = /^https?:.*?\/v1\.0(\/.*)/.exec(path)?.[1];
    const request = Client.initWithMiddleware({ middleware: sendOnce(this.settings) })
      .api(linked ?? `${this.shared ? `/users/${encodeURIComponent(this.shared)}` : '/me'}${path}`)
      // Other ids change when a mail is moved.
      .headers({ Authorization: `Bearer ${token}`, Prefer: 'IdType="ImmutableId", odata.maxpagesize=200' })
      .responseType(ResponseType.RAW);
    if (typeof body === 'string') request.header('Content-Type', 'text/plain');
    try {
      return await withDeadline(TIMEOUT_MS, signal, (either): Promise<Response> => {
        request.option('signal', either);
        return method === 'post' || method === 'patch' ? request[method](body) : request[method ?? 'get']();
      });
    } catch (error) {
      signal?.throwIfAborted();
      throw new Unanswered(describeNetworkFault('Outlook', error));
    }
  }

  async call(path: string, request: GraphRequest = {}): Promise<Response> {
    let response = await this.ask(path, request, await this.token(false));
    // A refused token is stale or revoked, and asking for a new one tells which.
    if (response.status === 401) response = await this.ask(path, request, await this.token(true));
    if (response.ok) return response;
    if (response.status === 429)
      throw new ConnectionPaused(
        new Date(Date.now() + Math.min(Number(response.headers.get('retry-after')) || 30, 3600) * 1000),
      );
    const { code = '', message = '' } = failure.safeParse(await response.json().catch(() => null)).data?.error ?? {};
    throw new GraphError(response.status, serverWords(code), serverWords(message));
  }

  async json<T>(schema: z.ZodType<T>, path: string, request?: GraphRequest): Promise<T> {
    const response = await this.call(path, request);
    const parsed = schema.safeParse(await response.json().catch(() => null));
    if (!parsed.success) throw new Error('Outlook does not answer as Microsoft Graph does.');
    return parsed.data;
  }

  /** Follows each link, past empty pages too, until the last or until `isEnough`. */
  async all<T>(
    item: z.ZodType<T>,
    path: string,
    signal?: AbortSignal,
    isEnough?: (items: T[]) => boolean,
  ): Promise<{ items: T[]; isAll: boolean; deltaLink?: string }> {
    const page = z.object({
      value: z.array(item),
      '@odata.nextLink': z.string().optional(),
      '@odata.deltaLink': z.string().optional(),
    });
    const items: T[] = [];
    for (let [link, pages] = [path, 0]; pages < MOST_PAGES; pages += 1) {
      const { value, '@odata.nextLink': next, '@odata.deltaLink': deltaLink } = await this.json(page, link, { signal });
      items.push(...value);
      if (!next || isEnough?.(items)) return { items, isAll: !next, deltaLink };
      link = next;
    }
    throw new Error(`Outlook gave more than ${MOST_PAGES} pages of one list.`);
  }
}

export function query(options: Record<string, string>): string {
  return `?${Object.entries(options)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join('&')}`;
}
