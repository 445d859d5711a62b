import type { IncomingMessage } from 'node:http';
import { FEED_PATH, feedSecretIn, LOGIN_PATH } from '../../commands/access/addresses.js';
import { readLedger } from '../../ledger/ledger.js';
import { tokenHolder } from '../../ledger/members/tokens.js';
import { readBody } from '../../platform/http/request-body.js';
import { MAX_FORM_BYTES } from './limits.js';
import { sessionSecretOf } from './session.js';
import type { Site } from './site.js';

async function secretOf(site: Site, request: IncomingMessage): Promise<string | null | undefined> {
  const url = new URL(request.url ?? '/', 'http://localhost');
  if (url.pathname.startsWith(FEED_PATH)) return feedSecretIn(url);
  if (url.pathname !== LOGIN_PATH) return sessionSecretOf(site, request);
  const sent = request.method === 'POST' ? String(await readBody(request, MAX_FORM_BYTES)) : url.search;
  return new URLSearchParams(sent).get('token');
}

/** The member whose session, sign-in link or feed address the request carries. It admits nobody to anything. */
export async function provenCaller(site: Site, request: IncomingMessage): Promise<string | null> {
  const secret = await secretOf(site, request);
  if (!secret) return null;
  const holder = await tokenHolder(await readLedger(site.services), secret, ['session', 'login', 'calendar']);
  return holder?.member.id ?? null;
}
