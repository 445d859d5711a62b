import { setTimeout as pause } from 'node:timers/promises';
import type { Log } from '../../platform/log.js';
import type { Check } from './check.js';

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;
const WHILE_WELL_MS = 3_600_000;

/**
 * What is wrong with a chat's token or channel. The service runs on whatever it is, and asks again until it is mended.
 * While all is well it asks hourly, since weeks may pass with no card to post.
 */
export class SettingsWatch {
  problem: string | null = null;
  private readonly stopping = new AbortController();

  constructor(
    private readonly check: () => Promise<Check[]>,
    private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    await this.look();
    void this.keepLooking();
  }

  stop(): void {
    this.stopping.abort();
  }

  private async look(): Promise<void> {
    const problem = (await this.check()).find(({ ok }) => !ok)?.detail ?? null;
    if (problem && problem !== this.problem) this.log.warn(problem);
    this.problem = problem;
  }

  private async keepLooking(): Promise<void> {
    let [pauseMs, waitedMs] = [FIRST_PAUSE_MS, 0];
    while (await pause(pauseMs, true, { signal: this.stopping.signal, ref: false }).catch(() => false)) {
      waitedMs += pauseMs;
      pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
      if (this.problem === null && waitedMs < WHILE_WELL_MS) continue;
      waitedMs = 0;
      await this.look();
    }
  }
}
