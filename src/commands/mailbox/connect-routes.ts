import type { MiddlewareHandler } from 'hono';
import { consentUrl } from '../../providers/google/account/sign-in.js';
import { findConnectLink, redeemConnectLink } from '../../intake/mailboxes/connect-link.js';
import type { Services } from '../../ledger/services.js';
import { limits, newRoutes, type Routes } from '../../platform/http/routes.js';
import { connectedPage } from './connected-reply.js';

export const LINK_PATH = '/connect/gmail';
export const RETURN_PATH = '/connect/gmail/done';

/** The address of these pages holds a secret, and a mere look at one must not spend it. */
const secretAddress: MiddlewareHandler = async (c, next) => {
  c.header('referrer-policy', 'no-referrer');
  return c.req.method === 'HEAD' ? c.body(null, 405, { allow: 'GET' }) : next();
};

/** The one-time link and Google's way back, where there is a public URL to serve them at. */
export function connectRoutes(services: Services): Routes[] {
  const { google, publicUrl } = services.config;
  if (!google || !publicUrl) return [];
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
  return [
    newRoutes()
      .get(LINK_PATH, linkLimits(), secretAddress, async (c) => {
        const { signIn } = await findConnectLink(services, c.req.query('state') ?? '');
        return c.redirect(await consentUrl(google, signIn));
      })
      .get(RETURN_PATH, linkLimits(), secretAddress, async (c) => {
        const connected = await redeemConnectLink(services, new URL(c.req.url).search, null);
        return c.text(`${connectedPage(connected)}\n`);
      }),
  ];
}
