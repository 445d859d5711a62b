import type { INetworkModule, NetworkRequestOptions, NetworkResponse, PublicClientApplication } from '@azure/msal-node';
import { z } from 'zod';
import { describeNetworkFault } from '../../platform/http/network-fault.js';
import { AccessRevoked } from '../../ports/connection.js';
import { messageOf } from '../../values/refusal.js';
import { serverWords } from '../server-words.js';
import type { MicrosoftSettings } from './state.js';

const LOGIN = 'https://login.microsoftonline.com';
const TIMEOUT_MS = 20_000;

/** MSAL takes only the real authority, so a stand-in's address is put in as each request leaves. */
export function rerouted({ apiUrl }: MicrosoftSettings, url: string): string {
  return apiUrl ? url.replace(/^https:\/\/[^/]+/, apiUrl) : url;
}

function networkFor(settings: MicrosoftSettings): INetworkModule {
  async function call<T>(
    method: string,
    address: string,
    options?: NetworkRequestOptions,
  ): Promise<NetworkResponse<T>> {
    const url = rerouted(settings, address);
    try {
      const response = await fetch(url, {
        ...options,
        method,
        redirect: 'error',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      return {
        status: response.status,
        headers: Object.fromEntries(response.headers),
        body: JSON.parse(await response.text()),
      };
    } catch (error) {
      throw new Error(describeNetworkFault(new URL(url).host, error));
    }
  }
  return {
    sendGetRequestAsync: (url, options) => call('GET', url, options),
    sendPostRequestAsync: (url, options) => call('POST', url, options),
  };
}

export async function openMsal(settings: MicrosoftSettings): Promise<PublicClientApplication> {
  const { PublicClientApplication } = await import('@azure/msal-node');
  return new PublicClientApplication({
    auth: { clientId: settings.clientId, authority: `${LOGIN}/${settings.tenantId ?? 'common'}` },
    system: { networkClient: networkFor(settings) },
  });
}

const msalError = z.object({ errorCode: z.string(), errorMessage: z.string() });

/** By Entra's AADSTS code. */
const MENDS: [RegExp, string][] = [
  [/AADSTS700016\b/, 'Microsoft does not know this app. Check MICROSOFT_CLIENT_ID.'],
  [/AADSTS(7000218|9002327)\b/, 'Register the redirect addresses of the app under "Mobile and desktop applications".'],
  [/AADSTS50194\b/, 'The app is registered for one directory. Give its id as MICROSOFT_TENANT_ID.'],
  [/AADSTS(65001|90094|90095)\b/, 'An admin of the organisation must first approve the app.'],
];

export function describeSignInFault(said: string): string {
  return MENDS.find(([code]) => code.test(said))?.[1] ?? `Microsoft refused the sign-in: ${serverWords(said)}`;
}

/** The access tokens of one sign-in. MSAL hides the refresh token, so its whole cache is the secret. */
export class Tokens {
  private msal: Promise<PublicClientApplication> | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly earlier = new Set<string>();

  constructor(
    private readonly settings: MicrosoftSettings,
    private readonly scopes: string[],
    private cache: string,
    private readonly save: (cache: string) => Promise<void>,
  ) {}

  /** Work that began before a refresh still holds the secret of that time. */
  descendsFrom(secret: string): boolean {
    return secret === this.cache || this.earlier.has(secret);
  }

  /** One at a time, since each refresh replaces the refresh token. */
  get(forceRefresh: boolean): Promise<string> {
    const token = this.queue.then(() => this.acquire(forceRefresh));
    this.queue = token.catch(() => null);
    return token;
  }

  private async acquire(forceRefresh: boolean): Promise<string> {
    const msal = await (this.msal ??= openMsal(this.settings).then((opened) => {
      opened.getTokenCache().deserialize(this.cache);
      return opened;
    }));
    const [account] = await msal.getTokenCache().getAllAccounts();
    if (!account) throw new AccessRevoked('The sign-in at Microsoft has ended.');
    const { accessToken, fromCache } = await msal
      .acquireTokenSilent({ account, scopes: this.scopes, forceRefresh })
      .catch((error: unknown) => {
        const { errorCode = '', errorMessage = messageOf(error) } = msalError.safeParse(error).data ?? {};
        if (/invalid_grant|_required|no_tokens_found|token_expired|bad_token/.test(errorCode))
          throw new AccessRevoked('The sign-in at Microsoft has ended.');
        throw new Error(describeSignInFault(errorMessage));
      });
    if (fromCache) return accessToken;
    for (const old of [...this.earlier.add(this.cache)].slice(0, -3)) this.earlier.delete(old);
    this.cache = msal.getTokenCache().serialize();
    await this.save(this.cache);
    return accessToken;
  }
}
