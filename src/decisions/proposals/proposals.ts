import { raiseRequest, withdrawFinding } from '../../ledger/history/findings.js';
import type { Writing } from '../../ledger/ledger.js';
import { newId } from '../../platform/ids.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { Choice } from '../../policy/finding.js';
import { Refusal } from '../../values/refusal.js';
import { basisOf, openFindingsOf, questionsAmong } from '../../review/proposal-basis.js';
import { syncDecision } from '../../review/raise.js';

export const PROPOSALS_A_DAY = 20;
const DAY_MS = 86_400_000;

export interface NewProposal {
  /** Whose token or word it came by. */
  memberId: string;
  tokenId?: string;
  /** The assistant or member that the card names. */
  proposer: string;
  choice: Choice;
  reason: string;
}

/** Counted by member and from the ledger, so neither a second token nor a restart buys more. */
async function refuseFlood({ db, now }: Writing, memberId: string): Promise<void> {
  const since = new Date(now.getTime() - DAY_MS);
  if ((await db.proposal.count({ where: { memberId, createdAt: { gt: since } } })) < PROPOSALS_A_DAY) return;
  throw new Refusal(
    `Too many proposals: the limit is ${PROPOSALS_A_DAY} in 24 hours for one member and their assistants. Try again tomorrow.`,
  );
}

/**
 * Puts a choice to a bill's owner as an ordinary decision, and changes nothing else. A repeat returns the open one's id.
 * Where the facts have changed it takes that one's place under a new id, so a late yes cannot land on unseen facts.
 */
export async function fileProposal(
  writing: Writing,
  bill: BillSummary,
  { memberId, tokenId, proposer, choice, reason }: NewProposal,
): Promise<string> {
  const { db, now, today } = writing;
  const open = await openFindingsOf(writing, bill.id);
  const basis = basisOf(bill, questionsAmong(open));
  const filed = open.filter(({ kind }) => kind === 'proposal');
  const repeated = await db.proposal.findFirst({
    where: { id: { in: filed.map(({ subject }) => subject) }, choice, memberId, assistant: proposer },
  });
  if (repeated?.basis === basis) return repeated.id;

  await refuseFlood(writing, memberId);
  const outdated = filed.find(({ subject }) => subject === repeated?.id);
  if (outdated) await withdrawFinding(writing, outdated);
  const id = newId();
  await db.proposal.create({
    data: { id, billId: bill.id, memberId, tokenId, assistant: proposer, choice, reason, basis, createdAt: now },
  });
  await raiseRequest(writing, bill.id, {
    facts: { kind: 'proposal', proposalId: id, assistant: proposer, choice, reason },
    subject: id,
    actBy: bill.cancelBy && bill.cancelBy >= today ? bill.cancelBy : null,
  });
  await syncDecision(writing, bill);
  return id;
}
