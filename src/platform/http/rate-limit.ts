const MAX_KEYS = 10_000;

/** A token bucket for each key. Returns 0 where a request may pass, and else the seconds until one may. */
export function createRateLimit(perMinute: number): (key: string, nowMs: number) => number {
  const buckets = new Map<string, { tokens: number; at: number }>();
  const perMs = perMinute / 60_000;
  return (key: string, nowMs: number): number => {
    const bucket = buckets.get(key);
    const tokens = bucket ? Math.min(perMinute, bucket.tokens + (nowMs - bucket.at) * perMs) : perMinute;
    // Setting it anew keeps the map in order of last use, so the first key is the one to forget.
    buckets.delete(key);
    buckets.set(key, { tokens: tokens >= 1 ? tokens - 1 : tokens, at: nowMs });
    if (buckets.size > MAX_KEYS) buckets.delete(buckets.keys().next().value ?? key);
    return tokens >= 1 ? 0 : Math.ceil((1 - tokens) / perMs / 1000);
  };
}
