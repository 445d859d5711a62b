import type { Account } from '../../ledger/evidence/accounts.js';
import { formatDate } from '../../values/dates.js';
import { plainCard } from '../blocks.js';
import type { Card } from '../../ports/card.js';

export function statementWantedCard({ name, coveredTo }: Account): Card {
  return plainCard(
    `A new statement for ${name} would help`,
    `I have seen nothing from this account since ${formatDate(coveredTo)}, so I cannot tell what it has been charged since.`,
    'Send me an export in a direct message, drop it on the page, or run: renewals import FILE',
  );
}
