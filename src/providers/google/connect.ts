import { z } from 'zod';
import type { Config } from '../../platform/config/config.js';
import type { BrowserSignIn, Grant } from '../../ports/sign-in.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import type { GoogleSettings } from './account/oauth-client.js';
import { openGoogleAccount } from './account/open-account.js';
import { allows, describeMissing, USUAL_ABILITIES } from './account/scopes.js';
import { consentUrl, newConsent, redeemConsent, type Consent } from './account/sign-in.js';
import { changing, stateOf } from './state.js';

export const NOT_SET_UP =
  'An admin must first set up Google sign-in, on the page under Connections, or with GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET.';

function settingsOf({ google }: Config): GoogleSettings {
  if (!google) throw new Refusal(NOT_SET_UP);
  return google;
}

/** Trades the address that Google redirected to for lasting access. */
export async function grantFor(settings: GoogleSettings, consent: Consent, redirectedTo: string): Promise<Grant> {
  const token = await redeemConsent(settings, consent, redirectedTo);
  const { address, cursor } = await openGoogleAccount(settings, token)
    .gmail.profile()
    .catch((error: unknown) => {
      throw new Refusal(
        `The mailbox could not be opened. Is the Gmail API enabled in the Cloud project? ${messageOf(error)}`,
      );
    });
  return {
    name: address,
    secret: token.refreshToken,
    remember: changing((state) => ({ scopes: token.scopes, cursor: state.cursor ?? cursor, watchRenewedAt: null })),
    missing: describeMissing(token.scopes, consent.abilities),
  };
}

export const connectGmail: BrowserSignIn = {
  word: 'gmail',
  summary: 'Connect a Gmail mailbox of yours, or reconnect one',
  fields: {
    readCalendar: z.boolean().optional().describe('also look in its calendar for signs that a subscription is used'),
  },
  again: ({ state }) => ({ readCalendar: allows(stateOf(state).scopes, 'read_calendar') }),
  advice: 'Google warns that it has not verified the app. It is your own, so choose Advanced and go on.',
  by: 'browser',
  async begin(config, { readCalendar }, redirectUri) {
    const consent = newConsent(redirectUri, readCalendar ? [...USUAL_ABILITIES, 'read_calendar'] : USUAL_ABILITIES);
    return { url: await consentUrl(settingsOf(config), consent), state: consent.state, memo: JSON.stringify(consent) };
  },
  finish: (config, { memo }, redirectedTo) => grantFor(settingsOf(config), JSON.parse(memo), redirectedTo),
};
