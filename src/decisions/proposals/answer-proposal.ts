import type { Assistant } from '../../ledger/members/assistants.js';
import { recordEvent } from '../../ledger/history/events.js';
import type { Writing } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { visibleTo } from '../../ledger/members/viewer.js';
import { Refusal } from '../../values/refusal.js';
import { answerDecision } from '../answer.js';
import { currentBill } from '../../review/review.js';
import { openProposals, type Obstacle, type OpenProposal } from './proposal-tray.js';
import { syncDecision } from '../../review/raise.js';

export const OBSTACLE_TEXT: Record<Obstacle, string> = {
  not_yours: "Only the bill's owner can answer this proposal.",
  never_auto: 'This is hard to undo, so no token can approve it. The owner must answer on the card itself.',
  facts_changed:
    'The facts have changed since this was proposed. The owner can answer on the card, or it can be proposed again.',
  more_on_card: "The bill's card asks something that this proposal does not answer, so the owner must answer there.",
};

export interface ProposalAnswer {
  proposalId: string;
  approve: boolean;
  member: Member;
  /** Set where the member's word comes through a token, and not from their own hand. */
  through?: Assistant;
}

export interface AnsweredProposal {
  billId: string;
  /** Null where it had already been answered or withdrawn, and nothing was done. */
  proposal: OpenProposal | null;
}

export function obstacleToApproval({ obstacles }: OpenProposal, byToken: boolean): Obstacle | null {
  return obstacles.find((obstacle) => byToken || obstacle !== 'never_auto') ?? null;
}

async function answerCard(writing: Writing, member: Member, proposal: OpenProposal, approve: boolean): Promise<void> {
  const { bill, finding, questions, rivals } = proposal;
  if (approve || questions.length + rivals === 0) {
    const { id } = await writing.db.decision.findUniqueOrThrow({ where: { liveBillId: bill.id } });
    await answerDecision(writing, { decisionId: id, member, choice: approve ? proposal.choice : 'ignore' });
    return;
  }
  // A no is to this proposal alone, and the card goes on asking the rest.
  await writing.db.finding.update({ where: { id: finding.id }, data: { state: 'withdrawn' } });
  await syncDecision(writing, bill);
}

/** The first answer wins. Run it in a transaction that ends with a review. */
export async function answerProposal(
  writing: Writing,
  { proposalId, approve, member, through }: ProposalAnswer,
): Promise<AnsweredProposal> {
  if (through && through.scope !== 'approve') throw new Refusal('Only an approving token can record a decision.');
  const row = await writing.db.proposal.findFirst({ where: { id: proposalId, bill: visibleTo(member) } });
  if (!row) {
    throw new Refusal(
      through
        ? 'proposalId: there is no such proposal. Take the id from list_proposals.'
        : `There is no proposal "${proposalId}". The command "proposals" lists them.`,
    );
  }
  const billId = (await currentBill(writing, member, row.billId))?.id ?? row.billId;
  const proposal = (await openProposals(writing, member, { billId })).find(({ id }) => id === proposalId);
  if (!proposal) return { billId, proposal: null };

  const obstacle = obstacleToApproval(proposal, through !== undefined);
  if (obstacle && (approve || obstacle === 'not_yours')) throw new Refusal(OBSTACLE_TEXT[obstacle]);
  const { assistant, choice } = proposal;
  await recordEvent(writing, {
    type: 'proposal.answered',
    billId,
    memberId: member.id,
    summary: `${approve ? 'Approved' : 'Rejected'} the proposal of ${assistant} to ${choice} it${through ? `, through ${through.name}` : ''}.`,
    facts: { proposalId, approve, choice, tokenId: through?.tokenId ?? null },
  });
  await answerCard(writing, member, proposal, approve);
  return { billId, proposal };
}
