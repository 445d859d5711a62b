import { billName } from '../../ledger/bills/bills.js';
import { homeTotal, sumOf, type Rates } from '../../bills/home-money.js';
import { conversionNote, totalText } from '../total-text.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { formatMoney, formatPrice, type Money } from '../../values/money.js';
import { isPaidFor, yearlyCost } from '../../bills/yearly.js';
import { button, buttons, countOf, heading, note, text } from '../blocks.js';
import type { Block, Card } from '../../ports/card.js';

const MOST_ROWS = 8;

export interface Baseline {
  owner: string;
  sourceKind: string;
  bills: BillSummary[];
  rises: { bill: BillSummary; from: Money; to: Money }[];
  overlaps: BillSummary[][];
  rates: Rates;
}

const SOURCE_NAMES: Record<string, string> = { mailbox: 'mailbox', mail_files: 'mail', account: 'statement' };

function section(title: string, columns: string[], rows: { cells: string[]; bill: BillSummary }[]): Block[] {
  if (rows.length === 0) return [];
  const shown = rows
    .slice(0, MOST_ROWS)
    .map(({ cells, bill }) => ({ cells, button: button('Review', 'show', { bill: bill.id }) }));
  return [
    heading(title),
    { type: 'table', columns, rows: shown },
    ...(rows.length > MOST_ROWS ? [note(`And ${rows.length - MOST_ROWS} more.`)] : []),
  ];
}

export function baselineCard({ owner, sourceKind, bills, rises, overlaps, rates }: Baseline): Card {
  const yearly = bills.filter(isPaidFor).flatMap((bill) => sumOf(bill, yearlyCost(bill)));
  const total = homeTotal(yearly, rates);
  const cost = yearly.length > 0 ? `Together they cost ${totalText(total)} a year. ` : '';
  const whose = owner === 'Me' ? 'your' : `${owner}'s`;
  return {
    title: `Found ${countOf(bills.length, 'recurring bill')} in ${whose} ${SOURCE_NAMES[sourceKind]}`,
    blocks: [
      text(`${cost}From here on I stay silent unless there is something to decide.`),
      ...conversionNote({ 'a year': total }),
      ...section(
        'Rose in the past year',
        ['Bill', 'Price'],
        rises.map(({ bill, from, to }) => ({
          bill,
          cells: [billName(bill), `${formatMoney(from)} to ${formatPrice(to, bill.interval)}`],
        })),
      ),
      ...section(
        'Services that overlap',
        ['Bill', 'Overlaps with'],
        overlaps.flatMap((group) =>
          group.slice(-1).map((bill) => ({
            bill,
            cells: [billName(bill), `overlaps with ${group.slice(0, -1).map(billName).join(', ')}`],
          })),
        ),
      ),
      ...buttons(
        bills.length > 0 && button('See all bills', 'list'),
        bills.length > 0 && button('What is coming', 'upcoming'),
      ),
    ],
  };
}
