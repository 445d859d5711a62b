import { saveConnection } from '../../../src/intake/connections/connect.js';
import type { Services } from '../../../src/ledger/services.js';
import { USUAL_ABILITIES } from '../../../src/providers/google/account/scopes.js';
import { consentUrl, newConsent } from '../../../src/providers/google/account/sign-in.js';
import { grantFor } from '../../../src/providers/google/connect.js';
import { google as provider } from '../../../src/providers/google/google.js';
import type { GoogleStandIn } from './google.js';

export async function signInAt(google: GoogleStandIn, address: string, abilities = USUAL_ABILITIES) {
  const consent = newConsent('http://127.0.0.1:1/', abilities);
  const redirectedTo = await google.consent(await consentUrl(google.settings, consent), address);
  return grantFor(google.settings, consent, redirectedTo);
}

/** What "connect gmail" does, with no browser to wait for. */
export async function connectGmail(
  services: Services,
  google: GoogleStandIn,
  address: string,
  {
    memberId,
    isPrivate = false,
    abilities,
  }: { memberId: string; isPrivate?: boolean; abilities?: typeof USUAL_ABILITIES },
) {
  return saveConnection(services, { provider, memberId, isPrivate }, await signInAt(google, address, abilities));
}
