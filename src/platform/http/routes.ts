import type { RequestListener } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { isRelayed } from './origin.js';

export interface HttpEnv {
  Bindings: HttpBindings;
}

/** Some paths on the one port: `newRoutes().post('/path', limits({ ... }), handler)`. */
export type Routes = Hono<HttpEnv>;
export type HttpContext = Context<HttpEnv>;

export function newRoutes(): Routes {
  return new Hono<HttpEnv>();
}

export interface Limits {
  /** A larger body gets 413. */
  maxBodyBytes: number;
  /** The handler streams the body and counts it. Otherwise one of undeclared length is first gathered in memory. */
  streamsBody?: boolean;
  /** From one address. More get 429. */
  requestsPerMinute: number;
  /**
   * Who signed the request or holds its token, or null. Behind a proxy all callers share one address, so once that has
   * used up its allowance, a caller who proves who they are has one of their own.
   */
  provenCaller?(c: HttpContext): Promise<string | null>;
}

export function bodyTooLarge(maxBytes: number): HTTPException {
  const message = `The request is larger than the limit of ${maxBytes.toLocaleString('en-US')} bytes.`;
  return new HTTPException(413, { message });
}

/** Every route starts with this. Each call has an allowance of its own. */
export function limits(route: Limits): MiddlewareHandler<HttpEnv> {
  const { maxBodyBytes } = route;
  const refuseBody = (): never => {
    throw bodyTooLarge(maxBodyBytes);
  };
  const limitBody = bodyLimit({ maxSize: maxBodyBytes, onError: refuseBody });
  const limiter = new RateLimiterMemory({ points: route.requestsPerMinute, duration: 60 });
  const secondsToWait = (key: string): Promise<number> =>
    limiter.consume(key).then(
      () => 0,
      ({ msBeforeNext }: RateLimiterRes) => Math.ceil(msBeforeNext / 1000),
    );

  return async (c, next) => {
    // Hono's own limit passes over the body of a GET.
    const declared = Number(c.req.header('content-length'));
    if (declared > maxBodyBytes || (maxBodyBytes === 0 && c.req.header('transfer-encoding'))) refuseBody();
    if (!route.streamsBody) await limitBody(c, () => Promise.resolve());

    // X-Forwarded-For names no caller, since any sender can write it. A flood through a proxy must not fail the probes
    // that come from the proxy's own machine.
    let wait = await secondsToWait(`${isRelayed(c) ? 'through' : 'from'} ${c.env.incoming.socket.remoteAddress}`);
    const caller = wait > 0 && (await route.provenCaller?.(c));
    if (caller) wait = await secondsToWait(`by ${caller}`);
    if (wait === 0) return next();
    return c.text(`Too many requests. Try again in ${wait} s.\n`, 429, { 'retry-after': String(wait) });
  };
}

/** For an SDK that answers on Node's own objects, and takes a body that was read before from `rawBody`. */
export async function handOver(c: HttpContext, listener: RequestListener): Promise<Response> {
  listener(Object.assign(c.env.incoming, { rawBody: Buffer.from(await c.req.text()) }), c.env.outgoing);
  return RESPONSE_ALREADY_SENT;
}
