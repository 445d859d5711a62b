import { unfinishedActions } from '../../actions/action.js';
import { takeBack } from '../../actions/cancel.js';
import { recordEvent } from '../../ledger/history/events.js';
import type { Writing } from '../../ledger/ledger.js';
import { memberById, type Member } from '../../ledger/members/members.js';
import { presentSplits, type Split } from '../../ledger/bills/past-splits.js';
import { markBillStale } from '../../ledger/evidence/stale-vendors.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { groupBy } from '../../bills/lists.js';
import { Refusal } from '../../values/refusal.js';
import { askToLend, mailboxOwners, setLending } from './lending.js';
import { publishDecision } from '../../review/card/publish.js';
import { strikeMentions } from './strike-mentions.js';

/** Two members' bills that somebody merged are both theirs, and neither may take the other's out of sight. */
async function refuseHidingOthers(writing: Writing, { id, ownerId, vendor }: BillSummary): Promise<void> {
  const theirs = await writing.db.instruction.findFirst({
    where: { kind: 'merge', undoneAt: null, bill: { mergedIntoId: id, ownerId: { not: ownerId } } },
    include: { bill: { select: { ownerId: true } } },
  });
  if (!theirs) return;
  const { name } = await memberById(writing, theirs.bill.ownerId);
  throw new Refusal(
    `A bill of ${name}'s was merged into ${vendor}, and would turn private with it. Undo that merge first: "corrections" lists it.`,
  );
}

/** Turning a bill private also blanks every card that others have seen of it. */
export async function setPrivacy(
  writing: Writing,
  bill: BillSummary,
  member: Member,
  isPrivate: boolean,
): Promise<void> {
  const { db } = writing;
  const { id: billId, ownerId } = bill;
  if (member.id !== ownerId) throw new Refusal('Only its owner can make a bill private.');
  if (isPrivate) await refuseHidingOthers(writing, bill);
  await db.bill.updateMany({ where: { ownerId, OR: [{ id: billId }, { mergedIntoId: billId }] }, data: { isPrivate } });
  await recordEvent(writing, {
    type: 'bill.privacy',
    billId,
    memberId: member.id,
    summary: isPrivate ? 'Made it private.' : 'Shared it with every member.',
  });
  await markBillStale(writing, billId);
  if (!isPrivate) return;
  // A mail in the lender's Sent folder would give the bill away.
  await db.bill.update({ where: { id: billId }, data: { mailLentBy: null } });
  await db.decision.updateMany({ where: { liveBillId: billId }, data: { suggestedById: null, suggestedChoice: null } });
  await strikeMentions(writing, bill);
}

async function handOver(writing: Writing, bill: BillSummary, to: Member, by: Member, before?: Split): Promise<void> {
  const { db } = writing;
  if (bill.isPrivate) throw new Refusal(`${bill.vendor} is private. Edit it to share it first.`);
  // What the last owner's word or rule had planned does not bind the new one.
  for (const action of await unfinishedActions(writing, bill.id)) {
    if (action.state === 'planned' && action.step === 'opening')
      await takeBack(writing, action, { memberId: by.id }, 'the bill has a new owner');
  }
  await db.bill.update({ where: { id: bill.id }, data: { ownerId: to.id, mailLentBy: null } });
  await db.bill.updateMany({ where: { mergedIntoId: bill.id, ownerId: bill.ownerId }, data: { ownerId: to.id } });
  await recordEvent(writing, {
    type: 'bill.assigned',
    billId: bill.id,
    memberId: by.id,
    summary: `Gave it to ${to.name}.`,
    facts: { before },
  });
  await markBillStale(writing, bill.id);
  const live = await db.decision.findUnique({ where: { liveBillId: bill.id } });
  if (!live) return;
  await db.decision.update({
    where: { id: live.id },
    data: { suggestedById: null, suggestedChoice: null, nudgedOn: null, adminToldOn: null },
  });
  await publishDecision(writing, live.id, to.id === by.id ? [] : [{ to: to.id, occasion: 'card' }]);
}

/** Mail still leaves the mailbox that the vendor knows, so its owner consents: by making the change, or when asked. */
export async function reassignBills(
  writing: Writing,
  bills: readonly BillSummary[],
  to: Member,
  by: Member,
): Promise<void> {
  const moving = bills.filter(({ ownerId }) => ownerId !== to.id);
  const splits = await presentSplits(writing);
  for (const bill of moving) await handOver(writing, bill, to, by, splits.get(bill.id));
  for (const [lenderId, known] of groupBy(moving, await mailboxOwners(writing))) {
    if (lenderId === by.id && by.id !== to.id) await setLending(writing, known, by, true);
    else if (lenderId !== null && lenderId !== to.id) await askToLend(writing, known, lenderId, to);
  }
}

export function reassignBill(writing: Writing, bill: BillSummary, to: Member, by: Member): Promise<void> {
  return reassignBills(writing, [bill], to, by);
}
