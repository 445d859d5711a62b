import { setTimeout as sleep } from 'node:timers/promises';
import { AccessRevoked, NotGranted } from '../../../ports/connection.js';
import { toGoogleError } from './google-error.js';
import { createOAuthClient, type GoogleSettings, type OAuthClient } from './oauth-client.js';
import { allows, describeRefusal, type Ability } from './scopes.js';

export interface Token {
  refreshToken: string;
  /** Separated by spaces. */
  scopes: string;
}

export interface Patience {
  timeoutMs: number;
  /** Before the first repeat of a call. It doubles each time. */
  pauseMs: number;
}

export interface CallOptions {
  headers: Record<string, string>;
  timeout: number;
  retry: false;
  signal?: AbortSignal;
}

type Call<T> = (options: CallOptions) => Promise<{ data: T }>;

const TRIES = 4;
/** A longer wait is left to the job that called, which holds nothing while it waits. */
const LONGEST_PAUSE_MS = 30_000;

/**
 * Calls Google as one user. The SDK is handed a bare access token and told not to retry, since its auth client
 * may repeat a request of its own accord, and a mail must never go twice.
 */
export class Session {
  private client: Promise<OAuthClient> | undefined;

  constructor(
    private readonly settings: GoogleSettings,
    private readonly token: Token,
    readonly patience: Patience,
  ) {}

  get apiOptions(): { rootUrl?: string } {
    return this.settings.apiUrl === null ? {} : { rootUrl: this.settings.apiUrl };
  }

  /** Asks nothing of Gmail or Calendar, so after a failure here nothing has been done. */
  async authorise(ability: Ability): Promise<CallOptions> {
    if (!allows(this.token.scopes, ability)) throw new NotGranted(describeRefusal(ability));
    this.client ??= createOAuthClient(this.settings).then((client) => {
      client.setCredentials({ refresh_token: this.token.refreshToken });
      return client;
    });
    try {
      const { token } = await (await this.client).getAccessToken();
      return { headers: { Authorization: `Bearer ${token}` }, timeout: this.patience.timeoutMs, retry: false };
    } catch (error) {
      const fault = toGoogleError(error);
      // `unauthorized_client`: the token was given to another client than the one now configured.
      const isDead = fault.reason === 'invalid_grant' || fault.reason === 'unauthorized_client';
      throw isDead ? new AccessRevoked(fault.message) : fault;
    }
  }

  /** Makes exactly one request. */
  async once<T>(options: CallOptions, call: Call<T>): Promise<T> {
    try {
      return (await call(options)).data;
    } catch (error) {
      const fault = toGoogleError(error);
      if (fault.status === 401) this.client = undefined;
      throw fault;
    }
  }

  /** For calls that are safe to repeat. `beforeTry` pays for each try. */
  async repeatable<T>(
    ability: Ability,
    call: Call<T>,
    { signal, beforeTry }: { signal?: AbortSignal; beforeTry?: () => Promise<void> } = {},
  ): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      await beforeTry?.();
      const options = await this.authorise(ability);
      try {
        return await this.once({ ...options, signal }, call);
      } catch (error) {
        signal?.throwIfAborted();
        const fault = toGoogleError(error);
        if (fault.status === 401 && attempt === 1) continue;
        if (fault.reason === 'insufficientPermissions') throw new NotGranted(describeRefusal(ability));
        const backoffMs = this.patience.pauseMs * 2 ** (attempt - 1) * (1 + Math.random() / 2);
        const pauseMs = Math.max(backoffMs, fault.retryAfterMs ?? 0);
        if (!fault.mayPass || attempt === TRIES || pauseMs > LONGEST_PAUSE_MS) throw fault;
        await sleep(pauseMs, undefined, { signal });
      }
    }
  }
}
