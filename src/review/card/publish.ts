import { isOwnersAlone } from '../../bills/doubt.js';
import { decisionCard } from '../../cards/decisions/decision-card.js';
import { withdrawnCard } from '../../cards/notices.js';
import { isRequest } from '../../ledger/history/findings.js';
import { writeLedger, type LedgerStore, type Writing } from '../../ledger/ledger.js';
import { maySee } from '../../ledger/members/viewer.js';
import { REDRAW_JOB, rewrite, tell } from '../../outbox/messages.js';
import { hashOf } from '../../platform/ids.js';
import type { JobKind } from '../../platform/jobs/job.js';
import { isIntermediary } from '../../bills/senders/standing.js';
import { decisionById, type Decision } from './decision.js';
import { viewOf } from './view.js';

/** A further copy of a card, for one member, and the occasion that makes it a new message. */
export interface ExtraCopy {
  to: string;
  occasion: string;
}

/** The one unknown sender on whose word a new bill's card rests, as a hash, since the message outlives the bill. */
function newSenderOf({ bill: { senders, origin, accountId }, findings }: Decision): string | null {
  const isIntroduction = findings.some(({ kind }) => kind === 'new_vendor' || kind === 'trial_converting');
  const sender = senders.at(-1)?.id;
  return isIntroduction && origin === 'new' && !accountId && sender && !isIntermediary(sender) ? hashOf(sender) : null;
}

/** Draws every copy of a decision's card anew, and posts those that an open decision still lacks. */
export async function publishDecision(writing: Writing, id: string, extra: readonly ExtraCopy[] = []): Promise<void> {
  const decision = await decisionById(writing, 'system', id);
  if (!decision) return;
  const { bill, state, showing, actBy } = decision;
  const view = await viewOf(writing, decision);
  const messages = await writing.db.message.findMany({ where: { decisionId: id } });
  for (const message of messages) {
    const { memberId } = message;
    const visible = maySee(memberId === null ? 'channel' : { id: memberId }, bill);
    const superseded = !message.key.startsWith(`decision:${id}:${showing}:`);
    await rewrite(
      writing,
      message,
      visible ? decisionCard(view, memberId) : withdrawnCard(),
      !visible || superseded || state !== 'open',
    );
  }
  if (state !== 'open') return;

  const direct = isOwnersAlone(bill) || decision.findings.every(isRequest);
  const awaitedId = (view.deputy ?? view.owner).id;
  const home = direct ? awaitedId : null;
  const copies = [{ to: home, occasion: 'card' }, ...extra];
  // Whatever can wait until the morning does.
  const urgent = actBy === writing.today;
  for (const { to, occasion } of copies) {
    const key = `decision:${id}:${showing}:${occasion}:${to ?? 'channel'}`;
    if (messages.some((message) => message.key === key)) continue;
    const about = { billId: bill.id, decisionId: id, alertsId: to ?? awaitedId, sender: newSenderOf(decision) };
    await tell(writing, { ...about, key, to, urgent, card: decisionCard(view, to) });
  }
}

export function redrawJob(store: LedgerStore): JobKind {
  return {
    name: REDRAW_JOB,
    run: (id) => writeLedger(store, (writing) => publishDecision(writing, id)),
    pending: () => Promise.resolve([]),
  };
}
