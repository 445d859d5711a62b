import { unfinishedActions } from '../actions/action.js';
import { dropEntries } from '../actions/calendar-entries.js';
import { takeBack } from '../actions/cancel.js';
import { closeCorrespondence } from '../actions/hand-over.js';
import { withdrawFinding } from '../ledger/history/findings.js';
import type { Writing } from '../ledger/ledger.js';
import type { Rebuilt } from './rebuild-vendors.js';
import { closeDecision } from './raise.js';

/** What was asked and answered about a merged bill goes with it, so that nothing is asked twice. */
async function passHistoryOn(writing: Writing, from: string, into: string): Promise<void> {
  const { db } = writing;
  const surviving = await unfinishedActions(writing, into);
  for (const action of await unfinishedActions(writing, from)) {
    const twin = surviving.find(({ request }) => request === action.request);
    // One request is enough, and one that has left cannot be the one to go.
    if (twin) await closeCorrespondence(writing, action.claimedAt && !twin.claimedAt ? twin : action, 'stopped');
  }
  for (const { id, kind, subject, state } of await db.finding.findMany({ where: { billId: from } })) {
    const twin = await db.finding.findUnique({ where: { billId_kind_subject: { billId: into, kind, subject } } });
    if (!twin) await db.finding.update({ where: { id }, data: { billId: into } });
    else if (state === 'answered') await db.finding.update({ where: { id: twin.id }, data: { state } });
  }
  if ((await db.decision.count({ where: { liveBillId: into } })) === 0) {
    await db.decision.updateMany({ where: { liveBillId: from }, data: { liveBillId: into } });
  }
  const moved = { where: { billId: from }, data: { billId: into } };
  await db.decision.updateMany(moved);
  await db.action.updateMany(moved);
  await db.proposal.updateMany(moved);
  await db.message.updateMany(moved);
  await db.usage.updateMany(moved);
  await db.document.updateMany(moved);
  // Copied, so that the bill has its split again if the merge is undone.
  if ((await db.share.count({ where: { billId: into } })) === 0) {
    const shares = await db.share.findMany({ where: { billId: from } });
    await db.share.createMany({ data: shares.map(({ memberId, weight }) => ({ billId: into, memberId, weight })) });
  }
  if (await db.bill.count({ where: { id: from, distrusted: true } }))
    await db.bill.update({ where: { id: into }, data: { distrusted: true } });
}

export async function retireBills(writing: Writing, retired: Rebuilt['retired']): Promise<void> {
  const { db } = writing;
  for (const { id, mergedIntoId } of retired) {
    if (mergedIntoId) await passHistoryOn(writing, id, mergedIntoId);
    for (const action of await unfinishedActions(writing, id)) {
      if (action.step === 'opening' && !action.claimedAt)
        await takeBack(writing, action, { memberId: null }, 'the bill left the ledger');
      else await closeCorrespondence(writing, action, 'stopped');
    }
    for (const finding of await db.finding.findMany({ where: { billId: id, state: 'open' } }))
      await withdrawFinding(writing, finding);
    const live = await db.decision.findUnique({ where: { liveBillId: id } });
    if (live) await closeDecision(writing, live, null);
    await dropEntries(writing, { billId: id });
  }
}
