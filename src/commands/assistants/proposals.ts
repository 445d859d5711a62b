import { z } from 'zod';
import { button, buttons, countOf, note, plainCard, text } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { findingText } from '../../cards/decisions/finding-text.js';
import { pageOf } from '../../cards/paging.js';
import { answerProposal, OBSTACLE_TEXT, obstacleToApproval } from '../../decisions/proposals/answer-proposal.js';
import { openProposals, type OpenProposal } from '../../decisions/proposals/proposal-tray.js';
import { writeAndReview } from '../../review/review.js';
import { billName } from '../../ledger/bills/bills.js';
import { readLedger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { defineCommand, type Command, type Surface } from '../command.js';
import { outcomeReply } from '../decisions/outcome-reply.js';
import { line, pageField, pageFor } from '../fields.js';
import { proposalRecord } from './proposal-record.js';

function proposalBlocks(proposal: OpenProposal, surface: Surface): Block[] {
  const { id, bill, assistant, choice, reason, questions } = proposal;
  const obstacle = obstacleToApproval(proposal, false);
  const others = questions.map((question) => findingText(question, bill).headline).join('; ');
  const aside = obstacle ? OBSTACLE_TEXT[obstacle] : others && `Approving also answers: ${others}.`;
  const controls = buttons(
    !obstacle && button(`Approve: ${choice}`, 'proposals approve', { id }, { style: 'primary' }),
    obstacle !== 'not_yours' && button('Reject', 'proposals reject', { id }),
    button('Open its card', 'decisions', { bill: bill.id }),
  );
  return [
    text({ strong: `${assistant} proposes to ${choice} ${billName(bill)}.` }, ...(aside ? [` ${aside}`] : [])),
    ...(reason ? [{ type: 'quote' as const, text: reason }] : []),
    ...(surface === 'terminal' ? [note(`To answer: renewals proposals approve|reject ${id}`)] : controls),
  ];
}

const tray = defineCommand({
  name: 'proposals',
  summary: 'What assistants and other members have proposed',
  input: z.object({ page: pageField }),
  who: 'member',
  async run(call, { page }) {
    const ledger = await readLedger(call.services);
    const open = await openProposals(ledger, call.member);
    const nameOf = await memberNames(ledger);
    const data = open.map((proposal) => proposalRecord(proposal, ledger, nameOf));
    if (open.length === 0) return { card: plainCard('No proposals', 'Nothing is waiting in the tray.'), data };
    const { items, footer } = pageOf(open, pageFor(call, page), { command: 'proposals', input: {} });
    const blocks = items.flatMap((proposal) => proposalBlocks(proposal, call.surface));
    return { card: { title: countOf(open.length, 'proposal'), blocks: [...blocks, ...footer] }, data };
  },
});

function answerCommand(word: 'approve' | 'reject', summary: string): Command {
  return defineCommand({
    name: `proposals ${word}`,
    summary,
    arguments: ['id'],
    input: z.object({ id: line("the proposal's id") }),
    who: 'member',
    async run(call, { id }) {
      const approve = word === 'approve';
      const { billId, proposal } = await writeAndReview(call.services, (writing) =>
        answerProposal(writing, { proposalId: id, approve, member: call.member }),
      );
      if (proposal && !approve) {
        const card = plainCard('Rejected', `Nothing about ${billName(proposal.bill)} was changed.`);
        return { card, data: { outcome: 'decided', billId } };
      }
      const subject = { billId, decisionId: proposal?.finding.decisionId ?? null };
      return { ...(await outcomeReply(call, proposal ? 'decided' : 'already_decided', subject)), shownOnCard: false };
    },
  });
}

export const proposalCommands: Command[] = [
  tray,
  answerCommand('approve', 'Do what a proposal says'),
  answerCommand('reject', 'Turn a proposal down, and leave the rest of its card open'),
];
