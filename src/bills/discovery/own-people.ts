import { isAName, isTakenByAFirm } from '../discretion/person.js';
import type { BillRow, RowEvidence } from '../evidence.js';
import { groupBy } from '../lists.js';
import { nameBeforeMemo } from '../payee.js';
import { kindOfRow } from '../payees/payee-kind.js';
import type { Line } from './lines.js';

const FEWEST_CREDITS = 2;
const DOUBT = 'It goes to somebody who also sends money to this account, so it may stay in the household.';

function partyOf({ description, memberId, isPrivate }: RowEvidence): string {
  return `${memberId} ${isPrivate} ${nameBeforeMemo(description)}`;
}

function goesToOneWhoPaysIn(rows: readonly BillRow[], byParty: ReadonlyMap<string, Line[]>): boolean {
  const last = rows.at(-1);
  if (!last || last.doubt || last.payee || last.isDirectDebit) return false;
  // A word such as "rent" says what it is for, whoever gets it.
  if (!['unknown', 'personal', 'mandate'].includes(kindOfRow(last)) || isTakenByAFirm(last.description)) return false;
  const own = byParty.get(partyOf(last)) ?? [];
  const bySum = groupBy(own, ({ row }) => row.amountMinor);
  const credits = own.filter(({ row }) => row.amountMinor > 0 && !bySum.has(-row.amountMinor));
  // A supplier may be a customer too, but only one's own firm mostly pays in.
  const isOwnFirm = credits.length > 2 * (own.length - credits.length);
  return credits.length >= FEWEST_CREDITS && (isOwnFirm || isAName(nameBeforeMemo(last.description), true));
}

/** The series, of which those to the owner, a partner or their firm are only possible bills. A refund is no such sign. */
export function doubtingOwnPeople(series: BillRow[][], lines: readonly Line[]): BillRow[][] {
  if (series.length === 0 || !lines.some(({ row }) => row.amountMinor > 0)) return series;
  const byParty = groupBy(lines, ({ row }) => partyOf(row));
  return series.map((rows) =>
    goesToOneWhoPaysIn(rows, byParty) ? rows.map((row) => ({ ...row, doubt: DOUBT })) : rows,
  );
}
