import { setPrivacy } from '../../../decisions/owners/ownership.js';
import { listBills } from '../../../ledger/bills/bills.js';
import type { Ledger, Writing } from '../../../ledger/ledger.js';
import { memberById } from '../../../ledger/members/members.js';
import { markAccountStale } from '../../../ledger/evidence/stale-vendors.js';
import { findInChunks, parseStored } from '../../../ledger/stored.js';
import { linkKey } from '../../../ledger/evidence/vendor-links.js';
import { insertMany, type Rows } from '../../../platform/database/database.js';
import { groupBy } from '../../../bills/lists.js';
import { payeeKey } from '../../../bills/payee.js';
import { aligner, knownAmong } from './align-lines.js';
import { coversOf, linesOf, overlapsWith, rewordedLines, statementImports, type StoredLine } from './stored-imports.js';

export type BillOnLines = Omit<Rows.Bill, 'evidenceIds'> & { evidenceIds: string[] };

/** The bills, live or not, that rest on any of these lines. */
export async function billsOn({ db }: Ledger, lines: readonly StoredLine[]): Promise<BillOnLines[]> {
  const ids = new Set(lines.map(({ fingerprint }) => fingerprint));
  const keys = [...new Set(lines.map(({ vendorKey }) => vendorKey))];
  const links = await findInChunks(keys, (chunk) => db.billKey.findMany({ where: { key: { in: chunk } } }));
  const bills = await findInChunks([...new Set(links.map(({ billId }) => billId))], (chunk) =>
    db.bill.findMany({ where: { id: { in: chunk } } }),
  );
  return bills
    .map((bill) => ({ ...bill, evidenceIds: parseStored<string[]>(bill.evidenceIds) }))
    .filter(({ evidenceIds }) => evidenceIds.some((id) => ids.has(id)));
}

/** Lets each bill follow its lines to their new ids and names. Two that then hold one line are merged by the rebuild. */
async function followLines(writing: Writing, moves: ReadonlyMap<StoredLine, StoredLine>): Promise<void> {
  const movedTo = new Map([...moves].map(([from, to]) => [from.fingerprint, to]));
  for (const { id, evidenceIds } of await billsOn(writing, [...moves.keys()])) {
    const ids = new Set(evidenceIds.map((old) => movedTo.get(old)?.fingerprint ?? old));
    await writing.db.bill.update({ where: { id }, data: { evidenceIds: JSON.stringify([...ids]), cacheHash: '' } });
    for (const key of new Set(evidenceIds.flatMap((old) => movedTo.get(old)?.vendorKey ?? [])))
      await linkKey(writing, id, key);
  }
}

/** Whichever copy of a bill its owner made private, the one that is left is private. */
async function keepPrivate(writing: Writing, lines: readonly StoredLine[]): Promise<void> {
  const bills = await billsOn(writing, lines);
  for (const { ownerId, evidenceIds } of bills.filter(({ isPrivate }) => isPrivate)) {
    const held = new Set(evidenceIds);
    const ids = bills.filter((twin) => twin.evidenceIds.some((id) => held.has(id))).map(({ id }) => id);
    const where = { id: { in: ids }, ownerId, isPrivate: false };
    for (const twin of await listBills(writing, 'system', { all: true, where }))
      await setPrivacy(writing, twin, await memberById(writing, ownerId), true);
  }
}

/** Aligns each of an account's imports with those before it, so that what they held twice counts once. */
export async function undoubleAccount(writing: Writing, sourceId: string): Promise<void> {
  const imports = await statementImports(writing, { sourceId });
  const reworded: StoredLine[] = [];
  for (const [at, stored] of imports.entries()) {
    const lines = await linesOf(writing, stored.id);
    const file = { ...stored, lines, covers: coversOf(stored) };
    const known = knownAmong(await overlapsWith(writing, file, imports.slice(0, at)));
    const own = new Set(lines.map(({ fingerprint }) => fingerprint));
    const align = aligner(known, reworded);
    const moves = new Map<StoredLine, StoredLine>();
    const aligned = lines.map((line) => {
      const twin = known.get(line)?.fingerprint;
      const next = { ...align(line), fingerprint: twin && !own.has(twin) ? twin : line.fingerprint };
      next.ownDescription = line.ownDescription ?? next.ownDescription;
      if (next.fingerprint !== line.fingerprint || next.vendorKey !== line.vendorKey) moves.set(line, next);
      if (next.ownDescription) reworded.push(next);
      return { ...next, importId: stored.id };
    });
    if (moves.size === 0) continue;
    await writing.db.statementRow.deleteMany({ where: { importId: stored.id } });
    await insertMany(writing, 'StatementRow', aligned);
    await followLines(writing, moves);
    await keepPrivate(writing, [...moves.values()]);
    const keys = [...moves].flat().map(({ vendorKey }) => vendorKey);
    await markAccountStale(writing, sourceId, keys);
  }
}

/** After an undo: lines that borrowed a name from the file that is gone go by their own again. */
export async function restoreWordings(writing: Writing, sourceId: string): Promise<void> {
  const { db } = writing;
  const moves = new Map<StoredLine, StoredLine>();
  for (const [vendorKey, lines] of groupBy(await rewordedLines(writing, sourceId), (line) => line.vendorKey)) {
    if (await db.statementRow.count({ where: { vendorKey, ownDescription: null, import: { sourceId } } })) continue;
    for (const line of lines) {
      const { fingerprint, ownDescription } = line;
      const description = ownDescription ?? line.description;
      const data = { description, vendorKey: payeeKey(description), ownDescription: null };
      await db.statementRow.updateMany({ where: { vendorKey, fingerprint, import: { sourceId } }, data });
      moves.set(line, { ...line, ...data });
    }
  }
  if (moves.size === 0) return;
  await followLines(writing, moves);
  await markAccountStale(
    writing,
    sourceId,
    [...moves].flat().map(({ vendorKey }) => vendorKey),
  );
}
