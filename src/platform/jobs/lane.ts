import type { JobKind } from './job.js';
import { attempt, type Worker } from './attempt.js';

/** One kind's subjects in this process. It is only a plan: the claim decides whether each still needs a run. */
export class Lane {
  readonly waiting = new Map<string, 'woken' | 'swept'>();
  readonly running = new Map<string, Promise<void>>();
  /** A fresh wake-up cuts a backoff short, but not a pause that the other side asked for. */
  private readonly askedToPause = new Set<string>();

  constructor(
    readonly kind: JobKind,
    private readonly worker: Worker,
    private readonly onTrouble: (error: unknown) => void,
  ) {}

  offer(subject: string, reason: 'woken' | 'swept'): void {
    // What a sweep saw is already in hand.
    if (reason === 'swept' && this.running.has(subject)) return;
    if (this.waiting.get(subject) !== 'swept') this.waiting.set(subject, reason);
    this.fill();
  }

  private fill(): void {
    for (const [subject, reason] of this.waiting) {
      if (this.worker.stopping.aborted || this.running.size >= (this.kind.concurrency ?? 1)) return;
      if (this.running.has(subject)) continue;
      this.waiting.delete(subject);
      const run = this.run(subject, reason)
        .catch(this.onTrouble)
        .finally(() => {
          this.running.delete(subject);
          this.fill();
        });
      this.running.set(subject, run);
    }
  }

  private async run(subject: string, reason: 'woken' | 'swept'): Promise<void> {
    if (this.askedToPause.has(subject)) {
      const where = { name: this.kind.name, subject, retryAt: { gt: new Date() } };
      if ((await this.worker.database.read.jobFailure.count({ where })) > 0) return;
      this.askedToPause.delete(subject);
    }
    const outcome = await attempt(this.worker, this.kind, subject, reason);
    if (outcome.result === 'failed' && outcome.pauseWasAsked) this.askedToPause.add(subject);
  }
}
