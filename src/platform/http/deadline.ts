/** `AbortSignal.any` will not do: Node 20 may collect a time-out that only it refers to, which then never fires. */
export async function withDeadline<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(new DOMException('The time is up.', 'TimeoutError')), ms);
  try {
    return await work(outer ? AbortSignal.any([late.signal, outer]) : late.signal);
  } finally {
    clearTimeout(timer);
  }
}
