import { z } from 'zod';
import { findingText } from '../../cards/decisions/finding-text.js';
import { obstacleToApproval } from '../../decisions/proposals/answer-proposal.js';
import { OBSTACLES, type OpenProposal } from '../../decisions/proposals/proposal-tray.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { FindingFacts } from '../../policy/finding.js';
import { dateInZone } from '../../values/time-zones.js';
import { untrusted, visibleText } from './untrusted.js';

export const findingSchema = z.object({
  kind: z.string().describe('Such as price_rise, trial_converting or double_charge.'),
  untrustedText: untrusted("The card's words for it, which name the vendor and may quote it."),
});

export const proposalSchema = z.object({
  proposalId: z.string(),
  billId: z.string(),
  vendor: untrusted("The vendor's name."),
  owner: z.string().describe('The member who decides.'),
  assistant: z.string().describe('The assistant or member who proposed it.'),
  choice: z.string(),
  reason: untrusted("The proposer's reason."),
  proposedOn: z.string(),
  alsoAnswers: z.array(findingSchema).describe('What else is on the card. An approval answers these too.'),
  needsCard: z
    .enum(OBSTACLES)
    .nullable()
    .describe(
      "Null where this member's approving token can approve it. Otherwise why not: " +
        "the bill is somebody else's, the action is hard to undo, the facts changed since, or the card asks more than this answers.",
    ),
});

export function findingRecord(facts: FindingFacts, bill: BillSummary): z.output<typeof findingSchema> {
  const { headline, detail } = findingText(facts, bill);
  return { kind: facts.kind, untrustedText: visibleText(`${headline}. ${detail}`) };
}

export function proposalRecord(
  proposal: OpenProposal,
  { household }: Ledger,
  nameOf: (memberId: string) => string,
): z.output<typeof proposalSchema> {
  const { id, bill, assistant, choice, reason, createdAt, questions } = proposal;
  return {
    proposalId: id,
    billId: bill.id,
    vendor: visibleText(bill.vendor),
    owner: nameOf(bill.ownerId),
    assistant,
    choice,
    reason: visibleText(reason),
    proposedOn: dateInZone(createdAt, household.timezone),
    alsoAnswers: questions.map((question) => findingRecord(question, bill)),
    needsCard: obstacleToApproval(proposal, true),
  };
}
