import { isPaidFor, monthlyCost, yearlyCost } from '../../bills/yearly.js';
import { atHome, homeTotal, sumOf, type HomeTotal } from '../../bills/home-money.js';
import { conversionNote, totalText } from '../../cards/total-text.js';
import { loadRates } from '../../ledger/rates.js';
import { priceText } from '../../cards/bills/bill-text.js';
import { button, buttons, countOf, heading, note, text } from '../../cards/blocks.js';
import type { Block, Card } from '../../ports/card.js';
import type { Call } from '../../commands/command.js';
import { cardFor } from '../../commands/decisions/outcome-reply.js';
import { runCommand } from '../../commands/run-command.js';
import { mayDecide } from '../../review/card/deciders.js';
import { openDecisions, type Decision } from '../../review/card/decision.js';
import { billName, listBills } from '../../ledger/bills/bills.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { partsOf, sharesByBill } from '../../ledger/bills/shares.js';
import { formatMoney, moneyOf } from '../../values/money.js';

const MOST_DECISIONS = 4;
const MOST_BILLS = 10;

async function myDecisions(ledger: Ledger, call: Call): Promise<Block[]> {
  const mine: Decision[] = [];
  for (const decision of await openDecisions(ledger, call.member)) {
    if (await mayDecide(ledger, call.member, decision.bill, decision.adminToldOn !== null)) mine.push(decision);
  }
  if (mine.length === 0) return [text('Nothing waits for you.')];
  const blocks: Block[] = [];
  for (const decision of mine.slice(0, MOST_DECISIONS)) {
    const card = await cardFor(ledger, call, decision);
    blocks.push(heading(card.title), ...card.blocks);
  }
  const more = mine.length > MOST_DECISIONS && button(`All ${countOf(mine.length, 'decision')}`, 'decisions');
  return [...blocks, ...buttons(more)];
}

/** A split bill counts by the member's share of it. */
async function whatIPay(ledger: Ledger, { member }: Call): Promise<Block[]> {
  const splits = await sharesByBill(ledger);
  const mine = (await listBills(ledger, member)).flatMap((bill) => {
    const shares = splits.get(bill.id) ?? [{ memberId: bill.ownerId, weight: 1 }];
    const [part, monthly, yearly] = [moneyOf(bill), monthlyCost(bill), yearlyCost(bill)].map(
      (whole) => whole && partsOf(whole, shares).find(({ memberId }) => memberId === member.id),
    );
    return part && monthly && yearly && isPaidFor(bill)
      ? { bill, part, monthly, yearly, shared: shares.length > 1 }
      : [];
  });
  if (mine.length === 0) return [text('Nothing that has a price and recurs.')];
  const rates = await loadRates(ledger);
  const worth = ({ yearly }: (typeof mine)[number]): number => (atHome(yearly, rates) ?? yearly).amountMinor;
  const dearest = mine.toSorted((a, b) => worth(b) - worth(a)).slice(0, MOST_BILLS);
  const rows = dearest.map(({ bill, part, shared }) => ({
    cells: [billName(bill), shared ? `${formatMoney(part)} of ${priceText(bill)}` : priceText(bill)],
  }));
  const totalOf = (period: 'monthly' | 'yearly'): HomeTotal =>
    homeTotal(
      mine.flatMap((each) => sumOf(each.bill, each[period])),
      rates,
    );
  const [month, year] = [totalOf('monthly'), totalOf('yearly')];
  return [
    { type: 'table', columns: ['Bill', 'You pay'], rows },
    ...(mine.length > MOST_BILLS ? [note(`And ${mine.length - MOST_BILLS} more.`)] : []),
    text('You pay ', { strong: `${totalText(month)} a month` }, `, ${totalText(year)} a year.`),
    ...conversionNote({ 'a month': month, 'a year': year }),
  ];
}

export async function homeCard(call: Call): Promise<Card> {
  const ledger = await readLedger(call.services);
  const { card: coming } = await runCommand(call, { command: 'upcoming', input: {} });
  return {
    title: 'Your decisions',
    blocks: [
      ...(await myDecisions(ledger, call)),
      heading(coming.title),
      ...coming.blocks,
      heading('What you pay'),
      ...(await whatIPay(ledger, call)),
    ],
  };
}
