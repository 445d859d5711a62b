import { z } from 'zod';
import { basicAuthorization, guardedFetch } from '../../platform/http/guarded-fetch.js';
import { AccessRevoked } from '../../ports/connection.js';

const TIMEOUT_MS = 20_000;

export const caldavState = z.object({
  /** As the member gave it. */
  url: z.string(),
  user: z.string(),
  vouchedHosts: z.array(z.string()),
  calendarUrl: z.string(),
  calendarName: z.string(),
});

export interface Login {
  url: string;
  user: string;
  password: string;
  localHosts: readonly string[];
}

export const ICLOUD = 'caldav.icloud.com';

/** iCloud keeps each account on one of its numbered hosts, which the member is told. */
function isSeenFrom(given: URL, url: URL): boolean {
  return url.host === given.host || (given.host === ICLOUD && /^p\d+-caldav\.icloud\.com$/.test(url.host));
}

/** The `fetch` for tsdav. The password is added here, so that it goes nowhere that the guard has not passed. */
export function fetchAs({ url, user, password, localHosts }: Login): typeof fetch {
  const given = new URL(url);
  const rules = { localHosts, timeoutMs: TIMEOUT_MS, isSeen: (asked: URL) => isSeenFrom(given, asked) };
  return async (address, { method, headers, body, redirect } = {}) => {
    const signed = { ...Object.fromEntries(new Headers(headers)), authorization: basicAuthorization(user, password) };
    const request = { method, redirect, headers: signed, body: typeof body === 'string' ? body : undefined };
    const response = await guardedFetch(address instanceof Request ? address.url : address, request, rules);
    if (response.status === 401) throw new AccessRevoked(`${given.host} does not accept the password for ${user}.`);
    return response;
  };
}
