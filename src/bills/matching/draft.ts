import { vendorKey } from '../../values/vendor-names.js';
import type { BillRow, NoticeEvidence, RowEvidence } from '../evidence.js';
import { byDate, compareText, uniqueById } from '../lists.js';
import { payeeKey } from '../payee.js';
import { isStore } from '../payees/payee-kind.js';

export type { BillRow };

/** Whose bill some evidence would make, which limits what may join it. */
export interface Ownership {
  ownerId: string;
  /** For a private bill, the one member whose evidence it takes. */
  privateTo: string | null;
  /** The place of its oldest known bill among all known bills, or Infinity. */
  age: number;
}

/** Evidence that belongs to one bill, in date order, before any value is derived from it. */
export interface Draft {
  notices: NoticeEvidence[];
  rows: BillRow[];
  ownership: Ownership;
}

export type Evidence = NoticeEvidence | RowEvidence;

export function payeeKeyOf({ payee, description }: BillRow): string {
  return payee === undefined ? payeeKey(description) : vendorKey(payee);
}

/** The lines tell, since its owner may have given the bill the app's name. */
export function isPaidAtAStore(rows: readonly BillRow[]): boolean {
  return rows.slice(-1).some((row) => isStore(payeeKeyOf(row)));
}

export function evidenceOf({ notices, rows }: Pick<Draft, 'notices' | 'rows'>): Evidence[] {
  return [...notices, ...rows];
}

/** Of two on one day, the one whose source was there first. */
export function firstEvidence(draft: Pick<Draft, 'notices' | 'rows'>): Evidence | undefined {
  return evidenceOf(draft).toSorted(
    (a, b) => compareText(a.date, b.date) || compareText(a.sourceAddedOn, b.sourceAddedOn) || byDate(a, b),
  )[0];
}

function bySeniority(a: Draft, b: Draft): [senior: Draft, junior: Draft] {
  if (a.ownership.age !== b.ownership.age) return a.ownership.age < b.ownership.age ? [a, b] : [b, a];
  const first = firstEvidence({ notices: [...a.notices, ...b.notices], rows: [...a.rows, ...b.rows] });
  return first && evidenceOf(b).includes(first) ? [b, a] : [a, b];
}

/** Whether two drafts can be one bill without anything private reaching another member. */
export function mayJoin(a: Draft, b: Draft): boolean {
  if (a.ownership.privateTo === null && b.ownership.privateTo === null) return true;
  const [senior, junior] = bySeniority(a, b);
  const { privateTo, ownerId } = senior.ownership;
  if (privateTo !== null) return evidenceOf(junior).every(({ memberId }) => memberId === privateTo);
  return junior.ownership.age === Infinity && junior.ownership.privateTo === ownerId;
}

/** Evidence that is in no series of its own joins only a bill that will use it. */
export function mayTake({ ownership }: Draft, { memberId, isPrivate }: Evidence): boolean {
  return ownership.privateTo === null ? !isPrivate || memberId === ownership.ownerId : memberId === ownership.privateTo;
}

export function addRows(draft: Draft, rows: readonly BillRow[]): void {
  draft.rows = uniqueById([...draft.rows, ...rows]).toSorted(byDate);
}

export function absorbDraft(draft: Draft, other: Draft): void {
  draft.ownership = bySeniority(draft, other)[0].ownership;
  draft.notices = [...draft.notices, ...other.notices].toSorted(byDate);
  addRows(draft, other.rows);
}
