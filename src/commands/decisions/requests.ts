import { z } from 'zod';
import { unfinishedActions } from '../../actions/action.js';
import { overrule } from '../../actions/cancel.js';
import { plainCard } from '../../cards/blocks.js';
import { askAnytime } from '../../decisions/ask-anytime.js';
import { mayDecide } from '../../review/card/deciders.js';
import { writeAndReview } from '../../review/review.js';
import { findBill } from '../../ledger/bills/bills.js';
import { markBillStale } from '../../ledger/evidence/stale-vendors.js';
import type { VendorRequest } from '../../policy/finding.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand, type Command } from '../command.js';
import { billField } from '../fields.js';
import { mailFlags, mailOptions } from './mail-flags.js';
import { outcomeReply } from './outcome-reply.js';

function requestCommand(request: VendorRequest, summary: string): Command {
  return defineCommand({
    name: request,
    summary,
    arguments: ['bill...'],
    input: (request === 'cancel' ? mailFlags.omit({ target: true }) : mailFlags).extend({ bill: billField }),
    who: 'member',
    async run(call, { bill: typed, ...flags }) {
      const { member } = call;
      const { outcome, ...subject } = await writeAndReview(call.services, async (writing) => {
        const bill = await findBill(writing, member, typed);
        const live = await writing.db.decision.findUnique({ where: { liveBillId: bill.id }, select: { id: true } });
        const options = mailOptions(flags, bill.currency ?? writing.household.currency);
        return {
          outcome: await askAnytime(writing, { bill, member, request, revision: flags.revision }, options),
          billId: bill.id,
          decisionId: live?.id ?? null,
        };
      });
      return { ...(await outcomeReply(call, outcome, subject)), shownOnCard: false };
    },
  });
}

export const requestCommands: Command[] = [
  requestCommand('cancel', 'Cancel a bill: by mail, or with the steps to do it by hand'),
  requestCommand('negotiate', 'Ask the vendor for a better price'),
  requestCommand('downgrade', 'Ask the vendor for a smaller plan'),
  requestCommand('dispute', 'Dispute a charge that is on an open card'),
];

export const stop = defineCommand({
  name: 'stop',
  summary: 'Stop a mail that has not left yet, or the follow-up of one that has',
  arguments: ['bill...'],
  input: z.object({ bill: billField }),
  who: 'member',
  run: ({ services, member }, { bill: typed }) =>
    writeAndReview(services, async (writing) => {
      const bill = await findBill(writing, member, typed);
      if (!(await mayDecide(writing, member, bill, false)))
        throw new Refusal(`Only the owner of ${bill.vendor} can stop its mail.`);
      const actions = await unfinishedActions(writing, bill.id);
      if (actions.length === 0) throw new Refusal(`No mail to ${bill.vendor} is planned or waiting for an answer.`);
      for (const action of actions) await overrule(writing, action, member.id, 'the owner stopped it');
      const told = actions.some(({ claimedAt, step }) => claimedAt !== null || step !== 'opening')
        ? `Nothing more goes to ${bill.vendor}. A mail has already left, so tell them yourself if you have changed your mind.`
        : `Nothing goes to ${bill.vendor}, and the bill runs on.`;
      await markBillStale(writing, bill.id);
      return {
        card: plainCard('Stopped', told),
        data: { outcome: 'stopped', billId: bill.id },
      };
    }),
});
