import { z } from 'zod';
import { advise } from '../../../decisions/proposals/advise.js';
import { awaitedMemberId } from '../../../review/card/deciders.js';
import { PROPOSALS_A_DAY } from '../../../decisions/proposals/proposals.js';
import { PROPOSABLE } from '../../../review/proposal-basis.js';
import { writeLedger } from '../../../ledger/ledger.js';
import { memberById } from '../../../ledger/members/members.js';
import { spokenName, visibleText } from '../untrusted.js';
import { idField } from './fields.js';
import { defineTool } from './tool.js';

const LONGEST_REASON = 500;

export const proposeDecision = defineTool({
  name: 'propose_decision',
  title: 'Propose a decision',
  description:
    `Puts a choice to the bill's owner as a card that names you. It changes nothing else, and nothing happens unless the owner agrees. ` +
    `A repeat joins the open card. At most ${PROPOSALS_A_DAY} in 24 hours.`,
  scopes: ['advise'],
  effect: 'files',
  input: z.strictObject({
    billId: idField('From list_upcoming_renewals.'),
    choice: z.enum(PROPOSABLE).describe('One of the choices that get_renewal_detail lists for this bill.'),
    reason: z
      .string()
      .max(LONGEST_REASON)
      .refine((reason) => visibleText(reason) !== '', 'is empty')
      .describe('A sentence or two for the owner, resting on facts from the ledger.'),
  }),
  output: z.object({
    proposalId: z.string(),
    billId: z.string(),
    choice: z.string(),
    waitsFor: z.string().describe('The member who decides.'),
    repeated: z.boolean().describe('The same proposal was open already, and stands as it was.'),
  }),
  untrustedFields: [],
  run: (store, assistant, { billId, choice, reason }) =>
    writeLedger(store, async (writing) => {
      const advice = { billId, choice, reason: visibleText(reason) };
      const { proposalId, bill, repeated } = await advise(writing, assistant, advice);
      const decider = await memberById(writing, await awaitedMemberId(writing, bill));
      const agrees = decider.id === assistant.member.id ? 'you agree' : `${decider.name} agrees`;
      return {
        speech: `I have ${repeated ? 'already ' : ''}proposed to ${choice} ${spokenName(bill.vendor)}. Nothing happens unless ${agrees}.`,
        data: { proposalId, billId: bill.id, choice, waitsFor: decider.name, repeated },
      };
    }),
});
