import { extname } from 'node:path';
import type { Ledger } from '../../../ledger/ledger.js';
import type { Prisma, Rows } from '../../../platform/database/database.js';
import { addDays } from '../../../values/dates.js';
import { compareLines, POSTING_DAYS, type Comparison, type Line, type Listing, type Period } from './same-lines.js';

export interface StoredLine extends Line {
  fingerprint: string;
  ownDescription: string | null;
}

/** A file's lines for one account, and what tells its layout. */
export type Export<L extends Line = Line> = Listing<L> & Pick<Rows.Import, 'layoutKey' | 'fileName'>;

export interface Overlap<L extends Line = Line> extends Comparison<L, StoredLine> {
  stored: Rows.Import;
  /** Those of all its lines in or near the file's days. */
  ids: string[];
}

export function coversOf({ coversFrom: from, coversTo: to }: Rows.Import): Period | null {
  return from && to ? { from, to } : null;
}

/** The whole statements, oldest first. */
export function statementImports({ db }: Ledger, where: Prisma.ImportWhereInput): Promise<Rows.Import[]> {
  return db.import.findMany({
    where: { completedAt: { not: null }, source: { kind: 'account' }, ...where },
    orderBy: [{ startedAt: 'asc' }, { id: 'asc' }],
  });
}

async function findLines({ db }: Ledger, where: Prisma.StatementRowWhereInput): Promise<StoredLine[]> {
  const rows = await db.statementRow.findMany({
    where,
    omit: { importId: true },
    orderBy: [{ date: 'asc' }, { fingerprint: 'asc' }],
  });
  return rows.map((row) => ({ ...row, amountMinor: Number(row.amountMinor) }));
}

export function linesOf(ledger: Ledger, importId: string, period?: Period): Promise<StoredLine[]> {
  return findLines(ledger, { importId, date: period && { gte: period.from, lte: period.to } });
}

/** The account's lines that go by other words than their file gave them. */
export function rewordedLines(ledger: Ledger, sourceId: string): Promise<StoredLine[]> {
  return findLines(ledger, { import: { sourceId, completedAt: { not: null } }, ownDescription: { not: null } });
}

/** 0.1.0 kept only the file's name. */
function areOtherLayouts(file: Export, stored: Rows.Import): boolean {
  if (file.layoutKey && stored.layoutKey) return file.layoutKey !== stored.layoutKey;
  return extname(file.fileName).toLowerCase() !== extname(stored.fileName).toLowerCase();
}

/** How a file compares with each of these imports whose days it touches. */
export async function overlapsWith<L extends Line>(
  ledger: Ledger,
  file: Export<L>,
  imports: readonly Rows.Import[],
): Promise<Overlap<L>[]> {
  if (!file.covers) return [];
  const near = { from: addDays(file.covers.from, -POSTING_DAYS), to: addDays(file.covers.to, POSTING_DAYS) };
  const overlaps: Overlap<L>[] = [];
  for (const stored of imports) {
    const covers = coversOf(stored);
    if (!covers || covers.from > near.to || covers.to < near.from) continue;
    const [from, to] = [addDays(covers.from, -POSTING_DAYS), addDays(covers.to, POSTING_DAYS)];
    const mine = { covers: file.covers, lines: file.lines.filter(({ date }) => date >= from && date <= to) };
    const theirs = { covers, lines: await linesOf(ledger, stored.id, near) };
    const ids = theirs.lines.map(({ fingerprint }) => fingerprint);
    overlaps.push({ stored, ids, ...compareLines(mine, theirs, areOtherLayouts(file, stored)) });
  }
  return overlaps;
}
