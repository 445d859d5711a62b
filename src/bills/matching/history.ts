import type { KnownBill } from '../bill.js';
import type { Instruction } from '../instructions.js';
import { groupBy } from '../lists.js';
import { evidenceOf, firstEvidence, type Draft, type Evidence, type Ownership } from './draft.js';

/** A known bill, with what follows from its place in the ledger. */
export interface Holder {
  bill: KnownBill;
  age: number;
  /** For a private bill: its owner, or the member whose evidence it was made from before it was reassigned. */
  privateTo: string | null;
  /** In the order they were said. */
  instructions: Instruction[];
}

export interface History {
  holders: Holder[];
  /** The known bills that held a piece of evidence and may still have it, oldest first. */
  holdersOf: (evidence: Evidence) => Holder[];
}

export function isHandMade({ instructions }: Pick<Holder, 'instructions'>): boolean {
  return instructions.some(({ kind }) => kind === 'add');
}

export function ownershipOf({ bill, privateTo, age }: Holder): Ownership {
  return { ownerId: bill.ownerId, privateTo, age };
}

export function readHistory(
  known: readonly KnownBill[],
  instructions: readonly Instruction[],
  all: readonly Evidence[],
): History {
  const memberOf = new Map(known.some(({ isPrivate }) => isPrivate) ? all.map((one) => [one.id, one.memberId]) : []);
  const instructionsOf = groupBy(instructions, ({ billId }) => billId);
  const holders = known.map((bill, age): Holder => {
    const own = instructionsOf.get(bill.id) ?? [];
    const members = bill.isPrivate ? bill.evidenceIds.flatMap((id) => memberOf.get(id) ?? []) : [];
    const isOwners = members.includes(bill.ownerId) || isHandMade({ instructions: own });
    const privateTo = isOwners ? bill.ownerId : (members[0] ?? bill.ownerId);
    return { bill, age, privateTo: bill.isPrivate ? privateTo : null, instructions: own };
  });
  const held = groupBy(
    holders.flatMap((holder) => holder.bill.evidenceIds.map((id) => ({ id, holder }))),
    ({ id }) => id,
  );
  const holdersOf = ({ id, memberId }: Evidence): Holder[] =>
    (held.get(id) ?? []).map(({ holder }) => holder).filter(({ privateTo }) => (privateTo ?? memberId) === memberId);
  return { holders, holdersOf };
}

/** A draft stands as the oldest bill that held its evidence does, or else as its first evidence. */
export function draftOf(parts: Pick<Draft, 'notices' | 'rows'>, history: History): Draft {
  let oldest: Holder | undefined;
  for (const evidence of evidenceOf(parts)) {
    const [holder] = history.holdersOf(evidence);
    if (holder && holder.age < (oldest?.age ?? Infinity)) oldest = holder;
  }
  if (oldest) return { ...parts, ownership: ownershipOf(oldest) };
  const { memberId = '', isPrivate = false } = firstEvidence(parts) ?? {};
  return { ...parts, ownership: { ownerId: memberId, privateTo: isPrivate ? memberId : null, age: Infinity } };
}

/** The first lends the bill its id and owner: the oldest, unless somebody merged that into another. */
export function survivorFirst(holders: readonly Holder[]): Holder[] {
  const billIds = new Set(holders.map(({ bill }) => bill.id));
  const mergedAway = new Set(
    holders
      .flatMap(({ instructions }) => instructions)
      .flatMap((instruction) =>
        instruction.kind === 'merge' && billIds.has(instruction.intoBillId)
          ? (instruction.kept?.overBillIds ?? [])
          : [],
      ),
  );
  return holders.toSorted((a, b) => Number(mergedAway.has(a.bill.id)) - Number(mergedAway.has(b.bill.id)));
}
