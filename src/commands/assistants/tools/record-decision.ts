import { z } from 'zod';
import { unfinishedActions } from '../../../actions/action.js';
import { REQUEST_NOUNS } from '../../../cards/decisions/finding-text.js';
import { answerProposal } from '../../../decisions/proposals/answer-proposal.js';
import type { OpenProposal } from '../../../decisions/proposals/proposal-tray.js';
import { writeAndReview } from '../../../review/review.js';
import { nameOfKind } from '../../../ledger/history/findings.js';
import type { Ledger } from '../../../ledger/ledger.js';
import { spokenName } from '../untrusted.js';
import { idField } from './fields.js';
import { defineTool } from './tool.js';

const NEXT_STEPS = ['none', 'mail', 'draft', 'owner'] as const;

type NextStep = (typeof NEXT_STEPS)[number];

const NEXT_WORDS: Record<Exclude<NextStep, 'none'>, string> = {
  mail: 'is waiting to be sent. Nothing is final until the vendor answers',
  draft: 'will be left in the drafts, to be sent by hand',
  owner: 'needs a step by hand, which is on a new card',
};

/** It never says more than has happened. */
async function afterApproval(ledger: Ledger, { bill, choice }: OpenProposal): Promise<[NextStep, string]> {
  const name = spokenName(bill.vendor);
  const action = (await unfinishedActions(ledger, bill.id)).findLast(({ request }) => request === choice);
  if (!action) return ['none', `Approved: ${choice} ${name}.`];
  const next = action.state === 'manual' ? 'owner' : ledger.household.mode === 'act' ? 'mail' : 'draft';
  return [next, `Approved. For ${name}, the ${REQUEST_NOUNS[action.request]} ${NEXT_WORDS[next]}.`];
}

export const recordDecision = defineTool({
  name: 'record_decision',
  title: "Record the owner's answer",
  description:
    "Records the owner's own yes or no to one proposal. Call it only after they have heard the proposal and its alsoAnswers, and have answered. " +
    'A yes may send mail to the vendor. A no withdraws that proposal alone.',
  scopes: ['approve'],
  effect: 'decides',
  input: z.strictObject({
    proposalId: idField('From list_proposals.'),
    approve: z.boolean().describe('True for yes, false for no.'),
  }),
  output: z.object({
    proposalId: z.string(),
    billId: z.string(),
    outcome: z.enum(['decided', 'already_decided']).describe('With already_decided, this call did nothing.'),
    approved: z.boolean().describe('This call approved it.'),
    alsoAnswered: z.array(z.string()).describe('The kinds of whatever else on the card this answered.'),
    nextStep: z
      .enum(NEXT_STEPS)
      .describe('A mail will be sent, a draft will be left, or the owner has a step to take.'),
  }),
  untrustedFields: [],
  run: (ledger, assistant, { proposalId, approve }) =>
    writeAndReview(ledger, async (writing) => {
      const answer = { proposalId, approve, member: assistant.member, through: assistant };
      const { billId, proposal } = await answerProposal(writing, answer);
      const unchanged = { proposalId, billId, approved: false, alsoAnswered: [], nextStep: 'none' as const };
      if (!proposal) {
        const speech = 'That proposal is no longer open, so I did nothing.';
        return { speech, data: { ...unchanged, outcome: 'already_decided' as const } };
      }
      const outcome = 'decided' as const;
      if (!approve)
        return {
          speech: `Rejected. Nothing changes for ${spokenName(proposal.bill.vendor)}.`,
          data: { ...unchanged, outcome },
        };
      const alsoAnswered = [
        ...proposal.questions.map(({ kind }) => kind),
        ...(proposal.rivals > 0 ? ['proposal'] : []),
      ];
      const kinds = alsoAnswered
        .map((kind) => (kind === 'proposal' ? 'other proposals' : nameOfKind(kind)))
        .join(' and ');
      const [nextStep, speech] = await afterApproval(writing, proposal);
      return {
        speech: kinds ? `${speech} That also answers: ${kinds}.` : speech,
        data: { proposalId, billId, outcome, approved: true, alsoAnswered, nextStep },
      };
    }),
});
