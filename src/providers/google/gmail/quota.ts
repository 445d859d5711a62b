import { setTimeout as sleep } from 'node:timers/promises';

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
