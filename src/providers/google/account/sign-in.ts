import { createHash, randomBytes } from 'node:crypto';
import { parseRedirect } from '../../../values/redirect.js';
import { Refusal } from '../../../values/refusal.js';
import { toGoogleError } from './google-error.js';
import { createOAuthClient, type GoogleSettings } from './oauth-client.js';
import { allows, scopeFor, type Ability } from './scopes.js';
import type { Token } from './session.js';

/** What must be remembered between sending somebody to Google and their return. */
export interface Consent {
  state: string;
  verifier: string;
  redirectUri: string;
  abilities: readonly Ability[];
}

const WRONG_CLIENT = 'Google does not know this client. Check GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET.';

export function newConsent(redirectUri: string, abilities: readonly Ability[]): Consent {
  const state = randomBytes(24).toString('base64url');
  return { state, verifier: randomBytes(48).toString('base64url'), redirectUri, abilities };
}

export async function consentUrl(settings: GoogleSettings, consent: Consent): Promise<string> {
  const url = new URL(
    (await createOAuthClient(settings)).generateAuthUrl({
      redirect_uri: consent.redirectUri,
      scope: consent.abilities.map(scopeFor),
      state: consent.state,
      // Without both of these, a second sign-in yields no refresh token.
      access_type: 'offline',
      prompt: 'consent',
    }),
  );
  url.searchParams.set('code_challenge', createHash('sha256').update(consent.verifier).digest('base64url'));
  url.searchParams.set('code_challenge_method', 'S256');
  return url.href;
}

export async function redeemConsent(settings: GoogleSettings, consent: Consent, address: string): Promise<Token> {
  const { state, code, error } = parseRedirect(address);
  if (state !== consent.state) throw new Refusal('That address belongs to another sign-in. Use the newest link.');
  if (!code) {
    throw new Refusal(
      error === 'access_denied'
        ? 'Access was not allowed, so nothing was connected. If Google blocked the sign-in, publish the Google app ' +
            'or add this account as a test user.'
        : `Google refused the sign-in (${error?.replace(/\W/g, '').slice(0, 40)}). Nothing was connected.`,
    );
  }
  const client = await createOAuthClient(settings);
  const { tokens } = await client
    .getToken({ code, codeVerifier: consent.verifier, redirect_uri: consent.redirectUri })
    .catch((cause: unknown) => {
      const fault = toGoogleError(cause);
      if (fault.reason === 'invalid_client') throw new Refusal(WRONG_CLIENT);
      const why = fault.reason === 'invalid_grant' ? 'That sign-in has expired or was already used' : fault.message;
      throw new Refusal(`${why}. Run "connect gmail" again.`);
    });
  // OAuth leaves `scope` out when the grant is just what was asked for.
  const scopes = tokens.scope ?? consent.abilities.map(scopeFor).join(' ');
  if (!allows(scopes, 'read')) {
    throw new Refusal('Renewals was not allowed to read mail. Run "connect gmail" again and tick that box.');
  }
  if (!tokens.refresh_token) {
    throw new Refusal(
      'Google gave no lasting access. Remove the app at https://myaccount.google.com/connections and connect again.',
    );
  }
  return { refreshToken: tokens.refresh_token, scopes };
}

/** Ends every token that this account gave this client, so never call it for a token that was only replaced. */
export async function revokeToken(settings: GoogleSettings, refreshToken: string): Promise<void> {
  const client = await createOAuthClient(settings);
  try {
    // The SDK's own method puts the token in the URL, where proxies log it.
    const data = new URLSearchParams({ token: refreshToken });
    await client.transporter.request({ method: 'POST', url: client.endpoints.oauth2RevokeUrl, data });
  } catch (error) {
    const fault = toGoogleError(error);
    if (fault.reason !== 'invalid_token') throw fault;
  }
}

/** Tries a code that cannot be right: Google judges the client first, so the kind of refusal tells. */
export async function checkClient(settings: GoogleSettings): Promise<void> {
  const client = await createOAuthClient(settings);
  await client.getToken({ code: 'check', redirect_uri: 'http://127.0.0.1' }).catch((cause: unknown) => {
    const fault = toGoogleError(cause);
    if (fault.reason === 'invalid_grant') return;
    throw new Refusal(fault.status === 401 ? WRONG_CLIENT : `${fault.message}.`);
  });
}
