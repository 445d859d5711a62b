import { approximateDays } from '../../values/cadence.js';
import { vendorByKey } from '../../values/catalogue/catalogue.js';
import { foldText } from '../../values/catalogue/spelling.js';
import { vendorKey } from '../../values/vendor-names.js';
import { ratioOf } from '../amounts.js';
import { lastStated } from '../lists.js';
import { chargeDateOf } from '../notice-facts.js';
import { isStore } from '../payees/payee-kind.js';
import { saidFields, saidVendors, type BillFields } from '../instructions.js';
import { periodsAfter } from '../timing.js';
import { beginAlike, beginsWithName } from '../vendor-groups.js';
import { evidenceOf, payeeKeyOf, type Draft } from './draft.js';
import { namesOf } from './expected.js';
import { isHandMade, ownershipOf, type History, type Holder } from './history.js';
import type { Match } from './identity.js';
import { believes } from './strangers.js';

interface Likeness {
  /** Between the typed price and the nearest amount in the evidence. */
  ratio: number;
  inStep: boolean;
  samePlan: boolean;
  otherCadence: boolean;
}

const CLOSE_PRICE = 1.3;

function likenessOf({ price, nextDate, interval, plan }: BillFields, draft: Draft): Likeness {
  const { notices, rows } = draft;
  const amounts = evidenceOf(draft).flatMap(({ amountMinor }) => (amountMinor ? Math.abs(amountMinor) : []));
  const date = rows.at(-1)?.date ?? lastStated(notices, (one) => one.nextDate ?? chargeDateOf(one));
  const cadence = lastStated(notices, (one) => one.interval) ?? lastStated(rows, (one) => one.cadence);
  return {
    ratio: price ? Math.min(...amounts.map((amount) => ratioOf(amount, price.amountMinor))) : Infinity,
    inStep: Boolean(date && nextDate && interval && periodsAfter(date, nextDate, interval) !== null),
    samePlan: Boolean(plan && notices.some((one) => foldText(one.plan ?? '') === foldText(plan))),
    otherCadence: Boolean(interval && cadence && ratioOf(approximateDays(interval), approximateDays(cadence)) > 2),
  };
}

function mayCollect(holder: Holder, draft: Draft): boolean {
  const { bill, privateTo } = holder;
  if (!believes({ notices: [], rows: [], ownership: ownershipOf(holder) }, draft, [holder])) return false;
  if (privateTo !== null) return evidenceOf(draft).every(({ memberId }) => memberId === privateTo);
  // A shared bill could not use private evidence, which then serves its owner better as a bill of its own.
  const { ownership } = draft;
  return ownership.privateTo === null && (ownership.age === Infinity || ownership.ownerId === bill.ownerId);
}

function areAlike(a: string, b: string): boolean {
  return a === b || ((beginAlike(a, b) || beginsWithName(b, a)) && !(vendorByKey(a) && vendorByKey(b)));
}

/** How well a bill that was typed in describes the evidence of a vendor with a like name. Null if it does not. */
function resemblance(holder: Holder, { draft, holders }: Match, nameSettlesIt: boolean): number | null {
  if (!mayCollect(holder, draft)) return null;
  const said = saidFields(holder.instructions);
  const { ratio, inStep, samePlan, otherCadence } = likenessOf(said, draft);
  const isPlain = ratio === 1 || samePlan;
  const isLikely = ratio <= CLOSE_PRICE || inStep || (nameSettlesIt && !otherCadence && !said.lead);
  // Whoever adds a bill beside one that is already listed means a second bill, unless it is plainly the same.
  const isListed = holders.some(({ age }) => age < holder.age);
  if (!isPlain && (isListed || !isLikely)) return null;
  const isOwners = draft.ownership.ownerId === holder.bill.ownerId;
  return 4 / ratio + 3 * Number(samePlan) + 2 * Number(inStep) + 2 * Number(isOwners) + Number(nameSettlesIt);
}

/** Gives each hand-added bill the evidence that it describes best, or an empty draft. */
export function joinHandBills(matches: readonly Match[], history: History): Match[] {
  const byHand = history.holders
    .filter(isHandMade)
    .map((holder) => ({ holder, typed: saidVendors(holder.instructions).map(vendorKey) }));
  const pairs = (byHand.length > 0 ? matches : []).flatMap((match) => {
    const keys = [...new Set([...namesOf(match.draft.notices).own, ...match.draft.rows.map(payeeKeyOf)])];
    const heldBy = new Set(evidenceOf(match.draft).flatMap(history.holdersOf));
    return byHand.flatMap(({ holder, typed }) => {
      const isNamed = keys.some((key) => typed.some((name) => areAlike(name, key)));
      const nameSettlesIt = isNamed && keys.some((key) => typed.includes(key) && !isStore(key));
      // What it had it keeps, even if its price has since been edited, unless that is another bill's by a merge.
      const keeps = heldBy.has(holder) && match.holders.length === 0;
      const score = (isNamed ? resemblance(holder, match, nameSettlesIt) : null) ?? (keeps ? 0 : null);
      return score === null ? [] : { holder, match, score: score + Number(keeps) };
    });
  });
  const taken = new Set<Holder | Match>();
  for (const { holder, match } of pairs.toSorted((a, b) => b.score - a.score)) {
    if (taken.has(holder) || taken.has(match)) continue;
    taken.add(holder).add(match);
    match.holders = [...match.holders, holder].toSorted((a, b) => a.age - b.age);
    if (match.holders[0] === holder) match.draft.ownership = ownershipOf(holder);
  }
  const bare = byHand.flatMap(({ holder }): Match[] =>
    taken.has(holder) ? [] : [{ draft: { notices: [], rows: [], ownership: ownershipOf(holder) }, holders: [holder] }],
  );
  return [...matches, ...bare];
}
