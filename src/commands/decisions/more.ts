import { z } from 'zod';
import { buttons, plainCard } from '../../cards/blocks.js';
import { answersOf } from '../../cards/decisions/answers.js';
import { headlineOf } from '../../cards/decisions/finding-text.js';
import { findDecision } from '../../decisions/answer.js';
import { readLedger } from '../../ledger/ledger.js';
import type { Form } from '../../ports/card.js';
import { returnDay, viewOf } from '../../review/card/view.js';
import { formatDate } from '../../values/dates.js';
import { defineCommand } from '../command.js';
import { line } from '../fields.js';
import { outcomeReply } from './outcome-reply.js';

const ofDecision = {
  arguments: ['id'],
  input: z.object({ id: line("the decision's id") }),
  who: 'member' as const,
  unlisted: true,
};

export const more = defineCommand({
  ...ofDecision,
  name: 'more',
  summary: 'Show the answers that a card has no room for',
  async run(call, { id }) {
    const ledger = await readLedger(call.services);
    const decision = await findDecision(ledger, call.member, id);
    if (!decision.liveBillId) return outcomeReply(call, 'already_decided', { billId: decision.billId, decisionId: id });
    // The channel's copy and the reader's own may show different ones.
    const view = await viewOf(ledger, decision);
    const others = [null, call.member.id]
      .flatMap((reader) => answersOf(view, reader).more)
      // A rule covers only its maker's own bills.
      .filter(({ press }) => press.command !== 'always' || call.member.id === view.owner.id);
    const distinct = new Map(others.map((one) => [JSON.stringify(one.press), one]));
    return { card: { title: headlineOf(decision), blocks: buttons(...distinct.values()) }, data: decision.choices };
  },
});

export const chooseDay = defineCommand({
  ...ofDecision,
  name: 'choose-day',
  summary: 'Ask for the day on which a card is to return',
  async run(call, { id }) {
    const ledger = await readLedger(call.services);
    const { billId, liveBillId, snoozedUntil, actBy, findings } = await findDecision(ledger, call.member, id);
    if (!liveBillId) return outcomeReply(call, 'already_decided', { billId, decisionId: id });
    const hint = actBy && actBy >= ledger.today ? `The last day to act is ${formatDate(actBy)}` : undefined;
    const value = snoozedUntil ?? returnDay(actBy, ledger.today, findings);
    const form: Form = {
      title: 'Ask me later',
      fields: [{ name: 'until', label: 'Ask me again on', type: 'date', required: true, value, hint }],
      submitLabel: 'Put it off',
      press: { command: 'decide', input: { id, choice: 'later' } },
    };
    return { card: plainCard(form.title, `Type: decide ${id} later --until DAY`), data: null, form };
  },
});
