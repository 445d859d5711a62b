import { groupBy } from '../series/lists.js';
import { splitByShares, type Money } from '../values/money.js';
import type { Reading } from './ledger.js';
import { listMembers } from './members.js';

export interface Share {
  memberId: string;
  weight: number;
}

/** Each split bill's shares, in the order that the members joined. Those of a private bill rest until it is shared again. */
export async function sharesByBill(reading: Reading): Promise<Map<string, Share[]>> {
  const order = (await listMembers(reading)).map(({ id }) => id);
  const shares = await reading.db.share.findMany({ where: { bill: { isPrivate: false } } });
  return groupBy(
    shares.toSorted((a, b) => order.indexOf(a.memberId) - order.indexOf(b.memberId)),
    ({ billId }) => billId,
  );
}

/** Parts that add up to the whole. */
export function partsOf({ amountMinor, currency }: Money, shares: readonly Share[]): (Money & Share)[] {
  const parts = splitByShares(
    amountMinor,
    shares.map(({ weight }) => weight),
  );
  return shares.map(({ memberId, weight }, index) => ({ memberId, weight, amountMinor: parts[index] ?? 0, currency }));
}
