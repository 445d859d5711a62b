import { z } from 'zod';
import { billTable, isDueBetween, runningCost } from '../../cards/bills/bill-list-cards.js';
import { button, buttons, countOf, note, text } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { pageOf } from '../../cards/paging.js';
import { listAccounts } from '../../ledger/evidence/accounts.js';
import { listBills } from '../../ledger/bills/bills.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { visibleTo } from '../../ledger/members/viewer.js';
import { loadRates } from '../../ledger/rates.js';
import { homeTotal } from '../../bills/home-money.js';
import { conversionNote, totalText } from '../../cards/total-text.js';
import { addDays, formatDate } from '../../values/dates.js';
import { defineCommand } from '../command.js';
import { flag, pageFor, pageField, wholeNumber } from '../fields.js';
import { announcedPrices, paymentsDue } from './announced-prices.js';
import { billJson } from './bill-json.js';

const NO_BILLS = 'Connect a mailbox with "connect gmail", import a statement, or add a bill with "add".';

async function freshness(ledger: Ledger, viewer: { id: string }): Promise<Block[]> {
  const accounts = (await listAccounts(ledger, viewer))
    .filter(({ closedOn }) => !closedOn)
    .map(({ name, coveredTo }) => `${name} to ${formatDate(coveredTo)}`);
  return accounts.length > 0 ? [note(`Statements: ${accounts.join('; ')}.`)] : [];
}

export const list = defineCommand({
  name: 'list',
  summary: 'Every bill, soonest first',
  input: z.object({ all: flag('also cancelled and ended bills'), page: pageField }),
  who: 'member',
  async run(call, { all = false, page }) {
    const ledger = await readLedger(call.services);
    const bills = await listBills(ledger, call.member, { all });
    const nameOf = await memberNames(ledger);
    const announced = await announcedPrices(ledger, call.member);
    const { items, footer } = pageOf(bills, pageFor(call, page), { command: 'list', input: { all } });
    const blocks =
      bills.length > 0
        ? [
            billTable(items, nameOf, announced, call.surface === 'terminal', ledger.today),
            ...footer,
            ...runningCost(bills, announced, await loadRates(ledger)),
          ]
        : [text(NO_BILLS)];
    return {
      card: {
        title: bills.length > 0 ? countOf(bills.length, 'bill') : 'No bills yet',
        blocks: [...blocks, ...(await freshness(ledger, call.member))],
      },
      data: bills.map((bill) => billJson(bill, nameOf)),
    };
  },
});

export const upcoming = defineCommand({
  name: 'upcoming',
  summary: 'What is coming, and what it costs',
  arguments: ['days'],
  input: z.object({
    days: wholeNumber(1, 730).default(30).describe('how far to look; 30 unless given'),
    page: pageField,
  }),
  who: 'member',
  async run(call, { days, page }) {
    const ledger = await readLedger(call.services);
    const last = addDays(ledger.today, days);
    const bills = await listBills(ledger, call.member);
    const due = bills.filter((bill) => isDueBetween(bill, ledger.today, last));
    const nameOf = await memberNames(ledger);
    const open = await ledger.db.decision.count({ where: { state: 'open', bill: visibleTo(call.member) } });
    const announced = await announcedPrices(ledger, call.member);
    const { items, footer } = pageOf(due, pageFor(call, page), { command: 'upcoming', input: { days } });
    const rates = await loadRates(ledger);
    const prices = paymentsDue(due, announced, ledger.today, last).flatMap(({ price }) => price ?? []);
    const total = homeTotal(prices, rates);
    const coming =
      due.length > 0
        ? [
            billTable(items, nameOf, announced, call.surface === 'terminal', ledger.today),
            ...footer,
            text('Due in this time: ', { strong: totalText(total) }, '.'),
            ...conversionNote({ '': total }),
          ]
        : [text(bills.length > 0 ? 'Nothing is due.' : NO_BILLS)];
    return {
      card: {
        title: `The next ${countOf(days, 'day')}`,
        blocks: [
          ...coming,
          ...runningCost(bills, announced, rates),
          ...(open > 0 ? [text(`${countOf(open, 'decision')} ${open === 1 ? 'is' : 'are'} open.`)] : []),
          ...buttons(
            open > 0 && button('Open decisions', 'decisions', {}, { style: 'primary' }),
            button('All bills', 'list'),
            button('Add a bill', 'add', {}, { opensForm: true }),
          ),
        ],
      },
      data: due.map((bill) => billJson(bill, nameOf)),
    };
  },
});
