import type { IncomingHttpHeaders } from 'node:http';
import { isLoopback } from '../../platform/http/loopback.js';
import { inTime } from '../chat/in-time.js';
import { tenantsOf, type Incoming } from './activity.js';
import type { Connector } from './connector.js';
import type { TeamsSettings } from './microsoft-token.js';

const KEYS_WITHIN_MS = 8000;

export interface Rejection {
  status: 401 | 403 | 503;
  reason: string;
}

const NO_KEYS: Rejection = { status: 503, reason: "Microsoft's signing keys could not be fetched. Try again." };

/** With authentication off, a web page or a proxy in front would let anybody speak as any member. */
function rejectUnlessLocal(headers: IncomingHttpHeaders, { serviceUrl }: Incoming): Rejection | null {
  const relayed = ['origin', 'forwarded', 'x-forwarded-for'].some((name) => name in headers);
  if (!relayed && isLoopback(new URL(serviceUrl).hostname)) return null;
  return { status: 403, reason: 'TEAMS_LOCAL serves only an emulator on this machine.' };
}

async function rejectUnlessSigned(
  connector: Connector,
  headers: IncomingHttpHeaders,
  activity: Incoming,
): Promise<Rejection | null> {
  const unsigned: Rejection = { status: 401, reason: 'The request has no valid token.' };
  if (!headers.authorization) return unsigned;
  // The bot's other channels, such as Web Chat, have valid tokens too, and there the sender chooses their own id.
  if (activity.channelId !== 'msteams') return { status: 403, reason: 'Only Microsoft Teams is served.' };
  try {
    return (await inTime(connector.authenticate(activity, headers.authorization), KEYS_WITHIN_MS)) ? null : NO_KEYS;
  } catch (error) {
    const isOutage =
      error instanceof Error && (error.name === 'FetchError' || ('statusCode' in error && error.statusCode === 500));
    return isOutage ? NO_KEYS : unsigned;
  }
}

/** Why a request is not taken, or null. */
export async function rejectionOf(
  settings: TeamsSettings,
  connector: Connector,
  headers: IncomingHttpHeaders,
  activity: Incoming,
): Promise<Rejection | null> {
  const rejection = settings.local
    ? rejectUnlessLocal(headers, activity)
    : await rejectUnlessSigned(connector, headers, activity);
  if (rejection || (settings.local && !settings.tenantId)) return rejection;
  const tenants = tenantsOf(activity);
  const isOurs = tenants.every((id) => id.toLowerCase() === settings.tenantId.toLowerCase());
  return isOurs && (tenants.length > 0 || settings.local)
    ? null
    : { status: 403, reason: 'This bot serves another tenant.' };
}
