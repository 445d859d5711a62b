import type { MiddlewareHandler } from 'hono';
import { findConnectLink, redeemConnectLink } from '../../intake/connections/connect-link.js';
import type { Services } from '../../ledger/services.js';
import { limits, newRoutes, type Routes } from '../../platform/http/routes.js';
import { connectedPage } from './connected-reply.js';
import { pathsOf } from './link-sign-in.js';

/** The address of these pages holds a secret, and a mere look at one must not spend it. */
const secretAddress: MiddlewareHandler = async (c, next) => {
  c.header('referrer-policy', 'no-referrer');
  return c.req.method === 'HEAD' ? c.body(null, 405, { allow: 'GET' }) : next();
};

/** Each provider's one-time link and its way back, where there is a public URL to serve them at. */
export function connectRoutes(services: Services): Routes[] {
  const { config, providers, clients } = services;
  if (!config.publicUrl) return [];
  const served = providers.filter(({ name, signIn }) => signIn.by === 'browser' && clients.has(name));
  const linkLimits = (): ReturnType<typeof limits> =>
    limits({
      maxBodyBytes: 0,
      requestsPerMinute: 30,
      provenCaller: (c) =>
        findConnectLink(services, c.req.query('state') ?? '').then(
          ({ memberId }) => memberId,
          () => null,
        ),
    });
  return served.map(pathsOf).map(({ link, back }) =>
    newRoutes()
      .get(link, linkLimits(), secretAddress, async (c) => {
        const { attempt } = await findConnectLink(services, c.req.query('state') ?? '');
        return c.redirect(attempt.url);
      })
      .get(back, linkLimits(), secretAddress, async (c) => {
        const connected = await redeemConnectLink(services, new URL(c.req.url).search, null);
        return c.text(`${connectedPage(connected)}\n`);
      }),
  );
}
