import { createPublicKey } from 'node:crypto';
import { z } from 'zod';
import { toGoogleError } from '../account/google-error.js';
import { createOAuthClient, endpointOf, type GoogleSettings, type OAuthClient } from '../account/oauth-client.js';

export interface PushIdentity {
  google: GoogleSettings;
  serviceAccount: string;
  /** The address that Pub/Sub pushes to. */
  audience: string;
}

const ISSUERS = ['accounts.google.com', 'https://accounts.google.com'];
const KEYS_LAST_MS = 3_600_000;
/** An unknown key may be a new one of Google's, but forged tokens must not make us ask again and again. */
const SOONEST_REFETCH_MS = 30_000;

const keySet = z.object({
  keys: z.array(z.object({ kid: z.string(), kty: z.string(), n: z.string(), e: z.string() })),
});
const tokenHeader = z.object({ alg: z.literal('RS256'), kid: z.string() });

function keyIdOf(token: string): string | null {
  try {
    return tokenHeader.parse(JSON.parse(Buffer.from(token.split('.')[0] ?? '', 'base64url').toString())).kid;
  } catch {
    return null;
  }
}

async function fetchKeys(client: OAuthClient, apiUrl: string | null): Promise<Record<string, string>> {
  const url = endpointOf(apiUrl, 'https://www.googleapis.com/oauth2/v3/certs', '/oauth2/v3/certs');
  const { data } = await client.transporter.request<unknown>({ url }).catch((error: unknown) => {
    throw toGoogleError(error);
  });
  const pemOf = (key: { kty: string; n: string; e: string }): string =>
    createPublicKey({ key, format: 'jwk' }).export({ type: 'spki', format: 'pem' }).toString();
  return Object.fromEntries(keySet.parse(data).keys.map((key) => [key.kid, pemOf(key)]));
}

/** The check says whether Google signed a token for this account and address. It throws if it cannot tell. */
export function pushTokenCheck({
  google,
  serviceAccount,
  audience,
}: PushIdentity): (token: string) => Promise<boolean> {
  const issuers = google.apiUrl === null ? ISSUERS : [...ISSUERS, new URL(google.apiUrl).origin];
  let opened: Promise<OAuthClient> | undefined;
  let cache: { keys: Promise<Record<string, string>>; at: number } | undefined;

  async function keysWith(client: OAuthClient, keyId: string): Promise<Record<string, string>> {
    const held = cache;
    if (held) {
      const keys = await held.keys;
      const lastsMs = Object.hasOwn(keys, keyId) ? KEYS_LAST_MS : SOONEST_REFETCH_MS;
      if (performance.now() - held.at < lastsMs) return keys;
    }
    const keys = fetchKeys(client, google.apiUrl);
    cache = { keys, at: performance.now() };
    keys.catch(() => (cache = held));
    return keys;
  }

  return async (token) => {
    const keyId = keyIdOf(token);
    if (keyId === null) return false;
    const client = await (opened ??= createOAuthClient(google));
    const keys = await keysWith(client, keyId);
    // The SDK's errors quote the token, so they go no further. It does not look at `email`.
    const ticket = await client.verifySignedJwtWithCertsAsync(token, keys, audience, issuers).catch(() => null);
    const claims = ticket?.getPayload();
    return claims?.email?.toLowerCase() === serviceAccount.toLowerCase() && claims.email_verified === true;
  };
}
