import { timingSafeEqual } from 'node:crypto';
import type { Context } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { feedSecretIn, LOGIN_PATH } from '../../../commands/access/addresses.js';
import { readLedger, writeLedger, type Ledger, type Writing } from '../../../ledger/ledger.js';
import { issueToken, tokenHolder, type Token } from '../../../ledger/members/tokens.js';
import { isLoopback } from '../../../platform/http/loopback.js';
import { isRelayed } from '../../../platform/http/origin.js';
import { hashOf } from '../../../platform/ids.js';
import type { PageContext, Site, Visit } from '../site.js';

/** Counted from its last use. */
const SESSION_SECONDS = 14 * 86_400;
const PROLONGED_EVERY_MS = 3_600_000;

/**
 * Behind https, the prefix makes the cookie secure, and keeps a neighbouring subdomain from setting it. An address that
 * was given on the page must not sign out the browser on this machine, whose admin may have no other way in.
 */
function cookiePrefix({ services }: Site, c: Context): 'host' | undefined {
  const { publicUrl, variables } = services.config;
  const isSpared = 'RENEWALS_PUBLIC_URL' in variables.page && isLoopback(new URL(c.req.url).hostname) && !isRelayed(c);
  return publicUrl?.startsWith('https:') && !isSpared ? 'host' : undefined;
}

/** With no secret, the browser forgets its session. */
export function setSessionCookie(c: PageContext, secret: string | null): void {
  const { site } = c.var;
  const maxAge = secret ? SESSION_SECONDS : 0;
  setCookie(c, site.cookie, secret ?? '', { prefix: cookiePrefix(site, c), maxAge, httpOnly: true, sameSite: 'Lax' });
}

function sessionEnd({ now }: Ledger): Date {
  return new Date(now.getTime() + SESSION_SECONDS * 1000);
}

/** Returns the secret for the cookie. */
export async function startSession(writing: Writing, memberId: string): Promise<string> {
  return (await issueToken(writing, { purpose: 'session', memberId, expiresAt: sessionEnd(writing) })).token;
}

async function prolong(c: PageContext, ledger: Ledger, { id, expiresAt }: Token, secret: string): Promise<void> {
  const { services } = c.var.site;
  const end = sessionEnd(ledger);
  if (!expiresAt || end.getTime() - expiresAt.getTime() < PROLONGED_EVERY_MS) return;
  // A ledger that cannot be written to can still be read.
  await writeLedger(services, ({ db }) => db.token.updateMany({ where: { id }, data: { expiresAt: end } })).catch(
    (error: unknown) => services.log.warn({ err: error }, 'A sign-in could not be prolonged'),
  );
  setSessionCookie(c, secret);
}

/** Null for a stranger. */
export async function visitOf(c: PageContext): Promise<Visit | null> {
  const { site } = c.var;
  const { services } = site;
  const secret = getCookie(c, site.cookie, cookiePrefix(site, c));
  if (!secret) return null;
  const ledger = await readLedger(services);
  const session = await tokenHolder(ledger, secret, ['session']);
  if (!session) return null;
  const { member, token } = session;
  await prolong(c, ledger, token, secret);
  const formToken = hashOf('form', secret);
  return { site, url: new URL(c.req.url), services, member, surface: 'web', ledger, sessionId: token.id, formToken };
}

export function isOwnForm({ formToken }: { formToken: string }, sent: string | null): boolean {
  return sent !== null && timingSafeEqual(Buffer.from(hashOf(sent)), Buffer.from(hashOf(formToken)));
}

export async function readFields({ req }: Context): Promise<URLSearchParams> {
  return new URLSearchParams(await req.text());
}

async function secretIn(site: Site, c: Context): Promise<string | null | undefined> {
  if (c.req.path === LOGIN_PATH) return c.req.query('token') ?? (await readFields(c)).get('token');
  return c.req.param('secret') ? feedSecretIn(new URL(c.req.url)) : getCookie(c, site.cookie, cookiePrefix(site, c));
}

/** The member whose session, sign-in link or feed address the request carries. It admits nobody to anything. */
export async function provenCaller(site: Site, c: Context): Promise<string | null> {
  const secret = await secretIn(site, c);
  if (!secret) return null;
  const holder = await tokenHolder(await readLedger(site.services), secret, ['session', 'login', 'calendar']);
  return holder?.member.id ?? null;
}
