import type { Account } from '../../ledger/evidence/accounts.js';
import type { Card } from '../../ports/card.js';
import { formatDate } from '../../values/dates.js';
import { button, buttons, text } from '../blocks.js';

export function statementWantedCard({ id, name, coveredTo }: Account): Card {
  return {
    title: `A new statement for ${name} would help`,
    blocks: [
      text(
        `I have seen nothing from this account since ${formatDate(coveredTo)}, so I cannot tell what it has been charged since.`,
      ),
      text('Send me an export in a direct message, drop it on the page, or run: renewals import FILE'),
      ...buttons(button('The account is closed', 'accounts close', { account: id })),
    ],
  };
}
