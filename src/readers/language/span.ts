/** A stretch of a mail's text, from `start` up to but not including `end`. */
export interface Span {
  start: number;
  end: number;
}

// Folded text has no capitals, so these can stand in it for the amounts and dates that phrases refer to.
export const AMOUNT_MASK = 'A';
export const DATE_MASK = 'D';
export const MASK_FILL = 'Z';

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Zero where they touch or overlap. */
export function distance(a: Span, b: Span): number {
  return Math.max(0, a.start - b.end, b.start - a.end);
}

export function cover(a: Span, b: Span): Span {
  return { start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) };
}

/** Keeps the length of the text. The spans are in order and do not overlap. */
export function mask(text: string, spans: readonly Span[], mark: string): string {
  let masked = '';
  for (const { start, end } of spans) masked += text.slice(masked.length, start) + mark.padEnd(end - start, MASK_FILL);
  return masked + text.slice(masked.length);
}
