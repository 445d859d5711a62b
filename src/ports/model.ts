import type { z } from 'zod';

export interface ModelQuestion<T> {
  instructions: string;
  /** Material to work on, which anybody may have written. */
  input: string;
  answer: z.ZodType<T>;
  /** Ends the wait, with `ModelUnavailable`. */
  signal?: AbortSignal;
}

export interface ModelAnswer<T> {
  /** Null where this question has no usable answer: it was too long, refused, cut off or off the schema. */
  answer: T | null;
  /** What it cost, usable or not, in millionths of a US dollar. */
  microUsd: number;
}

/** No question would be answered now. `lasting` means that waiting will not help: somebody must mend a setting. */
export class ModelUnavailable extends Error {
  readonly lasting: boolean;
  readonly retryAfterMs?: number;

  constructor(message: string, { lasting, retryAfterMs }: { lasting: boolean; retryAfterMs?: number }) {
    super(message);
    this.lasting = lasting;
    this.retryAfterMs = retryAfterMs;
  }
}

export interface Model {
  /** What people call it. */
  title: string;
  /** Kept with what it has read. */
  id: string;
  /** One request, which is never repeated. May throw `ModelUnavailable`. */
  ask<T>(question: ModelQuestion<T>): Promise<ModelAnswer<T>>;
}
