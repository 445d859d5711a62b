import { bestOf, groupBy } from '../../bills/lists.js';
import { daysApart } from '../../bills/timing.js';
import { payeeKey } from '../../bills/payee.js';
import { mayBeOneVendor } from '../../bills/vendor-groups.js';
import type { FeedLine } from '../../ports/bank-feed.js';
import { POSTING_DAYS } from '../files/accounts/same-lines.js';

/** Further apart than this, one id is a number that the bank has used again. */
const SAME_ID_DAYS = 10;

const isNear = (a: FeedLine, b: FeedLine): boolean => daysApart(a.date, b.date) <= POSTING_DAYS;
const isNamedAlike = (a: FeedLine, b: FeedLine): boolean =>
  mayBeOneVendor(payeeKey(a.description), payeeKey(b.description));
const sumOf = ({ amountMinor, currency }: FeedLine): string => `${amountMinor} ${currency}`;
const contentOf = (line: FeedLine): string => `${sumOf(line)} ${line.date} ${line.description}`;

/** From the surest to the least sure: what two sightings of one line share, and what else must hold. */
const LIKENESSES: [(line: FeedLine) => string, (a: FeedLine, b: FeedLine) => boolean][] = [
  [(line) => `${contentOf(line)} ${line.id}`, () => true],
  [contentOf, () => true],
  [(line) => `${sumOf(line)} ${line.id}`, (a, b) => daysApart(a.date, b.date) <= SAME_ID_DAYS],
  [sumOf, (a, b) => isNear(a, b) && isNamedAlike(a, b)],
  [(line) => `${sumOf(line)} ${line.date}`, () => true],
  // The bank has corrected the sum.
  [({ id }) => id, (a, b) => isNear(a, b) && isNamedAlike(a, b)],
];

/**
 * For each line of a pull that the feed has given before, that earlier sighting. Ids change, and two real lines can be
 * alike in all else, so each sighting is matched to one line at most.
 */
export function matchLines<Given extends FeedLine, Held extends FeedLine>(
  given: readonly Given[],
  held: readonly Held[],
): Map<Given, Held> {
  const pairs = new Map<Given, Held>();
  const free = new Set(held);
  for (const [keyOf, fits] of LIKENESSES) {
    const alike = groupBy([...free], keyOf);
    for (const line of given.filter((one) => !pairs.has(one))) {
      const twin = bestOf(alike.get(keyOf(line)) ?? [], (other) =>
        free.has(other) && fits(line, other) ? -daysApart(line.date, other.date) : null,
      );
      if (!twin) continue;
      pairs.set(line, twin);
      free.delete(twin);
    }
  }
  return pairs;
}
