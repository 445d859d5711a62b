import { z } from 'zod';
import { button, buttons, countOf, plainCard } from '../../cards/blocks.js';
import { pagedTable } from '../../cards/paging.js';
import { reviewStale, writeAndReview } from '../../review/review.js';
import { revokeRule } from '../../decisions/standing-rules.js';
import { billName, listBills } from '../../ledger/bills/bills.js';
import { recordEvent } from '../../ledger/history/events.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { rulesVisibleTo } from '../../ledger/history/rules.js';
import { markBillStale } from '../../ledger/evidence/stale-vendors.js';
import { ruleSentence } from '../../policy/rules.js';
import { Refusal } from '../../values/refusal.js';
import { findBillToChange } from '../bills/may-change.js';
import { defineCommand, type Command } from '../command.js';
import { billField, flag, line, pageField, pageFor } from '../fields.js';
import { addRule } from './add.js';
import { coverageOf, namesOf } from './coverage.js';

const rules = defineCommand({
  name: 'rules',
  summary: 'The standing rules, and how often each has spared a card',
  input: z.object({ page: pageField }),
  who: 'member',
  async run(call, { page }) {
    const { member } = call;
    const ledger = await readLedger(call.services);
    const nameOf = await memberNames(ledger);
    const standing = await rulesVisibleTo(ledger, member);
    const bills = await listBills(ledger, member, { all: true });
    const visible = standing.map((rule) => ({ ...rule, covered: coverageOf(rule, standing, bills).covered }));
    const rows = visible.map((rule) => ({
      cells: [
        ruleSentence(rule),
        namesOf(rule.covered) || 'no bill',
        nameOf(rule.makerId),
        countOf(rule.uses, 'use'),
        rule.id,
      ],
      button:
        rule.makerId === member.id || member.isAdmin
          ? button('Revoke', 'rules revoke', { id: rule.id }, { style: 'danger' })
          : undefined,
    }));
    const listed = pagedTable(
      {
        columns: ['Rule', 'Covers', 'Made by', 'Used', 'Id'],
        rows,
        none: 'There are none, so everything that matters is asked about.',
      },
      pageFor(call, page),
      'rules',
    );
    return {
      card: {
        title: 'Rules',
        blocks: [...listed, ...buttons(button('Write a rule', 'rules add', {}, { opensForm: true }))],
      },
      data: visible.map((rule) => ({
        id: rule.id,
        sentence: ruleSentence(rule),
        uses: rule.uses,
        covers: rule.covered.map(billName),
        maker: nameOf(rule.makerId),
      })),
    };
  },
});

const revoke = defineCommand({
  name: 'rules revoke',
  summary: 'Revoke a rule, and stop what it had planned',
  arguments: ['id'],
  input: z.object({ id: line("the rule's id") }),
  who: 'member',
  async run({ services, member }, { id }) {
    const sentence = await writeLedger(services, async (writing) => {
      const rule = (await rulesVisibleTo(writing, member)).find((each) => each.id === id);
      if (!rule) throw new Refusal(`There is no standing rule "${id}". The command "rules" lists them.`);
      if (rule.makerId !== member.id && !member.isAdmin)
        throw new Refusal('Only its maker or an admin can revoke a rule.');
      await revokeRule(writing, rule, member.id);
      return ruleSentence(rule);
    });
    await reviewStale(services);
    return { card: plainCard('Revoked', `No longer in force: ${sentence}.`), data: { id, sentence } };
  },
});

const alwaysAsk = defineCommand({
  name: 'always-ask',
  summary: "Take back a bill's trust, so that its big renewals get a card",
  arguments: ['bill...'],
  input: z.object({ bill: billField, off: flag('let it earn trust again') }),
  who: 'member',
  run: ({ services, member }, { bill: typed, off = false }) =>
    writeAndReview(services, async (writing) => {
      const bill = await findBillToChange(writing, member, typed);
      await writing.db.bill.update({ where: { id: bill.id }, data: { distrusted: !off } });
      const summary = off
        ? 'Stable renewals may pass without a card again.'
        : 'Its big renewals are always asked about.';
      await recordEvent(writing, { type: 'bill.trust', billId: bill.id, memberId: member.id, summary });
      await markBillStale(writing, bill.id);
      return { card: plainCard(bill.vendor, summary), data: { id: bill.id, alwaysAsk: !off } };
    }),
});

export const ruleCommands: Command[] = [rules, addRule, revoke, alwaysAsk];
