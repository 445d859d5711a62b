import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { HTTPException } from 'hono/http-exception';
import { methodNotAllowed } from 'hono/method-not-allowed';
import { routePath } from 'hono/route';
import { secureHeaders } from 'hono/secure-headers';
import { messageOf, Refusal } from '../../values/refusal.js';
import { explainDatabaseError } from '../database/faults.js';
import { codeOf } from '../error-code.js';
import type { Log } from '../log.js';
import { newRoutes, type Routes } from './routes.js';

export interface HttpServer {
  port: number;
  /** For the requests from now on. */
  setRoutes(routes: Routes[]): void;
  /** Lets requests in hand finish, for a few seconds. */
  close(): Promise<void>;
}

const CLOSE_GRACE_MS = 5000;
const TIMEOUTS = {
  headersTimeout: 15_000,
  requestTimeout: 300_000,
  connectionsCheckingInterval: 5000,
  // Longer than the minute for which proxies commonly keep a connection, or they would reuse one as it closes.
  keepAliveTimeout: 65_000,
};

const SELF = ["'self'"];
const NONE = ["'none'"];
const SECURITY_HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    formAction: SELF,
    baseUri: NONE,
    frameAncestors: NONE,
  },
  // Under `no-referrer` browsers send `Origin: null` with the page's own forms.
  referrerPolicy: 'same-origin',
  // It would bind the household's other sites, so it is left to their proxy.
  strictTransportSecurity: false,
  overwrite: false,
});

export function listenerFor(routes: Routes[], log: Log): RequestListener {
  const app = newRoutes();
  app.use(
    SECURITY_HEADERS,
    (c, next) => {
      c.header('cache-control', 'no-store');
      c.header('x-robots-tag', 'noindex');
      return next();
    },
    methodNotAllowed({
      app,
      onMethodNotAllowed: (c, methods) =>
        c.text(`This address takes ${methods.join(', ')}.\n`, 405, { allow: methods.join(', ') }),
    }),
  );
  for (const some of routes) app.route('/', some);
  app.notFound((c) => c.text('There is nothing at this address.\n', 404));
  app.onError((error, c) => {
    if (error instanceof HTTPException) return c.text(`${error.message}\n`, error.status);
    if (error instanceof Refusal) return c.text(`${error.message}\n`, 400);
    // The route's own path is logged, since the request's may hold a token.
    log[c.req.raw.signal.aborted ? 'debug' : 'error']({ route: routePath(c), err: error }, 'A request failed');
    const fault = explainDatabaseError(error);
    return c.text(`${fault ?? "Something went wrong. The service's log has the cause."}\n`, fault ? 503 : 500);
  });
  // A probe over HTTP/1.0 may name no host.
  const listener = getRequestListener(app.fetch, { hostname: 'localhost' });
  return (request, response) => void listener(request, response);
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
  routes: Routes[];
  log: Log;
}): Promise<HttpServer> {
  let listener = listenerFor(routes, log);
  const server = createServer(TIMEOUTS, (request, response) => listener(request, response));
  // A connection that falls idle while the server closes would hold it open.
  server.on('request', (_request, response) =>
    response.once('finish', () => server.listening || setImmediate(() => server.closeIdleConnections())),
  );
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw explainListenError(error, host, port);
  }
  server.on('error', (error) => log.error({ err: error }, 'The HTTP server could not accept a connection'));
  const address = server.address();
  return {
    port: address && typeof address === 'object' ? address.port : port,
    setRoutes(next: Routes[]): void {
      listener = listenerFor(next, log);
    },
    async close(): Promise<void> {
      const impatience = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(impatience);
    },
  };
}
