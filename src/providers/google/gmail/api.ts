import type { gmail_v1 } from 'googleapis/build/src/apis/gmail/index.js';
import { ConnectionPaused } from '../../../ports/connection.js';
import { GoogleError } from '../account/google-error.js';
import type { Pace, Quota } from './quota.js';
import type { CallOptions, Session } from '../account/session.js';

export type GmailCall<T> = (users: gmail_v1.Resource$Users, options: CallOptions) => Promise<{ data: T }>;

/** The Gmail SDK for one user, loaded on first use, with each call paid for from that user's quota. */
export class GmailApi {
  private loaded: gmail_v1.Resource$Users | undefined;

  constructor(
    readonly session: Session,
    readonly quota: Quota,
  ) {}

  async users(): Promise<gmail_v1.Resource$Users> {
    if (this.loaded) return this.loaded;
    const { gmail } = await import('googleapis/build/src/apis/gmail/index.js');
    return (this.loaded = gmail({ version: 'v1', ...this.session.apiOptions }).users);
  }

  async read<T>(units: number, call: GmailCall<T>, pace: Pace = 'now', signal?: AbortSignal): Promise<T> {
    const users = await this.users();
    const beforeTry = (): Promise<void> => this.quota.spend(units, pace, signal);
    try {
      return await this.session.repeatable('read', (options) => call(users, options), { signal, beforeTry });
    } catch (error) {
      if (!(error instanceof GoogleError && error.isRateLimit && error.retryAfterMs)) throw error;
      throw new ConnectionPaused(new Date(Date.now() + error.retryAfterMs));
    }
  }
}
