import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { messageOf, Refusal } from '../../values/refusal.js';
import { explainDatabaseError } from '../database/faults.js';
import { codeOf } from '../error-code.js';
import type { Log } from '../log.js';
import { createRateLimit } from './rate-limit.js';
import { isRelayed } from './relayed.js';
import { BodyTooLarge, limitBody } from './request-body.js';
import type { Route } from './route.js';

export { isLoopback } from './loopback.js';
export { readBody } from './request-body.js';

export interface HttpServer {
  port: number;
  /** Lets requests in hand finish, for a few seconds. */
  close(): Promise<void>;
}

const CLOSE_GRACE_MS = 5000;
const LINGER_MS = 2000;
const TIMEOUTS = {
  headersTimeout: 15_000,
  requestTimeout: 300_000,
  connectionsCheckingInterval: 5000,
  // Longer than the minute for which proxies commonly keep a connection, or they would reuse one as it closes.
  keepAliveTimeout: 65_000,
};

/** Of the routes on the best-matching path, which may be several with different methods. */
function routesFor(routes: Route[], path: string): Route[] {
  const exact = routes.filter((route) => route.path === path);
  if (exact.length > 0) return exact;
  const prefixed = routes.filter((route) => route.path.endsWith('*') && path.startsWith(route.path.slice(0, -1)));
  const longest = Math.max(...prefixed.map((route) => route.path.length));
  return prefixed.filter((route) => route.path.length === longest);
}

function refuse(response: ServerResponse, status: number, text: string, headers: Record<string, string> = {}): void {
  if (!response.headersSent) {
    response.writeHead(status, {
      'content-type': 'text/plain; charset=utf-8',
      'x-content-type-options': 'nosniff',
      ...headers,
    });
    response.end(`${text}\n`);
  } else if (!response.writableEnded) response.destroy();
}

/** Hanging up on a sender at once would lose it the answer, and never hanging up would let it send for ever. */
function hangUpSoon(request: IncomingMessage, error?: Error): void {
  setTimeout(() => {
    if (error) request.socket.destroy();
    if (error || !request.complete) request.destroy(error);
  }, LINGER_MS).unref();
}

function explainListenError(error: unknown, host: string, port: number): Refusal {
  const code = codeOf(error);
  if (code === 'EADDRINUSE')
    return new Refusal(
      `Port ${port} is in use, perhaps by another Renewals. Stop that program, or set PORT to another number.`,
    );
  if (code === 'EACCES')
    return new Refusal(`This user may not listen on port ${port}. Set PORT to a number above 1023.`);
  return new Refusal(
    `Cannot listen on ${host} (${messageOf(error)}). Set HOST to an address of this machine, such as 127.0.0.1.`,
  );
}

export async function startHttpServer({
  host,
  port,
  routes,
  log,
}: {
  host: string;
  port: number;
  routes: Route[];
  log: Log;
}): Promise<HttpServer> {
  const limits = new Map(routes.map((route) => [route, createRateLimit(route.requestsPerMinute)]));

  /** 0 where the request may pass. X-Forwarded-For names no caller, since any sender can write it. */
  async function secondsToWait(route: Route, request: IncomingMessage): Promise<number> {
    const take = (key: string): number => limits.get(route)?.(key, performance.now()) ?? 0;
    // A flood through a proxy must not fail the probes that come from the proxy's own machine.
    const wait = take(`${isRelayed(request) ? 'through' : 'from'} ${request.socket.remoteAddress}`);
    const caller = wait > 0 && (await route.provenCaller?.(request));
    return caller ? take(`by ${caller}`) : wait;
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const candidates = routesFor(routes, request.url?.split('?', 1)[0] ?? '');
    if (candidates.length === 0) return refuse(response, 404, 'There is nothing at this address.');
    const route = candidates.find(({ methods }) => methods.includes(request.method ?? ''));
    if (!route) {
      const allow = candidates.flatMap(({ methods }) => methods).join(', ');
      return refuse(response, 405, `This address takes ${allow}.`, { allow });
    }
    try {
      if (Number(request.headers['content-length']) > route.maxBodyBytes) throw new BodyTooLarge(route.maxBodyBytes);
      limitBody(request, route.maxBodyBytes, () => {
        const error = new BodyTooLarge(route.maxBodyBytes);
        refuse(response, 413, error.message);
        hangUpSoon(request, error);
      });
      const wait = await secondsToWait(route, request);
      if (wait)
        return refuse(response, 429, `Too many requests. Try again in ${wait} s.`, { 'retry-after': String(wait) });
      await route.handle(request, response);
    } catch (error) {
      if (error instanceof Refusal) return refuse(response, error instanceof BodyTooLarge ? 413 : 400, error.message);
      // The route's own path is logged, since the request's may hold a token.
      log[request.socket.destroyed ? 'debug' : 'error']({ route: route.path, err: error }, 'A request failed');
      const fault = explainDatabaseError(error);
      refuse(response, fault ? 503 : 500, fault ?? "Something went wrong. The service's log has the cause.");
    }
  }

  const server = createServer(TIMEOUTS, (request, response) => {
    response.on('error', (error) => log.debug({ err: error }, 'A response could not be written'));
    response.once('finish', () => {
      if (!request.complete) hangUpSoon(request);
      if (!server.listening) setImmediate(() => server.closeIdleConnections());
    });
    void serve(request, response);
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw explainListenError(error, host, port);
  }
  server.on('error', (error) => log.error({ err: error }, 'The HTTP server could not accept a connection'));
  const address = server.address();
  return {
    port: address && typeof address === 'object' ? address.port : port,
    async close(): Promise<void> {
      const impatience = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(impatience);
    },
  };
}
