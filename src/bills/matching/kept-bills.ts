import { findChains } from '../discovery/chains.js';
import { paymentOf, type Line } from '../discovery/lines.js';
import { isDismissed } from '../instructions.js';
import { draftOf, isHandMade, type History, type Holder } from './history.js';
import type { Match } from './identity.js';
import { placeLooseRows } from './loose-rows.js';

export function isSpokenOf({ bill, instructions }: Holder): boolean {
  return Boolean(bill.wasAnswered) || instructions.length > 0;
}

/** A bill that somebody has confirmed, edited or answered about keeps its rows, though later ones spoil their rhythm. */
export function keptBills(lines: readonly Line[], matches: readonly Match[], history: History): Match[] {
  const matched = new Set(matches.flatMap(({ holders }) => holders));
  const left = history.holders.filter(
    (holder) => !matched.has(holder) && isSpokenOf(holder) && !isHandMade(holder) && !isDismissed(holder.instructions),
  );
  if (left.length === 0) return [];
  const placed = new Set(matches.flatMap(({ draft }) => draft.rows.map(({ id }) => id)));
  const loose = (): Line[] => lines.filter(({ row }) => !placed.has(row.id));
  const kept = left.flatMap((holder): Match[] => {
    const own = loose().filter(({ row }) => history.holdersOf(row).includes(holder));
    const payments = own.filter(({ row }) => row.amountMinor < 0).map(paymentOf);
    if (payments.length === 0) return [];
    for (const { row } of own) placed.add(row.id);
    const cadence = findChains(payments)[0]?.cadence.interval;
    const rows = own.map(({ row, name }) => ({ ...row, payee: name, cadence }));
    return [{ draft: draftOf({ notices: [], rows }, history), holders: [holder] }];
  });
  placeLooseRows(kept, loose(), history);
  return kept;
}
