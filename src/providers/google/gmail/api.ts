import { setTimeout as sleep } from 'node:timers/promises';
import type { gmail_v1 } from 'googleapis/build/src/apis/gmail/index.js';
import { ConnectionPaused } from '../../../ports/connection.js';
import { GoogleError } from '../account/google-error.js';
import type { CallOptions, Session } from '../account/session.js';

/** What Google gives each user of a project made since May 2026. Older projects get 15,000. */
export const UNITS_PER_MINUTE = 6000;

export const COSTS = {
  profile: 1,
  history: 2,
  list: 5,
  draft: 10,
  headers: 20,
  thread: 40,
  stop: 50,
  raw: 60,
  watch: 100,
  send: 100,
};

const WINDOW_MS = 60_000;
/** The rest is kept for new mail and for sending. */
const BACKGROUND_SHARE = 0.8;

export type Pace = 'now' | 'background';

/** One user's spending over the last minute. */
export class Quota {
  private spent: { at: number; units: number }[] = [];

  constructor(private readonly unitsPerMinute: number) {}

  /** Spends the units and gives 0, or else gives how long to wait before asking again. */
  trySpend(units: number, pace: Pace, nowMs: number): number {
    this.spent = this.spent.filter(({ at }) => at > nowMs - WINDOW_MS);
    const allowed = this.unitsPerMinute * (pace === 'now' ? 1 : BACKGROUND_SHARE);
    let excess = this.spent.reduce((sum, entry) => sum + entry.units, units) - allowed;
    let waitMs = 0;
    for (const entry of this.spent) {
      if (excess <= 0) break;
      excess -= entry.units;
      waitMs = entry.at + WINDOW_MS - nowMs;
    }
    if (waitMs === 0) this.spent.push({ at: nowMs, units });
    return waitMs;
  }

  async spend(units: number, pace: Pace, signal?: AbortSignal): Promise<void> {
    for (;;) {
      const waitMs = this.trySpend(units, pace, performance.now());
      if (waitMs === 0) return;
      await sleep(Math.ceil(waitMs), undefined, { signal });
    }
  }
}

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
