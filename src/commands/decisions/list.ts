import { z } from 'zod';
import { button, countOf, heading, plainCard } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { headlineOf } from '../../cards/decisions/finding-text.js';
import { pageOf } from '../../cards/paging.js';
import { liveDecision, openDecisions } from '../../review/card/decision.js';
import { findBill } from '../../ledger/bills/bills.js';
import { readLedger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { formatDate } from '../../values/dates.js';
import { defineCommand } from '../command.js';
import { billField, pageField, pageFor } from '../fields.js';
import { cardFor } from './outcome-reply.js';

export const decisions = defineCommand({
  name: 'decisions',
  summary: 'The open decisions',
  arguments: ['bill...'],
  input: z.object({ bill: billField.optional().describe("only this bill's card"), page: pageField }),
  who: 'member',
  async run(call, { bill, page }) {
    const ledger = await readLedger(call.services);
    const ofBill =
      bill === undefined ? undefined : await liveDecision(ledger, (await findBill(ledger, call.member, bill)).id);
    // Asking for one bill's card shows it even while it is put off.
    const open =
      ofBill === undefined ? await openDecisions(ledger, call.member) : ofBill ? [{ ...ofBill, state: 'open' }] : [];
    const nameOf = await memberNames(ledger);
    const data = open.map(({ id, bill: { id: billId, vendor, ownerId }, findings, choices, actBy }) => ({
      id,
      billId,
      vendor,
      findings: [...new Set(findings.map(({ kind }) => kind))],
      owner: nameOf(ownerId),
      choices,
      actBy,
    }));
    const [only] = open;
    if (!only)
      return { card: plainCard('Nothing needs deciding', bill ? 'This bill has no card.' : 'All is well.'), data };
    if (open.length === 1) return { card: await cardFor(ledger, call, only), data };

    const title = countOf(open.length, 'open decision');
    const { items, footer } = pageOf(open, pageFor(call, page), { command: 'decisions', input: {} });
    if (call.surface === 'terminal') {
      const blocks: Block[] = [];
      for (const decision of items)
        blocks.push(heading(headlineOf(decision)), ...(await cardFor(ledger, call, decision)).blocks);
      return { card: { title, blocks: [...blocks, ...footer] }, data };
    }
    const rows = items.map((decision) => ({
      cells: [
        headlineOf(decision),
        nameOf(decision.bill.ownerId),
        decision.actBy && decision.actBy >= ledger.today ? `by ${formatDate(decision.actBy)}` : 'no deadline',
      ],
      button: button('Open', 'decisions', { bill: decision.billId }),
    }));
    return {
      card: { title, blocks: [{ type: 'table', columns: ['Decision', 'Owner', 'Act'], rows }, ...footer] },
      data,
    };
  },
});
