import { z } from 'zod';
import { limits, newRoutes, type HttpContext, type Routes } from '../../../platform/http/routes.js';
import { messageOf } from '../../../values/refusal.js';
import { notifiedAddress, type Notified } from './notification.js';
import type { GoogleSettings } from '../account/oauth-client.js';
import { pushTokenCheck } from './push-token.js';

const PUSH_PATH = '/pubsub/gmail';
const MAX_BODY_BYTES = 16_384;

export interface PushOptions {
  google: GoogleSettings;
  serviceAccount: string;
  publicUrl: string;
  notified: Notified;
  warn(problem: string): void;
}

const pushBody = z.object({ message: z.object({ data: z.string() }) });

export function pushEndpoint(publicUrl: string): string {
  return (publicUrl.endsWith('/') ? publicUrl.slice(0, -1) : publicUrl) + PUSH_PATH;
}

function addressIn(body: string): string | null {
  try {
    return notifiedAddress(Buffer.from(pushBody.parse(JSON.parse(body)).message.data, 'base64'));
  } catch {
    return null;
  }
}

export function pushRoute(options: PushOptions): Routes {
  const isGenuine = pushTokenCheck({ ...options, audience: pushEndpoint(options.publicUrl) });

  async function isFromGoogle(c: HttpContext): Promise<boolean> {
    const token = /^Bearer ([\w.-]{1,4096})$/i.exec(c.req.header('authorization') ?? '')?.[1];
    return token !== undefined && isGenuine(token);
  }

  const pushLimits = limits({
    maxBodyBytes: MAX_BODY_BYTES,
    // Gmail sends at most one a second for each mailbox.
    requestsPerMinute: 3000,
    provenCaller: async (c) => ((await isFromGoogle(c).catch(() => false)) ? 'Google' : null),
  });

  return newRoutes().post(PUSH_PATH, pushLimits, async (c) => {
    try {
      if (!(await isFromGoogle(c))) return c.body(null, 401, { 'WWW-Authenticate': 'Bearer' });
      const address = addressIn(await c.req.text());
      // A malformed message is acknowledged too, or it would come back for a week.
      if (address !== null) await options.notified(address);
      return c.body(null, 204);
    } catch (error) {
      options.warn(`A notification could not be taken, and will come again: ${messageOf(error)}`);
      return c.body(null, 503);
    }
  });
}
