import { recordEvent } from '../ledger/history/events.js';
import { withdrawFinding } from '../ledger/history/findings.js';
import type { Writing } from '../ledger/ledger.js';
import { listAdmins } from '../ledger/members/members.js';
import { markBillStale } from '../ledger/evidence/stale-vendors.js';
import { addDays, daysBetween } from '../values/dates.js';
import { awaitedMemberId } from '../review/card/deciders.js';
import { openDecisions, type Decision } from '../review/card/decision.js';
import { publishDecision } from '../review/card/publish.js';

const NUDGE_DAYS_AHEAD = 3;
const ADMIN_DAYS_AHEAD = 1;
const PATIENCE_WITH_NO_DEADLINE = 7;
const PROPOSAL_LIFE_DAYS = 30;
/** A suggestion, a stranger's mail and a moment that has passed are not worth a reminder. */
const SAID_ONCE: readonly string[] = ['proposal', 'new_sender', 'missed', 'over_budget'];

/** `since` is when the last word about it went out, and nobody gets two on one day. */
function isDue({ actBy, openedOn, findingRows }: Decision, since: string, daysAhead: number, today: string): boolean {
  if (since >= today) return false;
  const hasDeadline = (day: string | null): boolean => day !== null && day >= openedOn;
  const isPatienceSpent = daysBetween(since, today) >= PATIENCE_WITH_NO_DEADLINE;
  if (isPatienceSpent && findingRows.some((row) => row.kind !== 'proposal' && !hasDeadline(row.actBy))) return true;
  return actBy !== null && hasDeadline(actBy) && daysBetween(today, actBy) <= daysAhead;
}

async function remind(
  writing: Writing,
  { id, bill, revision }: Decision,
  whom: 'owner' | 'admins',
  memberIds: readonly string[],
): Promise<void> {
  const { db, today } = writing;
  await db.decision.update({ where: { id }, data: whom === 'owner' ? { nudgedOn: today } : { adminToldOn: today } });
  if (memberIds.length === 0) return;
  const summary =
    whom === 'owner'
      ? 'Reminded the owner, who had not answered.'
      : 'Told the admins, as the owner had still not answered.';
  await recordEvent(writing, { type: 'decision.nudged', billId: bill.id, summary, facts: { decisionId: id, whom } });
  await publishDecision(
    writing,
    id,
    memberIds.map((to) => ({ to, occasion: `nudge-${whom}-${revision}` })),
  );
}

/** No answer never means cancel. The owner gets one nudge, and then the admins may decide a shared bill. */
export async function nudgeOwners(writing: Writing): Promise<void> {
  const { today } = writing;
  for (const decision of await openDecisions(writing, 'system')) {
    const { bill, nudgedOn, adminToldOn, openedOn, returnedOn } = decision;
    if (bill.doubt || decision.findings.every(({ kind }) => SAID_ONCE.includes(kind))) continue;
    const awaited = await awaitedMemberId(writing, bill);
    if (!nudgedOn) {
      if (isDue(decision, returnedOn ?? openedOn, NUDGE_DAYS_AHEAD, today))
        await remind(writing, decision, 'owner', [awaited]);
    } else if (
      !adminToldOn &&
      !bill.isPrivate &&
      isDue(decision, returnedOn && returnedOn > nudgedOn ? returnedOn : nudgedOn, ADMIN_DAYS_AHEAD, today)
    ) {
      const admins = (await listAdmins(writing))
        .map(({ id }) => id)
        .filter((id) => id !== awaited && id !== bill.ownerId);
      await remind(writing, decision, 'admins', admins);
    }
  }
}

export async function expireProposals(writing: Writing): Promise<void> {
  const where = { state: 'open', kind: 'proposal', raisedOn: { lt: addDays(writing.today, -PROPOSAL_LIFE_DAYS) } };
  for (const finding of await writing.db.finding.findMany({ where })) {
    await withdrawFinding(writing, finding);
    await markBillStale(writing, finding.billId);
  }
}
