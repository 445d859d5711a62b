import { z } from 'zod';
import { messageOf } from '../../../values/refusal.js';

const apiFault = z.object({
  message: z.string().optional(),
  errors: z.array(z.object({ reason: z.string().optional() })).optional(),
});
const sdkError = z.object({
  code: z.unknown().optional(),
  response: z
    .object({ status: z.number(), data: z.unknown(), headers: z.custom<Headers>().optional() })
    .optional()
    .catch(undefined),
});
const faultBody = z.object({ error: z.union([z.string(), apiFault]), error_description: z.string().optional() });

const RATE_REASONS = new Set(['rateLimitExceeded', 'userRateLimitExceeded', 'dailyLimitExceeded', 'quotaExceeded']);
/** With these no connection was made, so no request can have been acted on. */
const NEVER_CONNECTED = new Set(['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN']);
const LONGEST_PAUSE_MS = 24 * 3_600_000;

/** A failed call. It does not keep the SDK's error, which holds the request with its tokens and mail. */
export class GoogleError extends Error {
  constructor(
    message: string,
    /** Null when no reply came. */
    readonly status: number | null,
    /** Google's word for the fault, or the system's code for a network error. */
    readonly reason: string | null,
    readonly retryAfterMs: number | null = null,
  ) {
    super(message);
  }

  get isRateLimit(): boolean {
    return this.status === 429 || (this.status === 403 && RATE_REASONS.has(this.reason ?? ''));
  }

  get mayPass(): boolean {
    return this.status === null || this.status === 408 || this.status >= 500 || this.isRateLimit;
  }

  get mayHaveActed(): boolean {
    if (this.status === null) return !NEVER_CONNECTED.has(this.reason ?? '');
    return this.status === 408 || this.status < 400 || this.status >= 500;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof GoogleError && error.status !== null && statuses.includes(error.status);
}

/** Gmail gives the end of a rate limit in its message, and not in a header. */
function pauseAskedFor(headers: Headers | undefined, said: string = ''): number | null {
  const until = /Retry after (\d{4}-[\d-]+T[\d:.]+(?:Z|[+-][\d:]+))/i.exec(said)?.[1];
  const pauseMs = until ? Date.parse(until) - Date.now() : Number(headers?.get('retry-after')) * 1000;
  return pauseMs > 0 ? Math.min(pauseMs, LONGEST_PAUSE_MS) : null;
}

export function toGoogleError(error: unknown): GoogleError {
  if (error instanceof GoogleError) return error;
  const { code, response } = sdkError.safeParse(error).data ?? {};
  if (!response) {
    const reason = typeof code === 'string' ? code : null;
    const cause = /abort|timeout/i.test(messageOf(error)) ? 'no answer in time' : (reason ?? messageOf(error));
    return new GoogleError(`Google could not be reached (${cause})`, null, reason);
  }
  const body = faultBody.safeParse(response.data).data;
  const [reason, said] =
    typeof body?.error === 'string'
      ? [body.error, body.error_description ?? body.error]
      : [body?.error.errors?.[0]?.reason, body?.error.message];
  return new GoogleError(
    `Google answered ${response.status}${said ? `: ${said.slice(0, 300)}` : ''}`,
    response.status,
    reason ?? null,
    pauseAskedFor(response.headers, said),
  );
}
