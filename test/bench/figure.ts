/** One measurement, beside its baseline from the same run. */
export interface Figure {
  name: string;
  measured: string;
  baseline: string;
  /** A figure with none is only printed. */
  goal?: string;
  /** Null where it was skipped, and `measured` then says why. */
  met?: boolean | null;
}

export function percentile(samples: number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.ceil(sorted.length * share) - 1)] ?? Number.NaN;
}
