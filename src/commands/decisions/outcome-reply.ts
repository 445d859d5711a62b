import { unfinishedActions } from '../../actions/action.js';
import { note, plainCard, text } from '../../cards/blocks.js';
import type { Card } from '../../ports/card.js';
import { decisionCard } from '../../cards/decisions/decision-card.js';
import type { Outcome } from '../../decisions/answer.js';
import { awaitedMemberId } from '../../review/card/deciders.js';
import { decisionById, liveDecision, type Decision } from '../../review/card/decision.js';
import { outcomeOf, progressOf } from '../../review/card/outcome.js';
import { viewOf } from '../../review/card/view.js';
import { lastKnownBill } from '../../ledger/bills/bills.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { memberById } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { Call, Reply } from '../command.js';

export async function cardFor(ledger: Ledger, { member, surface }: Call, decision: Decision): Promise<Card> {
  const card = decisionCard(await viewOf(ledger, decision), member.id);
  const hint = note(`To answer: renewals decide ${decision.id} ${decision.choices.join('|')}`);
  return surface === 'terminal' && decision.liveBillId ? { ...card, blocks: [...card.blocks, hint] } : card;
}

async function standing(ledger: Ledger, bill: BillSummary, decision: Decision | null): Promise<string> {
  const told = decision && (await outcomeOf(ledger, decision));
  if (told) return told;
  const progress = (await unfinishedActions(ledger, bill.id)).map((action) => progressOf(action, bill));
  return progress.join(' ') || `${bill.vendor} is ${bill.status}.`;
}

/** Tells whoever answered what came of it, with the next card if that is theirs to answer too. */
export async function outcomeReply(
  call: Call,
  outcome: Outcome,
  subject: { billId: string; decisionId: string | null },
): Promise<Reply> {
  const ledger = await readLedger(call.services);
  const bill = await lastKnownBill(ledger, subject.billId);
  const decision = subject.decisionId ? await decisionById(ledger, call.member, subject.decisionId) : null;
  const data = { outcome, billId: bill.id };
  const awaited = await memberById(ledger, await awaitedMemberId(ledger, bill));
  if (outcome === 'routed')
    return {
      data,
      card: plainCard(
        `Passed to ${awaited.name}`,
        `${bill.vendor} is for ${awaited.name} to decide, and your suggestion is on its way to them.`,
      ),
    };
  if (outcome === 'stale' && decision) {
    const card = await cardFor(ledger, call, decision);
    return {
      data,
      card: {
        ...card,
        blocks: [
          text({
            strong: 'The facts changed after that card was drawn, so nothing was decided. This is how it stands now.',
          }),
          ...card.blocks,
        ],
      },
    };
  }
  const sentence = await standing(ledger, bill, decision);
  if (outcome !== 'decided') return { data, card: plainCard('Already decided', sentence) };

  const next = await liveDecision(ledger, bill.id);
  if (
    next?.state === 'open' &&
    awaited.id === call.member.id &&
    next.findings.some(({ kind }) => kind === 'manual_step')
  ) {
    return { data: { ...data, nextDecisionId: next.id }, card: await cardFor(ledger, call, next) };
  }
  return { data, card: plainCard(bill.vendor, sentence), shownOnCard: decision !== null };
}
