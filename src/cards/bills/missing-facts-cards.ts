import type { Account } from '../../ledger/evidence/accounts.js';
import { billName } from '../../ledger/bills/bills.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { formatDate } from '../../values/dates.js';
import { priceText } from './bill-text.js';
import { button, note, plainCard, text } from '../blocks.js';
import type { Card } from '../../ports/card.js';

const MOST_ROWS = 20;

export function statementWantedCard({ name, coveredTo }: Account): Card {
  return plainCard(
    `A new statement for ${name} would help`,
    `I have seen nothing from this account since ${formatDate(coveredTo)}, so I cannot tell what it has been charged since.`,
    'Send me an export in a direct message, drop it on the page, or run: renewals import FILE',
  );
}

export function noticePeriodsCard(bills: readonly BillSummary[]): Card {
  const rows = bills.slice(0, MOST_ROWS).map((bill) => ({
    billId: bill.id,
    cells: [billName(bill), priceText(bill)],
    button: button('Set the period', 'edit', { bill: bill.id }, { opensForm: true }),
  }));
  return {
    title: 'Do any of these need notice?',
    blocks: [
      text(
        'These yearly bills state no notice period, so I assume that you can cancel up to the day before they renew.',
      ),
      { type: 'table', columns: ['Bill', 'Price'], rows },
      note(
        `${bills.length > MOST_ROWS ? `There are ${bills.length - MOST_ROWS} more. ` : ''}I ask this only once. You can also type: edit BILL --notice "3 months"`,
      ),
    ],
  };
}
