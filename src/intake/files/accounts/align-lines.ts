import { ratioOf } from '../../../bills/amounts.js';
import { bestOf, groupBy } from '../../../bills/lists.js';
import { payeeKey } from '../../../bills/payee.js';
import type { Line } from './same-lines.js';
import type { Overlap, StoredLine } from './stored-imports.js';

/** How far a price may move for a line to go by a name that only one payment has vouched for. */
const LARGEST_STEP = 1.5;

/** A payment that the account knows under other words than a file gave it. */
interface Rewording {
  ownKey: string;
  known: StoredLine;
}

/** For each of a file's lines that an earlier import holds, that import's line. No two get the same. */
export function knownAmong<L extends Line>(overlaps: readonly Overlap<L>[]): Map<L, StoredLine> {
  const known = new Map<L, StoredLine>();
  const taken = new Set<string>();
  for (const [line, stored] of overlaps.flatMap(({ pairs }) => [...pairs])) {
    if (known.has(line) || taken.has(stored.fingerprint) || line.currency !== stored.currency) continue;
    known.set(line, stored);
    taken.add(stored.fingerprint);
  }
  return known;
}

/** One word, such as PAYPAL, may stand for many payees. Then only the very sum tells which. */
function knownWording(line: Line, all: readonly Rewording[]): StoredLine | undefined {
  const nearest = bestOf(all, ({ known }) => -Math.abs(known.amountMinor - line.amountMinor))?.known;
  if (!nearest || nearest.vendorKey === line.vendorKey) return undefined;
  const step = ratioOf(Math.abs(nearest.amountMinor), Math.abs(line.amountMinor));
  const isOnePayee = all.every(({ known }) => known.vendorKey === nearest.vendorKey);
  return step === 1 || (isOnePayee && (all.length > 1 || step <= LARGEST_STEP)) ? nearest : undefined;
}

/**
 * Gives a file's lines the account's own terms: one that it holds keeps its id, date and words, and a new one goes by
 * the name that its payee has there, so that a bill runs on across two formats. `reworded` are the account's lines
 * that earlier files named otherwise.
 */
export function aligner<L extends Line>(
  known: ReadonlyMap<L, StoredLine>,
  reworded: readonly StoredLine[],
): (line: L) => Omit<StoredLine, 'fingerprint'> {
  const rewordings = groupBy<Rewording, string>(
    [
      ...[...known].map(([{ vendorKey }, stored]) => ({ ownKey: vendorKey, known: stored })),
      ...reworded.map((stored) => ({ ownKey: payeeKey(stored.ownDescription ?? ''), known: stored })),
    ],
    ({ ownKey }) => ownKey,
  );
  for (const [key, all] of rewordings) if (all.every((one) => one.known.vendorKey === key)) rewordings.delete(key);
  return (line) => {
    const { amountMinor, currency, isDirectDebit = false } = line;
    const twin = known.get(line);
    const namesake = twin ?? knownWording(line, rewordings.get(line.vendorKey) ?? []);
    const { description, vendorKey } = namesake && namesake.vendorKey !== line.vendorKey ? namesake : line;
    const ownDescription = vendorKey === line.vendorKey ? null : line.description;
    return { date: (twin ?? line).date, description, ownDescription, vendorKey, amountMinor, currency, isDirectDebit };
  };
}
