import { unfinishedActions } from '../actions/action.js';
import { recordEvent } from '../ledger/history/events.js';
import type { Writing } from '../ledger/ledger.js';
import type { Member } from '../ledger/members/members.js';
import { markBillStale } from '../ledger/evidence/stale-vendors.js';
import type { BillSummary } from '../policy/bill-summary.js';
import type { VendorRequest } from '../policy/finding.js';
import { Refusal } from '../values/refusal.js';
import { answerDecision, type Outcome } from './answer.js';
import { mayDecide } from '../review/card/deciders.js';
import { liveDecision } from '../review/card/decision.js';
import { fileProposal } from './proposals/proposals.js';
import { requestUnderWay, startRequest, type MailOptions } from './requests.js';

/** Cancel, Negotiate or Downgrade, with or without a card. Where the bill has a card that offers it, this answers the card. */
export async function askAnytime(
  writing: Writing,
  { bill, member, request, revision }: { bill: BillSummary; member: Member; request: VendorRequest; revision?: number },
  options: MailOptions,
): Promise<Outcome> {
  const decision = await liveDecision(writing, bill.id);
  if (decision?.choices.includes(request))
    return answerDecision(writing, { ...options, decisionId: decision.id, member, choice: request, revision });
  // A preview of a card that has since been answered must not start the request anew.
  if (revision !== undefined || (request === 'cancel' && bill.status === 'cancelled')) return 'already_decided';
  if (request === 'dispute')
    throw new Refusal(`No charge at ${bill.vendor} is in question, so there is nothing to dispute.`);
  if (request !== 'cancel' && bill.status !== 'active' && bill.status !== 'trial') {
    throw new Refusal(`${bill.vendor} is ${bill.status}, so there is nothing to ${request}.`);
  }
  const allowed = await mayDecide(writing, member, bill, false);
  if (!allowed) {
    if ((await unfinishedActions(writing, bill.id)).some((action) => action.request === request))
      return 'already_decided';
    await fileProposal(writing, bill, { memberId: member.id, proposer: member.name, choice: request, reason: '' });
    await recordEvent(writing, {
      type: 'decision.routed',
      billId: bill.id,
      memberId: member.id,
      summary: `Suggested to ${request} it, which was put to the owner.`,
    });
    return 'routed';
  }
  if (await requestUnderWay(writing, bill, request, options)) return 'already_decided';
  await startRequest(writing, { bill, member, request, decision: null }, options);
  await markBillStale(writing, bill.id);
  return 'decided';
}
