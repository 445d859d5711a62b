import type { auth } from 'googleapis/build/src/apis/gmail/index.js';

export interface GoogleSettings {
  clientId: string;
  clientSecret: string;
  /** Where set, every call goes to this root in place of Google's hosts. */
  apiUrl: string | null;
}

export type OAuthClient = InstanceType<typeof auth.OAuth2>;

const SIGN_IN_TIMEOUT_MS = 20_000;

export function endpointOf(apiUrl: string | null, googleUrl: string, pathAtRoot: string): string {
  return apiUrl === null ? googleUrl : new URL(pathAtRoot, apiUrl).href;
}

export async function createOAuthClient(settings: GoogleSettings): Promise<OAuthClient> {
  const { auth } = await import('googleapis/build/src/apis/gmail/index.js');
  const { apiUrl, clientId, clientSecret } = settings;
  return new auth.OAuth2({
    clientId,
    clientSecret,
    transporterOptions: { timeout: SIGN_IN_TIMEOUT_MS },
    endpoints: {
      oauth2AuthBaseUrl: endpointOf(apiUrl, 'https://accounts.google.com/o/oauth2/v2/auth', '/o/oauth2/v2/auth'),
      oauth2TokenUrl: endpointOf(apiUrl, 'https://oauth2.googleapis.com/token', '/oauth2/token'),
      oauth2RevokeUrl: endpointOf(apiUrl, 'https://oauth2.googleapis.com/revoke', '/oauth2/revoke'),
    },
  });
}
