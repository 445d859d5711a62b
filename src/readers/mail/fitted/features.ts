/**
 * What was seen, by name: a yes or no, one value of several, or many at once. Spread others in last: Node gives each
 * object that opens with a spread and then grows a shape of its own, which is slow to make and to collect.
 */
export type Features = Record<string, boolean | string | null | undefined | readonly string[]>;

/** A longer list counts for no more than this many, so that a long mail is no surer than a short one. */
const FULL_LIST = 9;

/** Visits each feature's distinct values, with the share of a full weight that each has. A plain yes has the empty value. */
export function eachFeature(
  features: Features,
  visit: (name: string, values: Iterable<string>, share: number) => void,
): void {
  for (const [name, seen] of Object.entries(features)) {
    if (seen === true) visit(name, [''], 1);
    else if (typeof seen === 'string') visit(name, [seen], 1);
    else if (seen) {
      const values = new Set(seen);
      visit(name, values, Math.min(1, Math.sqrt(FULL_LIST / values.size)));
    }
  }
}

/** The first of the limits that the number does not pass, as a feature's value. */
export function upTo(number: number, limits: readonly number[]): string {
  const limit = limits.find((one) => number <= one);
  return limit === undefined ? 'more' : `up to ${limit}`;
}
