import type { Reading } from '../../ledger/ledger.js';
import { lineKey } from '../../ledger/row-evidence.js';
import { parseStored } from '../../ledger/stored.js';
import { hashOf } from '../../platform/ids.js';
import { figureOf, type Line } from './same-lines.js';

/**
 * Makes the ids of lines that are new to an account. They come from the content, so that a bill is itself again after
 * an undo and a second import. Every currency is spelled as dollars in them, so that this holds in another currency too.
 */
export async function lineIdMaker(
  { db }: Reading,
  sourceId: string,
  inUse: Iterable<string>,
): Promise<(line: Line) => string> {
  const dormant = await db.bill.findMany({ where: { state: 'dormant' }, select: { evidenceIds: true } });
  const awaited = new Set(dormant.flatMap(({ evidenceIds }) => parseStored<string[]>(evidenceIds)));
  const taken = new Set(inUse);
  const seen = new Map<string, number>();
  const idOf = (key: string, occurrence: number): string => hashOf(sourceId, key, String(occurrence)).slice(0, 20);
  return (line) => {
    const key = lineKey({ ...line, amountMinor: figureOf(line) / 10, currency: 'USD' });
    for (let occurrence = (seen.get(key) ?? 0) + 1; ; occurrence += 1) {
      // 0.1.0 spelled out the line's own currency.
      const former = awaited.size > 0 ? idOf(lineKey(line), occurrence) : '';
      const id = awaited.has(former) ? former : idOf(key, occurrence);
      if (taken.has(id)) continue;
      seen.set(key, occurrence);
      taken.add(id);
      return id;
    }
  };
}
