import { z } from 'zod';
import type { Clock } from '../../platform/clock.js';
import { basicAuthorization, guardedFetch } from '../../platform/http/guarded-fetch.js';
import type { BankFeed } from '../../ports/bank-feed.js';
import { AccessRevoked, ConnectionPaused } from '../../ports/connection.js';
import { Refusal } from '../../values/refusal.js';
import { readReply } from './read-reply.js';

/** A server may ask the bank while we wait. */
const TIMEOUT_MS = 60_000;
const REST_MS = 6 * 3_600_000;

export const simplefinState = z.object({ host: z.string(), vouchedHosts: z.array(z.string()) });

const epochOf = (date: string): string => String(Date.parse(date) / 1000);

/** The access URL holds its own user name and password. */
export function simplefinFeed(accessUrl: string, localHosts: readonly string[], clock: Clock): BankFeed {
  const { host, origin, pathname, username, password } = new URL(accessUrl);
  const headers = { authorization: basicAuthorization(decodeURIComponent(username), decodeURIComponent(password)) };
  const rules = { localHosts, timeoutMs: TIMEOUT_MS, isSeen: (url: URL) => url.host === host };
  return {
    // It allows 24 requests, and warns of more than 45 days.
    limits: { daysAPull: 44, pullsADay: 20 },
    async pull(from, until, signal) {
      // Even `pending=0` brings pending lines, so it is left out.
      const query = new URLSearchParams({ version: '2', 'start-date': epochOf(from), 'end-date': epochOf(until) });
      const url = `${origin}${pathname.replace(/\/$/, '')}/accounts?${query.toString()}`;
      const response = await guardedFetch(url, { headers, signal }, rules);
      const { status } = response;
      if (status === 401 || status === 403) throw new AccessRevoked(`${host} no longer accepts the token.`);
      if (status === 402) throw new Refusal(`${host} says that its subscription is unpaid. Pay it there.`);
      if (status === 429) throw new ConnectionPaused(new Date(clock().getTime() + REST_MS));
      if (!response.ok) throw new Error(`${host} answered with status ${status}.`);
      const pulled = readReply(await response.json().catch(() => null));
      if (!pulled) throw new Error(`${host} does not answer as a SimpleFIN server does.`);
      return pulled;
    },
  };
}
