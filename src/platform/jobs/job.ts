/**
 * One kind of background work. Rows are the truth and jobs only wake-ups: `run` reads what is left to do for its
 * subject, so running it again is harmless, and `pending` names the subjects that a lost wake-up would strand.
 */
export interface JobKind {
  name: string;
  /** Never runs twice at once for one subject, in any process. A throw means a retry, with growing pauses. */
  run(subject: string, signal: AbortSignal): Promise<void>;
  pending(): Promise<string[]>;
  /** How often `pending` is asked. A minute unless said. */
  sweepEveryMs?: number;
  /** Subjects of this kind that may run side by side in one process. One unless said. */
  concurrency?: number;
  /** Called after each failed run, so that somebody can be told of one that keeps failing. */
  onFailure?(subject: string, failure: { attempts: number; since: Date; error: string }): Promise<void>;
}

/**
 * Wakes a subject once the transaction commits. A subject keeps one wake-up, the earliest, so a run that finds itself
 * early must enqueue again or be named by `pending`.
 */
export type Enqueue = (name: string, subject: string, delayMs?: number) => Promise<void>;
