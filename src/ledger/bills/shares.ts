import { groupBy } from '../../bills/lists.js';
import { splitByShares, type Money } from '../../values/money.js';
import type { Ledger } from '../ledger.js';
import { listMembers } from '../members/members.js';

export interface Share {
  memberId: string;
  weight: number;
}

/** Each split bill's shares, in the order that the members joined. Those of a private bill rest until it is shared again. */
export async function sharesByBill(ledger: Ledger): Promise<Map<string, Share[]>> {
  const order = (await listMembers(ledger)).map(({ id }) => id);
  const shares = await ledger.db.share.findMany({ where: { bill: { isPrivate: false } } });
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
