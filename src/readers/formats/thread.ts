import { Worker } from 'node:worker_threads';
import { MEGABYTE } from '../limits.js';

type Fault = 'too_slow' | 'too_large' | 'crashed';
type Outcome<Answer> = Answer | { fault: Fault };

const IDLE_MS = 5000;
const WATCH_MS = 50;

/**
 * Runs a library on one file at a time, in a thread that can be stopped in mid-file and gives its memory back when idle.
 * Its script is plain JavaScript, so that the same one starts from the sources and from the build.
 */
export class Thread<Answer> {
  #running: Worker | null = null;
  #idleTimer: NodeJS.Timeout | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly script: URL,
    private readonly megabytes: number,
  ) {}

  ask(question: object, timeLimitMs: number): Promise<Outcome<Answer>> {
    const outcome = this.#queue.then(() => this.#run(question, timeLimitMs));
    this.#queue = outcome.catch(() => null);
    return outcome;
  }

  #start(): Worker {
    const resourceLimits = { maxOldGenerationSizeMb: this.megabytes, maxYoungGenerationSizeMb: 8 };
    const worker = new Worker(this.script, { execArgv: [], resourceLimits });
    worker.on('error', () => this.#running === worker && this.#stop());
    return worker;
  }

  #stop(): void {
    void this.#running?.terminate();
    this.#running = null;
  }

  #run(question: object, timeLimitMs: number): Promise<Outcome<Answer>> {
    clearTimeout(this.#idleTimer);
    const worker = (this.#running ??= this.#start());
    const deadline = performance.now() + timeLimitMs;
    const memoryLimit = process.memoryUsage.rss() + this.megabytes * MEGABYTE;
    return new Promise((resolve) => {
      const finish = (outcome: Outcome<Answer>): void => {
        clearInterval(watch);
        worker.off('message', answer).off('error', crash).unref();
        this.#idleTimer = setTimeout(() => this.#stop(), IDLE_MS).unref();
        resolve(outcome);
      };
      const abandon = (fault: Fault): void => {
        this.#stop();
        finish({ fault });
      };
      // An answer may slip in between two checks, and the limit holds for it too.
      const answer = (given: Answer): void => (performance.now() > deadline ? abandon('too_slow') : finish(given));
      const crash = (): void => abandon('crashed');
      // Inflated streams live outside the heap that `resourceLimits` bounds.
      const watch = setInterval(() => {
        if (performance.now() > deadline) abandon('too_slow');
        else if (process.memoryUsage.rss() > memoryLimit) abandon('too_large');
      }, WATCH_MS);
      worker.on('message', answer).on('error', crash).postMessage(question);
    });
  }
}
