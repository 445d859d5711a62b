import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Call } from '../../commands/command.js';
import { readLedger, writeLedger, type Ledger, type Writing } from '../../ledger/ledger.js';
import { issueToken, tokenHolder, type Token } from '../../ledger/members/tokens.js';
import { hashOf } from '../../platform/ids.js';
import type { Exchange } from './exchange.js';
import type { Site } from './site.js';

/** Counted from its last use. */
const SESSION_SECONDS = 14 * 86_400;
const PROLONGED_EVERY_MS = 3_600_000;

/** A request by a member. It is also the `Call` that commands take. */
export interface Visit extends Exchange, Call {
  ledger: Ledger;
  sessionId: string;
  /** Every form must send it back. No other site can read it. */
  formToken: string;
}

function isSecure({ services }: Site): boolean {
  return services.config.publicUrl?.startsWith('https:') ?? false;
}

/** The prefix keeps a neighbouring subdomain from setting it. */
function cookieName(site: Site): string {
  return `${isSecure(site) ? '__Host-' : ''}${site.cookie}`;
}

export function sessionSecretOf(site: Site, { headers }: IncomingMessage): string | undefined {
  const start = `${cookieName(site)}=`;
  const pairs = headers.cookie?.split(';').map((pair) => pair.trim());
  return pairs?.find((pair) => pair.startsWith(start))?.slice(start.length);
}

/** With no secret, the browser forgets its session. */
export function setSessionCookie({ site, response }: Exchange, secret: string | null): void {
  const attributes = `Path=/; Max-Age=${secret ? SESSION_SECONDS : 0}; HttpOnly; SameSite=Lax`;
  const cookie = `${cookieName(site)}=${secret ?? ''}; ${attributes}${isSecure(site) ? '; Secure' : ''}`;
  response.setHeader('set-cookie', cookie);
}

function sessionEnd({ now }: Ledger): Date {
  return new Date(now.getTime() + SESSION_SECONDS * 1000);
}

/** Returns the secret for the cookie. */
export async function startSession(writing: Writing, memberId: string): Promise<string> {
  return (await issueToken(writing, { purpose: 'session', memberId, expiresAt: sessionEnd(writing) })).token;
}

async function prolong(exchange: Exchange, ledger: Ledger, { id, expiresAt }: Token, secret: string): Promise<void> {
  const { services } = exchange.site;
  const end = sessionEnd(ledger);
  if (!expiresAt || end.getTime() - expiresAt.getTime() < PROLONGED_EVERY_MS) return;
  // A ledger that cannot be written to can still be read.
  await writeLedger(services, ({ db }) => db.token.updateMany({ where: { id }, data: { expiresAt: end } })).catch(
    (error: unknown) => services.log.warn({ err: error }, 'A sign-in could not be prolonged'),
  );
  setSessionCookie(exchange, secret);
}

/** Null for a stranger. */
export async function visitOf(exchange: Exchange): Promise<Visit | null> {
  const { services } = exchange.site;
  const secret = sessionSecretOf(exchange.site, exchange.request);
  if (!secret) return null;
  const ledger = await readLedger(services);
  const session = await tokenHolder(ledger, secret, ['session']);
  if (!session) return null;
  const { member, token } = session;
  await prolong(exchange, ledger, token, secret);
  const formToken = hashOf('form', secret);
  return { ...exchange, services, member, surface: 'web', ledger, sessionId: token.id, formToken };
}

export function isOwnForm({ formToken }: { formToken: string }, sent: string | null): boolean {
  return sent !== null && timingSafeEqual(Buffer.from(hashOf(sent)), Buffer.from(hashOf(formToken)));
}
