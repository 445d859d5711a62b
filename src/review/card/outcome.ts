import { actionOf, RECALLED, type Action } from '../../actions/action.js';
import { capitalised } from '../../cards/decisions/decision-card.js';
import { REQUEST_NOUNS } from '../../cards/decisions/finding-text.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { BillFacts } from '../../bills/bill.js';
import { formatDate } from '../../values/dates.js';
import type { Decision } from './decision.js';

/** Where a request stands. It never says more than has happened. */
export function progressOf(
  { request, step, state, recipient, notBefore, sentAt, details }: Action,
  bill: BillFacts,
): string {
  const mail = step === 'accept' ? 'acceptance' : step === 'counter' ? 'counter-offer' : REQUEST_NOUNS[request];
  switch (state) {
    case 'planned':
      if (step === 'follow_up') return `A follow-up to the ${mail} is going to ${recipient}.`;
      return notBefore
        ? `The ${mail} goes to ${recipient} on ${formatDate(notBefore)}.`
        : `The ${mail} is waiting to go to ${recipient}.`;
    case 'sending':
    case 'unknown':
      return `The ${mail} is on its way to ${recipient}.`;
    case 'sent':
      return `The ${mail} was sent to ${recipient}, and I am watching for the answer.`;
    case 'manual':
      if (details.refundDueOn && !details.reason)
        return `The ${mail} was made by hand, and I am watching for the refund.`;
      return details.reason === 'drafted'
        ? `The ${mail} waits in the owner's drafts.`
        : `The ${mail} needs a step from the owner, who has the details.`;
    case 'stopped':
      return `The ${mail} was called off.`;
    case 'done':
      if (request === 'cancel' && bill.status === 'cancelled') return 'It is cancelled.';
      return sentAt ? `The ${mail} was sent to ${recipient}.` : `${capitalised(mail)} done by hand.`;
  }
}

export async function outcomeOf({ db }: Ledger, decision: Decision): Promise<string | null> {
  if (decision.state === 'open') return null;
  const latest = await db.action.findFirst({
    where: { decisionId: decision.id, NOT: RECALLED },
    orderBy: { plannedAt: 'desc' },
  });
  return [decision.outcome, latest && progressOf(actionOf(latest), decision.bill)].filter(Boolean).join(' ');
}
