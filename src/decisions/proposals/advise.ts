import type { Assistant } from '../../ledger/members/assistants.js';
import type { Writing } from '../../ledger/ledger.js';
import { clearMarks, staleMarks } from '../../ledger/evidence/stale-vendors.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { Choice } from '../../policy/finding.js';
import { Refusal } from '../../values/refusal.js';
import { currentBill } from '../../review/review.js';
import { questionsAmong, openFindingsOf, proposableChoices } from '../../review/proposal-basis.js';
import { fileProposal } from './proposals.js';

/** One wording for a bill that is not there and for one that is private to somebody else. */
export const NO_SUCH_BILL = 'billId: there is no such bill. Take the id from list_upcoming_renewals.';

export interface Advice {
  billId: string;
  choice: Choice;
  reason: string;
}

function whyNot(choice: Choice, { status }: BillSummary): string {
  if (choice === 'dispute') return 'no charge on this bill is open to dispute';
  if (status === 'active' || status === 'trial') return `a request to ${choice} is already under way`;
  return `this bill is ${status === 'cancelling' ? 'being cancelled' : status}`;
}

/** Files an assistant's proposal, and puts it on the bill's card. */
export async function advise(
  writing: Writing,
  { member, scope, name, tokenId }: Assistant,
  { billId, choice, reason }: Advice,
): Promise<{ proposalId: string; bill: BillSummary; repeated: boolean }> {
  if (scope !== 'advise') throw new Refusal('An approving token cannot propose.');
  const bill = await currentBill(writing, member, billId);
  if (!bill) throw new Refusal(NO_SUCH_BILL);
  const open = await openFindingsOf(writing, bill.id);
  const sensible = await proposableChoices(writing, bill, questionsAmong(open));
  if (!sensible.includes(choice)) {
    const instead = sensible.length > 0 ? `Choose one of: ${sensible.join(', ')}.` : 'Nothing can be proposed for it.';
    throw new Refusal(`choice: "${choice}" cannot be proposed, since ${whyNot(choice, bill)}. ${instead}`);
  }
  const reviewed = (await staleMarks(writing)).length === 0;
  const proposalId = await fileProposal(writing, bill, {
    memberId: member.id,
    tokenId,
    proposer: name,
    choice,
    reason,
  });
  // The card is drawn and the bill untouched, so the review that a new finding calls for would find nothing to do.
  if (reviewed) await clearMarks(writing, await staleMarks(writing, writing.id));
  return { proposalId, bill, repeated: open.some(({ subject }) => subject === proposalId) };
}
