import { z } from 'zod';
import { button, buttons, note, plainCard, text } from '../../cards/blocks.js';
import type { Block, Form } from '../../ports/card.js';
import { RULES_CAN_BE_REVOKED } from '../../cards/rule-cards.js';
import { answerDecision, findDecision } from '../../decisions/answer.js';
import type { Decision } from '../../review/card/decision.js';
import { reviewStale, writeAndReview } from '../../review/review.js';
import { ruleFor } from '../../decisions/standing-rules.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { CHOICES } from '../../policy/finding.js';
import { ruleSentence } from '../../policy/rules.js';
import { Refusal } from '../../values/refusal.js';
import { parseTypedDate } from '../../values/typed/date.js';
import { defineCommand } from '../command.js';
import { flag, line } from '../fields.js';
import { mailFlags, mailOptions } from './mail-flags.js';
import { outcomeReply } from './outcome-reply.js';

function counterForm({ id, revision, bill }: Decision): Form {
  return {
    title: 'Make a counter-offer',
    intro: [`Your price goes to ${bill.vendor} in the same thread.`],
    fields: [
      {
        name: 'target',
        label: `Your price${bill.currency ? `, in ${bill.currency}` : ''}`,
        type: 'text',
        required: true,
      },
    ],
    submitLabel: 'Send',
    press: { command: 'decide', input: { id, revision, choice: 'counter' } },
  };
}

export const decide = defineCommand({
  name: 'decide',
  summary: 'Answer an open decision',
  arguments: ['id', 'choice'],
  input: mailFlags.extend({
    id: line("the decision's id"),
    choice: z.string().toLowerCase().pipe(z.enum(CHOICES)).describe(CHOICES.join(', ')),
    until: line('with later: the day on which the card returns').optional(),
    always: flag('also grant the rule that gives this answer from now on'),
  }),
  who: 'member',
  async run(call, { id, choice, always, until, ...flags }) {
    const { services, member } = call;
    const ledger = await readLedger(services);
    const decision = await findDecision(ledger, member, id);
    if (choice === 'counter' && !flags.target && call.surface !== 'terminal' && decision.liveBillId) {
      return {
        card: plainCard('Make a counter-offer', `Type: decide ${id} counter --target PRICE`),
        data: null,
        form: counterForm(decision),
      };
    }
    if (until !== undefined && choice !== 'later') throw new Refusal('Only Later takes a day.');
    const answer = {
      ...mailOptions(flags, decision.bill.currency ?? ledger.household.currency),
      decisionId: id,
      member,
      choice,
      always,
      until: until === undefined ? undefined : parseTypedDate(until, ledger.today),
      revision: flags.revision,
    };
    // A new rule has every bill judged again, which is too much for one transaction.
    const outcome = await (always ? writeLedger : writeAndReview)(services, (writing) =>
      answerDecision(writing, answer),
    );
    if (always) await reviewStale(services);
    return outcomeReply(call, outcome, { billId: decision.billId, decisionId: id });
  },
});

export const always = defineCommand({
  name: 'always',
  summary: 'Show the rules that would answer a decision from now on',
  arguments: ['id'],
  input: mailFlags.pick({ revision: true }).extend({ id: line("the decision's id") }),
  who: 'member',
  unlisted: true,
  async run(call, { id }) {
    const ledger = await readLedger(call.services);
    const decision = await findDecision(ledger, call.member, id);
    if (!decision.liveBillId) return outcomeReply(call, 'already_decided', { billId: decision.billId, decisionId: id });
    const blocks: Block[] = [];
    const sentences: string[] = [];
    let refusal: Refusal | undefined;
    for (const choice of (['keep', 'cancel'] as const).filter((each) => decision.choices.includes(each))) {
      try {
        const sentence = ruleSentence(await ruleFor(ledger, decision, call.member, choice));
        const grant = button(
          choice === 'keep' ? 'Keep, and grant this rule' : 'Cancel, and grant this rule',
          'decide',
          { id, revision: decision.revision, choice, always: true },
        );
        sentences.push(sentence);
        blocks.push(text({ strong: `${sentence}.` }), ...buttons(grant));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusal ??= error;
      }
    }
    if (sentences.length === 0) throw refusal ?? new Refusal('No rule can answer this.');
    return {
      card: { title: 'Answer this, and stop being asked', blocks: [...blocks, note(RULES_CAN_BE_REVOKED)] },
      data: sentences,
    };
  },
});
