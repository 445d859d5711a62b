import { factsOf, raiseRequest, withdrawFinding } from '../ledger/history/findings.js';
import type { Writing } from '../ledger/ledger.js';
import { markBillStale } from '../ledger/evidence/stale-vendors.js';
import { hashOf } from '../platform/ids.js';
import type { StepReason } from '../policy/finding.js';
import { correspondenceOf, moveAction, UNFINISHED, type Action } from './action.js';

/** Takes back what these actions asked of the owner. */
export async function withdrawRequests(writing: Writing, billId: string, actions: readonly Action[]): Promise<void> {
  const open = await writing.db.finding.findMany({ where: { billId, state: 'open' } });
  for (const finding of open) {
    const facts = factsOf(finding);
    if ('actionId' in facts && actions.some(({ id }) => id === facts.actionId)) await withdrawFinding(writing, finding);
  }
  await markBillStale(writing, billId);
}

function subjectOf({ id }: Action, reason: StepReason, quote: string | null): string {
  return `${id} ${reason} ${hashOf(quote ?? '').slice(0, 8)}`;
}

/** Puts a step that is `manual` on its owner's card. */
export function askOwner(writing: Writing, action: Action, reason: StepReason, quote: string | null): Promise<void> {
  const { id: actionId, billId, request, recipient: address, details } = action;
  return raiseRequest(writing, billId, {
    facts: { kind: 'manual_step', actionId, request, reason, address, quote },
    subject: subjectOf(action, reason, quote),
    actBy: details.actBy,
  });
}

/** The action can go no further by itself, so its owner is asked. */
export async function handToOwner(
  writing: Writing,
  action: Action,
  reason: StepReason,
  quote: string | null = null,
): Promise<void> {
  if (!(await moveAction(writing, action, { state: 'manual', details: { reason } }))) return;
  const { billId } = action;
  const subject = subjectOf(action, reason, quote);
  if ((await writing.db.finding.count({ where: { billId, kind: 'manual_step', subject } })) > 0) return;
  await withdrawRequests(writing, billId, await correspondenceOf(writing, action));
  await askOwner(writing, action, reason, quote);
}

/** Ends a correspondence: nothing more is sent for it, and nothing more is asked. */
export async function closeCorrespondence(writing: Writing, action: Action, state: 'done' | 'stopped'): Promise<void> {
  const actions = await correspondenceOf(writing, action);
  for (const each of actions.filter((candidate) => UNFINISHED.includes(candidate.state))) {
    await moveAction(writing, each, { state: each.state === 'planned' ? 'stopped' : state });
  }
  await withdrawRequests(writing, action.billId, actions);
}
