import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import type { Config } from '../config/config.js';
import { isLoopback } from './loopback.js';

type Place = Pick<Config, 'host' | 'publicUrl'>;

const HOST_HEADER = /^([\w.-]{1,253}|\[[\da-f:.]{2,45}\])(:\d{1,5})?$/i;

/** A hostile site can point its own name at this machine, but it cannot make a bare address its origin. */
function isOwnName({ host, publicUrl }: Place, name: string): boolean {
  if (isLoopback(name) || name === host.toLowerCase()) return true;
  if (publicUrl && name === new URL(publicUrl).hostname) return true;
  return !isLoopback(host) && isIP(name.replace(/^\[|\]$/g, '')) !== 0;
}

/** Why a request must get 403, or null where its Host and its Origin, if it has one, are this service's own. */
export function whyForeign(place: Place, headers: { host?: string; origin?: string }): string | null {
  const host = headers.host?.toLowerCase() ?? '';
  const name = HOST_HEADER.exec(host)?.[1];
  if (!name || !isOwnName(place, name)) {
    return 'Renewals does not answer to this host name. To use it, set RENEWALS_PUBLIC_URL to the address that you typed.';
  }
  const published = place.publicUrl ? new URL(place.publicUrl) : null;
  const origins = [published?.origin, ...(host === published?.host ? [] : [`http://${host}`, `https://${host}`])];
  if (headers.origin === undefined || origins.includes(headers.origin.toLowerCase())) return null;
  return 'This request came from another site, so it is refused.';
}

const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|x-client-ip|true-client-ip|cf-connecting-ip)$/;

/** A proxy makes strangers look local, but gives itself away: by a header, or, like a bare nginx, by HTTP/1.0. */
export function isRelayed({ env: { incoming } }: { env: { incoming: IncomingMessage } }): boolean {
  return incoming.httpVersion === '1.0' || Object.keys(incoming.headers).some((name) => PROXY_HEADER.test(name));
}
