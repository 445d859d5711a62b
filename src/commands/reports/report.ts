import { z } from 'zod';
import type { HomeTotal } from '../../bills/home-money.js';
import { conversionNote, totalText } from '../../cards/total-text.js';
import { countOf, facts, heading, note, text } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { recordSavings } from '../../reports/savings/record-savings.js';
import { readLedger } from '../../ledger/ledger.js';
import { quietnessByWeek, type Week } from '../../reports/quietness.js';
import { savingsVisibleTo, totalsOf } from '../../reports/savings/savings.js';
import { formatDate } from '../../values/dates.js';
import { formatTotal } from '../../values/money.js';
import { defineCommand } from '../command.js';
import { wholeNumber } from '../fields.js';
import { savingsAtHome, savingsByBill, type BillSavings } from './savings-by-bill.js';

const WEEKS_OF_A_YEAR = 53;
const MOST_WEEKS = 520;
const ROWS_IN_BRIEF = 12;

function weekBlocks(weeks: Week[], rows: number): Block[] {
  const cells = weeks.slice(-rows).map(({ weekOf, cards, silent }) => [formatDate(weekOf), `${cards}`, `${silent}`]);
  return [
    { type: 'table', columns: ['Week of', 'Cards', 'Silent'], rows: cells.map((row) => ({ cells: row })) },
    ...(weeks.length > rows ? [note(`The last ${rows} of ${weeks.length} weeks.`)] : []),
  ];
}

function savingBlocks(bills: BillSavings[], totals: Record<'expected' | 'verified', HomeTotal>, rows: number): Block[] {
  if (bills.length === 0)
    return [heading('Savings'), text('None yet. They count once a cancellation is confirmed or a lower price agreed.')];
  const cells = bills
    .slice(-rows)
    .map(({ name, expected, verified }) => [name, formatTotal(expected), formatTotal(verified)]);
  return [
    heading('Savings'),
    facts({ 'Expected a year': totalText(totals.expected), 'Verified so far': totalText(totals.verified) }),
    ...conversionNote(totals),
    { type: 'table', columns: ['Bill', 'Expected a year', 'Verified'], rows: cells.map((row) => ({ cells: row })) },
    ...(bills.length > rows ? [note(`The last ${rows} of ${bills.length} bills.`)] : []),
    note('A saving is verified for each due date that a statement covers with no charge, or with the agreed one.'),
  ];
}

export const report = defineCommand({
  name: 'report',
  summary: 'Cards against things handled silently, week by week, and savings',
  input: z.object({ weeks: wholeNumber(1, MOST_WEEKS).optional().describe('how many weeks to go back (a year)') }),
  who: 'member',
  async run({ services, member, surface }, input) {
    await recordSavings(services);
    const ledger = await readLedger(services);
    const weeks = await quietnessByWeek(ledger, member, input.weeks ?? WEEKS_OF_A_YEAR);
    const standing = await savingsVisibleTo(ledger, member);
    const savings = totalsOf(standing);
    const atHome = await savingsAtHome(ledger, standing);
    const bills = await savingsByBill(ledger, standing);
    const cards = weeks.reduce((sum, week) => sum + week.cards, 0);
    const silent = weeks.reduce((sum, week) => sum + week.silent, 0);
    const scrolls = surface === 'terminal' || surface === 'web';
    const blocks = [
      text(
        `In ${countOf(weeks.length, 'week')}: `,
        { strong: countOf(cards, 'card') },
        ', and ',
        { strong: countOf(silent, 'thing') },
        ' handled silently.',
      ),
      ...weekBlocks(weeks, scrolls && input.weeks ? input.weeks : ROWS_IN_BRIEF),
      ...savingBlocks(bills, atHome, scrolls ? bills.length : ROWS_IN_BRIEF),
    ];
    const { expected, verified } = atHome;
    const homeSavings = {
      currency: expected.currency,
      expectedMinor: expected.amountMinor,
      verifiedMinor: verified.amountMinor,
    };
    return {
      card: { title: 'Report', blocks },
      data: { weeks, cards, silent, savings, homeSavings, savingsByBill: bills },
    };
  },
});
