import { z } from 'zod';
import { billTable } from '../../cards/bills/bill-list-cards.js';
import { button, buttons, countOf, text } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { pageOf } from '../../cards/paging.js';
import { billName, isRunning, listBills } from '../../ledger/bills/bills.js';
import { readLedger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { foldText } from '../../values/catalogue/spelling.js';
import { moneyOf, toDecimal } from '../../values/money.js';
import { findByName } from '../../values/name-search.js';
import { announcedPrices } from '../bills/announced-prices.js';
import { billJson } from '../bills/bill-json.js';
import { defineCommand } from '../command.js';
import { line, pageField, pageFor } from '../fields.js';

function searchable(bill: BillSummary, owner: string): string {
  const price = moneyOf(bill);
  const decimal = price ? toDecimal(price) : '';
  return foldText([billName(bill), bill.category, owner, decimal, decimal.replace('.', ',')].join(' '));
}

function nothingFound(typed: string, bills: readonly BillSummary[]): Block[] {
  const names = bills.flatMap(({ vendor, plan, category }) => [vendor, plan, category].filter((name) => name !== null));
  const { matches, suggestion } = findByName(typed, names, (name) => name);
  const near = matches[0] ?? suggestion;
  if (!near) return [text('I looked at names, plans, categories, owners and prices. "list --all" shows every bill.')];
  return [text(`Did you mean ${near}?`), ...buttons(button('Search for that', 'search', { text: near.slice(0, 200) }))];
}

export const search = defineCommand({
  name: 'search',
  summary: 'Find bills, also cancelled ones, by name, plan, category, owner or price',
  arguments: ['text...'],
  input: z.object({ text: line('a few letters or words'), page: pageField }),
  who: 'member',
  async run(call, { text: typed, page }) {
    const ledger = await readLedger(call.services);
    const bills = await listBills(ledger, call.member, { all: true });
    const nameOf = await memberNames(ledger);
    const words = foldText(typed).split(/\s+/);
    const named = new Set(findByName(typed, bills, ({ vendor }) => vendor).matches);
    const found = bills
      .filter((bill) => {
        const all = searchable(bill, nameOf(bill.ownerId));
        return named.has(bill) || bill.id === typed || words.every((word) => all.includes(word));
      })
      .toSorted((a, b) => Number(named.has(b)) - Number(named.has(a)) || Number(isRunning(b)) - Number(isRunning(a)));
    const { items, footer } = pageOf(found, pageFor(call, page), { command: 'search', input: { text: typed } });
    return {
      card: {
        title: `${found.length > 0 ? countOf(found.length, 'bill') : 'No bill'} for "${typed}"`,
        blocks:
          found.length > 0
            ? [
                billTable(items, nameOf, await announcedPrices(ledger, call.member), call.surface === 'terminal'),
                ...footer,
              ]
            : nothingFound(typed, bills),
      },
      data: found.map((bill) => billJson(bill, nameOf)),
    };
  },
});
