import { z } from 'zod';
import { countOf } from '../../../cards/blocks.js';
import { openProposals, type OpenProposal } from '../../../decisions/proposals/proposal-tray.js';
import { nameOfKind } from '../../../ledger/history/findings.js';
import { readLedger } from '../../../ledger/ledger.js';
import { memberNames } from '../../../ledger/members/members.js';
import { proposalRecord, proposalSchema } from '../proposal-record.js';
import { spokenName } from '../untrusted.js';
import { nextOffsetField, offsetField, partOf } from './fields.js';
import { defineTool } from './tool.js';

function describeTray(open: readonly OpenProposal[]): string {
  const [newest] = open;
  if (!newest) return 'No proposals are waiting.';
  const { assistant, choice, bill, questions } = newest;
  const count =
    open.length === 1 ? 'One proposal is waiting:' : `${countOf(open.length, 'proposal')} are waiting. The newest:`;
  const kinds = questions.map(({ kind }) => nameOfKind(kind)).join(' and ');
  return `${count} ${assistant} proposes to ${choice} ${spokenName(bill.vendor)}.${kinds ? ` Also on its card: ${kinds}.` : ''}`;
}

export const listProposals = defineTool({
  name: 'list_proposals',
  title: 'List open proposals',
  description:
    'The tray: proposals that nobody has answered yet, newest first, each with whatever else an approval would answer.',
  scopes: ['advise', 'approve'],
  effect: 'reads',
  input: z.strictObject({ offset: offsetField }),
  output: z.object({ total: z.number().int(), proposals: z.array(proposalSchema), nextOffset: nextOffsetField }),
  untrustedFields: ['vendor', 'reason', 'untrustedText'],
  async run(store, { member }, { offset }) {
    const ledger = await readLedger(store);
    const open = await openProposals(ledger, member);
    const nameOf = await memberNames(ledger);
    const { items, nextOffset } = partOf(open, offset);
    const proposals = items.map((proposal) => proposalRecord(proposal, ledger, nameOf));
    return { speech: describeTray(open), data: { total: open.length, proposals, nextOffset } };
  },
});
