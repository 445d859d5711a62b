import { connect } from '../disjoint-sets.js';
import type { NoticeEvidence } from '../evidence.js';
import { bestOf, byDate } from '../lists.js';
import { absorbDraft, evidenceOf, type Draft } from './draft.js';
import { isHandMade, type History, type Holder } from './history.js';

/** A draft with the known bills that it carries on, oldest first. */
export interface Match {
  draft: Draft;
  holders: Holder[];
  /** Mail that names it and that it does not believe. */
  strangers?: NoticeEvidence[];
}

interface Overlap {
  count: number;
  /** All who held the first evidence that the bill and the draft share. */
  firstHolders: Holder[];
}

function overlapsOf(drafts: readonly Draft[], history: History): Map<Holder, Map<Draft, Overlap>> {
  const overlaps = new Map<Holder, Map<Draft, Overlap>>();
  for (const draft of drafts) {
    for (const evidence of evidenceOf(draft).toSorted(byDate)) {
      const holders = history.holdersOf(evidence);
      for (const holder of holders) {
        const own = overlaps.get(holder) ?? new Map<Draft, Overlap>();
        const overlap = own.get(draft) ?? { count: 0, firstHolders: holders };
        // A line that pays several bills says little about which of them this is.
        overlap.count += 'part' in evidence ? 0.001 : 1;
        overlaps.set(holder, own.set(draft, overlap));
      }
    }
  }
  return overlaps;
}

/** Gives each known bill the draft that has its evidence. */
export function assignToBills(drafts: readonly Draft[], history: History): Match[] {
  const overlaps = overlapsOf(drafts, history);
  const matches = new Map(drafts.map((draft): [Draft, Match] => [draft, { draft, holders: [] }]));
  for (const holder of history.holders) {
    const own = overlaps.get(holder) ?? new Map<Draft, Overlap>();
    // A bill that absorbed another holds the evidence of both, and leaves the other's to the other.
    const isAnothers = ({ firstHolders }: Overlap): boolean =>
      firstHolders.some((other) => (overlaps.get(other)?.size ?? 0) < own.size);
    const best = bestOf(own, ([, overlap]) => (isAnothers(overlap) ? -1 / overlap.count : overlap.count));
    if (best && !isHandMade(holder)) matches.get(best[0])?.holders.push(holder);
  }
  return [...matches.values()];
}

/** A merge never crosses from one member's private bill to anything of another member's. */
function mayMerge(a: Holder, b: Holder): boolean {
  return (!a.bill.isPrivate && !b.bill.isPrivate) || a.bill.ownerId === b.bill.ownerId;
}

/** Makes one match of those that a `merge` instruction ties together. */
export function applyMerges(matches: readonly Match[]): Match[] {
  const byBill = new Map(
    matches.flatMap((match) => match.holders.map((holder) => [holder.bill.id, { match, holder }])),
  );
  const ties = [...byBill.values()].flatMap(({ match, holder }) =>
    holder.instructions.flatMap((instruction) => {
      const into = instruction.kind === 'merge' ? byBill.get(instruction.intoBillId) : undefined;
      return into && mayMerge(holder, into.holder) ? [[into.match, match]] : [];
    }),
  );
  return connect([...matches.map((match) => [match]), ...ties]).flatMap(([first, ...others]) => {
    if (!first) return [];
    for (const { draft } of others) absorbDraft(first.draft, draft);
    const holders = [first, ...others].flatMap((match) => match.holders).toSorted((a, b) => a.age - b.age);
    return { draft: first.draft, holders, strangers: [first, ...others].flatMap(({ strangers = [] }) => strangers) };
  });
}
