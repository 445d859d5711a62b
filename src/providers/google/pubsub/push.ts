import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import type { Route } from '../../../platform/http/route.js';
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

async function addressIn(request: IncomingMessage): Promise<string | null> {
  let body = '';
  for await (const chunk of request.setEncoding('utf8')) {
    if (body.length <= MAX_BODY_BYTES) body += String(chunk);
  }
  try {
    return notifiedAddress(Buffer.from(pushBody.parse(JSON.parse(body)).message.data, 'base64'));
  } catch {
    return null;
  }
}

export function pushRoute(options: PushOptions): Route {
  const isGenuine = pushTokenCheck({ ...options, audience: pushEndpoint(options.publicUrl) });

  async function isFromGoogle(request: IncomingMessage): Promise<boolean> {
    const token = /^Bearer ([\w.-]{1,4096})$/i.exec(request.headers.authorization ?? '')?.[1];
    return token !== undefined && isGenuine(token);
  }

  async function statusFor(request: IncomingMessage): Promise<number> {
    if (!(await isFromGoogle(request))) return 401;
    const address = await addressIn(request);
    // A malformed message is acknowledged too, or it would come back for a week.
    if (address !== null) await options.notified(address);
    return 204;
  }

  return {
    path: PUSH_PATH,
    methods: ['POST'],
    maxBodyBytes: MAX_BODY_BYTES,
    // Gmail sends at most one a second for each mailbox.
    requestsPerMinute: 3000,
    provenCaller: async (request) => ((await isFromGoogle(request).catch(() => false)) ? 'Google' : null),
    async handle(request, response) {
      const status = await statusFor(request).catch((error: unknown) => {
        options.warn(`A notification could not be taken, and will come again: ${messageOf(error)}`);
        return 503;
      });
      response.writeHead(status, status === 401 ? { 'WWW-Authenticate': 'Bearer' } : {}).end();
    },
  };
}
