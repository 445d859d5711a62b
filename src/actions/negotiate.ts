import { raiseRequest } from '../ledger/history/findings.js';
import type { Writing } from '../ledger/ledger.js';
import { recordInstruction, type Author } from '../ledger/evidence/instructions.js';
import type { BillSummary } from '../policy/bill-summary.js';
import type { Money } from '../values/money.js';
import { Refusal } from '../values/refusal.js';
import { correspondenceOf, moveAction, type Action } from './action.js';
import { closeCorrespondence, withdrawRequests } from './hand-over.js';
import { intentOf, planMail, type Plan } from './plan.js';

const MOST_ROUNDS = 3;

type Answer = Pick<Plan, 'standsIn' | 'decisionId' | 'wording'> & { memberId: string };

function roundsLeftIn(correspondence: readonly Action[]): number {
  return MOST_ROUNDS - correspondence.filter(({ step }) => step === 'opening' || step === 'counter').length;
}

export async function raiseOffer(
  writing: Writing,
  action: Action,
  reply: { id: string; offer: Money | null; quote: string },
): Promise<void> {
  const correspondence = await correspondenceOf(writing, action);
  await withdrawRequests(writing, action.billId, correspondence);
  await moveAction(writing, action, { state: 'manual' });
  await raiseRequest(writing, action.billId, {
    facts: {
      kind: 'counter_offer',
      actionId: action.id,
      offer: reply.offer,
      quote: reply.quote,
      roundsLeft: roundsLeftIn(correspondence),
    },
    subject: `${action.id} ${reply.id}`,
    actBy: action.details.actBy,
  });
}

/** Bargaining over a retention offer means staying, so the cancellation that drew it is off. */
async function answerOffer(
  writing: Writing,
  bill: BillSummary,
  offered: Action,
  answer: Answer & Pick<Plan, 'step' | 'target'>,
): Promise<Action> {
  await closeCorrespondence(writing, offered, 'done');
  if (offered.request === 'cancel') await recordInstruction(writing, bill.id, { kind: 'cancel_abandoned' }, answer);
  const request = offered.request === 'cancel' ? 'negotiate' : offered.request;
  return planMail(writing, bill, {
    ...intentOf(offered),
    ...answer,
    request,
    ruleId: null,
    actBy: offered.details.actBy,
    after: offered,
  });
}

export async function counterOffer(
  writing: Writing,
  bill: BillSummary,
  offered: Action,
  answer: Answer & { target: Money },
): Promise<Action> {
  if (roundsLeftIn(await correspondenceOf(writing, offered)) <= 0) {
    throw new Refusal(`There have been ${MOST_ROUNDS} rounds. Accept the offer, keep the bill as it is, or cancel.`);
  }
  return answerOffer(writing, bill, offered, { ...answer, step: 'counter' });
}

export function acceptOffer(
  writing: Writing,
  bill: BillSummary,
  offered: Action,
  answer: Answer & { target: Money | null },
): Promise<Action> {
  return answerOffer(writing, bill, offered, { ...answer, step: 'accept' });
}

/** A price is agreed once the vendor has been told. The next charge is held against it. */
export async function recordAgreement(
  writing: Writing,
  { step, billId, details }: Action,
  author: Author,
): Promise<void> {
  if (step === 'accept' && details.target)
    await recordInstruction(writing, billId, { kind: 'agree_price', price: details.target }, author);
}
