import { z } from 'zod';
import { maySee, type Viewer } from '../../ledger/members/viewer.js';
import { Refusal } from '../../values/refusal.js';
import { parseTypedAmount } from '../../values/typed/amount.js';
import { groupBy } from '../../bills/lists.js';
import { billTable } from '../../cards/bills/bill-list-cards.js';
import { button, buttons, countOf, text } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { pageOf } from '../../cards/paging.js';
import { billName, isRunning, listBills } from '../../ledger/bills/bills.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { chargedLinesWith } from '../../platform/database/statement-rows.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { foldText } from '../../values/catalogue/spelling.js';
import { moneyOf, toDecimal, type Money } from '../../values/money.js';
import { findByName } from '../../values/name-search.js';
import { announcedPrices } from '../bills/announced-prices.js';
import { billJson } from '../bills/bill-json.js';
import { defineCommand } from '../command.js';
import { line, pageField, pageFor } from '../fields.js';

function searchable(bill: BillSummary, owner: string, lines: readonly string[]): string {
  const price = moneyOf(bill);
  const decimal = price ? toDecimal(price) : '';
  return [billName(bill), bill.category ?? '', owner, decimal, decimal.replace('.', ','), ...lines]
    .map(foldText)
    .join(' ');
}

/** The bank's own words for each bill that may hold one of the texts, from the accounts that the viewer may see. */
async function bankWords(ledger: Ledger, viewer: Viewer, texts: readonly string[]): Promise<Map<string, string[]>> {
  const accounts = await ledger.db.source.findMany({ where: { kind: 'account' } });
  const open = new Set(accounts.filter((account) => maySee(viewer, account)).map(({ id }) => id));
  if (open.size === 0) return new Map();
  const lines = await chargedLinesWith(ledger, texts);
  const seen = groupBy(
    lines.filter(({ sourceId }) => open.has(sourceId)),
    ({ billId }) => billId,
  );
  return new Map([...seen].map(([billId, own]) => [billId, own.map(({ words }) => words)]));
}

/** Whether the words are this price, however it is written: "£11.99", "11,99 €", "$1,200". */
function isPrice(typed: string, price: Money): boolean {
  try {
    const { amountMinor, currency } = parseTypedAmount(typed, price.currency);
    return amountMinor === price.amountMinor && currency === price.currency;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** The bills that have cost, or will cost, what a text says. The bank's own figure counts too. */
async function priceFinder({ db }: Ledger, texts: readonly string[]): Promise<(text: string, id: string) => boolean> {
  const figures = texts.filter((typed) => /\d/.test(typed));
  if (figures.length === 0) return () => false;
  const amounts = await db.$queryRaw<{ billId: string; amountMinor: bigint | number; currency: string }[]>`
    SELECT "billId", "amountMinor", "currency" FROM "Price"
    UNION SELECT "billId", "amountMinor", "currency" FROM "Charge"
    UNION SELECT "billId", "settledMinor", "settledCurrency" FROM "Charge" WHERE "settledMinor" IS NOT NULL`;
  const hits = figures.flatMap((typed) => {
    // Only an amount with the same digits is worth reading the text for.
    const digits = (figure: string): string => figure.replace(/\D/g, '').replace(/^0+|0+$/g, '');
    const wanted = digits(typed);
    return amounts
      .filter(
        ({ amountMinor, currency }) =>
          digits(String(amountMinor)) === wanted && isPrice(typed, { amountMinor: Number(amountMinor), currency }),
      )
      .map(({ billId }) => `${billId} ${typed}`);
  });
  const found = new Set(hits);
  return (typed, id) => found.has(`${id} ${typed}`);
}

function nothingFound(typed: string, bills: readonly BillSummary[]): Block[] {
  const names = bills.flatMap(({ vendor, plan, category }) => [vendor, plan, category].filter((name) => name !== null));
  const { matches, suggestion } = findByName(typed, names, (name) => name);
  const near = matches[0] ?? suggestion;
  if (!near)
    return [
      text('I looked at names, plans, categories, owners, prices and the words of their statement lines.'),
      ...buttons(button('All bills', 'list', { all: true })),
    ];
  return [text(`Did you mean ${near}?`), ...buttons(button('Search for that', 'search', { text: near.slice(0, 200) }))];
}

export const search = defineCommand({
  name: 'search',
  summary: "Find bills, also cancelled ones, by name, category, owner, price or the bank's words",
  arguments: ['text...'],
  input: z.object({ text: line('a few letters or words'), page: pageField }),
  who: 'member',
  async run(call, { text: typed, page }) {
    const ledger = await readLedger(call.services);
    const bills = await listBills(ledger, call.member, { all: true });
    const nameOf = await memberNames(ledger);
    const words = typed.split(/\s+/).map((word) => ({ word, folded: foldText(word) }));
    const lines = await bankWords(
      ledger,
      call.member,
      words.map(({ folded }) => folded),
    );
    const hasCost = await priceFinder(ledger, [typed, ...words.map(({ word }) => word)]);
    const named = new Set(findByName(typed, bills, ({ vendor }) => vendor).matches);
    const found = bills
      .filter((bill) => {
        const all = searchable(bill, nameOf(bill.ownerId), lines.get(bill.id) ?? []);
        const hasEveryWord = words.every(({ word, folded }) => all.includes(folded) || hasCost(word, bill.id));
        return named.has(bill) || bill.id === typed || hasEveryWord || hasCost(typed, bill.id);
      })
      .toSorted((a, b) => Number(named.has(b)) - Number(named.has(a)) || Number(isRunning(b)) - Number(isRunning(a)));
    const { items, footer } = pageOf(found, pageFor(call, page), { command: 'search', input: { text: typed } });
    return {
      card: {
        title: `${found.length > 0 ? countOf(found.length, 'bill') : 'No bill'} for "${typed}"`,
        blocks:
          found.length > 0
            ? [
                billTable(
                  items,
                  nameOf,
                  await announcedPrices(ledger, call.member),
                  call.surface === 'terminal',
                  ledger.today,
                ),
                ...footer,
              ]
            : nothingFound(typed, bills),
      },
      data: found.map((bill) => billJson(bill, nameOf)),
    };
  },
});
