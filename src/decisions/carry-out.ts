import { actionById, moveAction, type Action } from '../actions/action.js';
import { confirmCancellation, overrule, overruleCancellation } from '../actions/cancel.js';
import { awaitRefund } from '../actions/dispute.js';
import { closeCorrespondence } from '../actions/hand-over.js';
import { acceptOffer, counterOffer, recordAgreement } from '../actions/negotiate.js';
import { intentOf, planMail } from '../actions/plan.js';
import { recordEvent } from '../ledger/history/events.js';
import { isRequest } from '../ledger/history/findings.js';
import type { Writing } from '../ledger/ledger.js';
import type { Member } from '../ledger/members/members.js';
import { recordInstruction } from '../ledger/evidence/instructions.js';
import { choicesFor, doneMeansNoNotice } from '../policy/choices.js';
import { priceBeingKept } from '../policy/coming-price.js';
import type { Choice, FindingFacts, VendorRequest } from '../policy/finding.js';
import { disputedTogether, isOwed } from '../policy/owed.js';
import { Refusal } from '../values/refusal.js';
import type { Decision } from '../review/card/decision.js';
import { requestUnderWay, startRequest, vouchFor, type MailOptions } from './requests.js';

type NewSender = Extract<FindingFacts, { kind: 'new_sender' }>;

interface Answered {
  writing: Writing;
  decision: Decision;
  member: Member;
  options: MailOptions;
  /** The actions whose step or offer is on the card. */
  waiting: Action[];
}

async function dropWaiting({ writing, member, waiting }: Answered, why: string): Promise<void> {
  for (const action of waiting) await overrule(writing, action, member.id, why);
}

async function keep(answered: Answered): Promise<void> {
  const { writing, decision, member } = answered;
  const { bill, findings } = decision;
  await dropWaiting(answered, 'the bill is kept');
  await overruleCancellation(writing, bill.id, member.id);
  if (findings.some(({ kind }) => kind === 'charge_after_cancel') && bill.status === 'cancelled') {
    await recordInstruction(writing, bill.id, { kind: 'edit', fields: { status: 'active' } }, { memberId: member.id });
  }
  const { price, interval } = priceBeingKept(bill, findings);
  await recordInstruction(writing, bill.id, { kind: 'accept_price', price, interval }, { memberId: member.id });
}

/** The cancellation that drew the offer on this card. */
function retained({ decision, waiting }: Answered): Action | undefined {
  const offer = decision.findings.find((facts) => facts.kind === 'counter_offer');
  return waiting.find(({ id, request }) => id === offer?.actionId && request === 'cancel');
}

/** Ignoring an offer to stay is not staying: the cancellation stands, and is chased like any other. */
async function ignore(answered: Answered): Promise<void> {
  const cancellation = retained(answered);
  if (cancellation) await moveAction(answered.writing, cancellation, { state: 'sent' });
  else await dropWaiting(answered, 'the owner dropped it');
}

async function askVendor(answered: Answered, request: VendorRequest): Promise<void> {
  const { writing, decision, member, options, waiting } = answered;
  const after = request === 'cancel' ? retained(answered) : undefined;
  if (after) {
    const word = {
      memberId: member.id,
      ruleId: null,
      standsIn: member.id !== decision.bill.ownerId,
      decisionId: decision.id,
    };
    await moveAction(writing, after, { state: 'done' });
    await planMail(writing, decision.bill, {
      ...intentOf(after),
      ...word,
      step: 'follow_up',
      actBy: after.details.actBy,
      wording: options.wording,
      after,
    });
    return;
  }
  for (const action of waiting) {
    if (action.request === 'cancel' && request !== 'cancel')
      await overrule(writing, action, member.id, `the owner chose to ${request}`);
    else await closeCorrespondence(writing, action, 'stopped');
  }
  if (request !== 'dispute' && (await requestUnderWay(writing, decision.bill, request, options))) return;
  await startRequest(writing, { bill: decision.bill, member, request, decision }, options);
}

async function done({ writing, decision, member, waiting }: Answered): Promise<void> {
  const author = { memberId: member.id };
  const { id: billId } = decision.bill;
  for (const action of waiting) {
    if (action.request === 'cancel') await confirmCancellation(writing, action, author);
    else if (!(await awaitRefund(writing, action))) await closeCorrespondence(writing, action, 'done');
    await recordAgreement(writing, action, author);
    await recordEvent(writing, {
      type: 'action.done',
      billId,
      ...author,
      summary: `Finished the request to ${action.request} by hand.`,
    });
  }
  if (doneMeansNoNotice(decision.bill, decision.findings))
    await recordInstruction(writing, billId, { kind: 'edit', fields: { noticePeriod: null } }, author);
  for (const facts of decision.findings.map((one) => (one.kind === 'missed' ? one.finding : one))) {
    if ('dueOn' in facts) await recordInstruction(writing, billId, { kind: 'settled', dueOn: facts.dueOn }, author);
  }
}

async function acceptSender(
  { writing, decision: { bill }, member }: Answered,
  { sender, isProven, vendorKey }: NewSender,
): Promise<void> {
  if (member.id !== bill.ownerId) throw new Refusal("Only the bill's owner can say who its vendor is.");
  await recordInstruction(
    writing,
    bill.id,
    { kind: 'accept_sender', vendorKey, sender, isProven },
    { memberId: member.id },
  );
}

/** Done says nothing of a renewal or a rise that shared the card, and only some answers speak of money that is owed. */
function leavesOpen({ bill, findings }: Decision, choice: Choice, facts: FindingFacts): boolean {
  if (choice === 'done' && facts.kind === 'notice_unknown') return !doneMeansNoNotice(bill, findings);
  if (choice === 'done') return !choicesFor(bill, [facts]).includes('done');
  if (!isOwed(facts) || choice === 'ignore') return false;
  return choice === 'dispute'
    ? !disputedTogether(findings).includes(facts)
    : choice !== 'keep' || !findings.every(isOwed);
}

/** The next review raises them anew. */
async function reopenUnanswered(writing: Writing, decision: Decision, choice: Choice): Promise<void> {
  const unanswered = decision.findingRows.filter((row, at) => {
    const facts = decision.findings[at];
    return facts && !isRequest(row) && leavesOpen(decision, choice, facts);
  });
  if (unanswered.length === 0) return;
  await writing.db.finding.updateMany({
    where: { id: { in: unanswered.map(({ id }) => id) } },
    data: { state: 'withdrawn' },
  });
}

async function answerVendor(
  { writing, decision, member, options, waiting }: Answered,
  choice: 'accept' | 'counter',
): Promise<void> {
  const { bill } = decision;
  const answer = {
    memberId: member.id,
    standsIn: member.id !== bill.ownerId,
    decisionId: decision.id,
    wording: options.wording,
  };
  const offer = decision.findings.find((facts) => facts.kind === 'counter_offer');
  const offered = waiting.find(({ id }) => id === offer?.actionId);
  if (offer && offered) {
    if (choice === 'accept') await acceptOffer(writing, bill, offered, { ...answer, target: offer.offer });
    else if (options.target) await counterOffer(writing, bill, offered, { ...answer, target: options.target });
    else throw new Refusal('A counter-offer needs your price. Add --target, such as --target 12.99.');
    return;
  }
  // Otherwise it is the address that is accepted, and the same mail may now go there.
  for (const action of waiting.filter(({ details }) => details.reason === 'confirm_address')) {
    const { subject, body, details } = action;
    const recipient = await vouchFor(writing, bill, member, options.to ?? action.recipient ?? '');
    // A cancellation from the template is written anew, with the day on which it leaves.
    const isFinal = action.request !== 'cancel' || details.writtenBy;
    const wording = isFinal ? { subject: subject ?? undefined, body: body ?? undefined } : undefined;
    await closeCorrespondence(writing, action, 'stopped');
    await planMail(writing, bill, {
      ...intentOf(action),
      ...answer,
      ruleId: null,
      recipient,
      wording,
      actBy: details.actBy,
      target: details.target,
      charge: details.charge && { ...details.charge, proof: 'statement' },
    });
  }
}

/** Does what a choice says, for every finding on the card. */
export async function carryOut(
  writing: Writing,
  decision: Decision,
  member: Member,
  choice: Exclude<Choice, 'later'>,
  options: MailOptions,
): Promise<void> {
  const waiting: Action[] = [];
  for (const facts of decision.findings) {
    const action = 'actionId' in facts ? await actionById(writing, facts.actionId) : null;
    if (action) waiting.push(action);
  }
  const answered = { writing, decision, member, options, waiting };
  const sender = decision.findings.find((facts) => facts.kind === 'new_sender');
  if (choice === 'accept' && sender) await acceptSender(answered, sender);
  else if (choice === 'keep') await keep(answered);
  else if (choice === 'ignore') await ignore(answered);
  else if (choice === 'done') await done(answered);
  else if (choice === 'accept' || choice === 'counter') await answerVendor(answered, choice);
  else await askVendor(answered, choice);
  await reopenUnanswered(writing, decision, choice);
}
