const FIRST_MS = 1000;
const LONGEST_MS = 15 * 60_000;
/** How many pauses can double before one nears the longest. */
export const DOUBLINGS = 9;
const LONGEST_ASKED_MS = 24 * 3_600_000;

/** Doubles each time, less up to a tenth so that subjects which failed together do not return together. */
export function backoffMs(attempts: number): number {
  return Math.min(FIRST_MS * 2 ** (attempts - 1), LONGEST_MS) * (1 - Math.random() / 10);
}

/** The pause that a service asked for, such as by Retry-After, which an error or its cause carries as `retryAfterMs`. */
export function askedPauseMs(error: unknown): number {
  if (!(error instanceof Object)) return 0;
  if (!('retryAfterMs' in error)) return 'cause' in error ? askedPauseMs(error.cause) : 0;
  const asked = error.retryAfterMs;
  return typeof asked === 'number' && asked > 0 ? Math.min(asked, LONGEST_ASKED_MS) : 0;
}
