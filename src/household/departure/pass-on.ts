import { actionOf } from '../../actions/action.js';
import { handToOwner } from '../../actions/hand-over.js';
import { reassignBills } from '../../decisions/owners/ownership.js';
import { revokeRule } from '../../decisions/standing-rules.js';
import { listBills } from '../../ledger/bills/bills.js';
import { presentSplits, type Split } from '../../ledger/bills/past-splits.js';
import { recordEvent } from '../../ledger/history/events.js';
import type { Writing } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { standingRules } from '../../ledger/history/rules.js';
import { markAllBillsStale } from '../../ledger/evidence/stale-vendors.js';

export interface Departure {
  member: Member;
  heir: Member;
  by: Member;
}

/** Counts of what everybody could see, so that they say nothing of what was private. */
export interface PassedOn {
  bills: number;
  decisions: number;
  accounts: number;
  splits: number;
}

/** The others keep their shares. A split with one share left is none, since the owner pays again. */
async function mendSplits(writing: Writing, { member, by }: Departure, splits: Map<string, Split>): Promise<number> {
  const { db } = writing;
  const shares = await db.share.findMany({ where: { memberId: member.id }, include: { bill: true } });
  await db.share.deleteMany({ where: { memberId: member.id } });
  for (const { billId, bill } of shares) {
    const others = await db.share.count({ where: { billId, memberId: { not: bill.ownerId } } });
    if (others === 0) await db.share.deleteMany({ where: { billId } });
    const summary = `Took ${member.name}, who left, out of the split.`;
    await recordEvent(writing, {
      type: 'bill.split',
      billId,
      memberId: by.id,
      summary,
      facts: { before: splits.get(billId) },
    });
  }
  return shares.filter(({ bill }) => !bill.isPrivate).length;
}

/** No answer to a mail from their mailbox can be seen any more, so the bill's owner must take it from here. */
export async function handOverCorrespondence(writing: Writing, member: Member): Promise<void> {
  const { db } = writing;
  const sources = await db.source.findMany({ where: { ownerId: member.id, kind: 'mailbox' } });
  const awaiting = await db.action.findMany({
    where: { sourceId: { in: sources.map(({ id }) => id) }, state: { in: ['sent', 'unknown'] } },
  });
  for (const action of awaiting.map(actionOf))
    await handToOwner(writing, action, action.state === 'sent' ? 'no_reply' : 'outcome_unknown');
}

/** Run it once their private bills are erased. */
export async function passOn(writing: Writing, departure: Departure): Promise<PassedOn> {
  const { db } = writing;
  const { member, heir, by } = departure;
  const ownerId = member.id;
  const before = await presentSplits(writing);
  for (const rule of await standingRules(writing)) if (rule.makerId === ownerId) await revokeRule(writing, rule, by.id);

  const bills = await listBills(writing, 'channel', { all: true, where: { ownerId } });
  const decisions = await db.decision.count({ where: { liveBillId: { not: null }, bill: { ownerId } } });
  await db.decision.updateMany({
    where: { suggestedById: ownerId, liveBillId: { not: null } },
    data: { suggestedById: null, suggestedChoice: null },
  });
  await reassignBills(writing, bills, heir, by);
  // Those that are merged or dormant too, since an undo brings them back.
  await db.bill.updateMany({ where: { ownerId }, data: { ownerId: heir.id } });
  await db.bill.updateMany({ where: { mailLentBy: ownerId }, data: { mailLentBy: null } });
  const accounts = await db.source.updateMany({ where: { ownerId, kind: 'account' }, data: { ownerId: heir.id } });
  await db.member.updateMany({ where: { deputyId: ownerId }, data: { deputyId: null, awayUntil: null } });
  const splits = await mendSplits(writing, departure, before);
  await markAllBillsStale(writing);
  return { bills: bills.length, decisions, accounts: accounts.count, splits };
}
