import { statementWantedCard } from '../cards/bills/missing-facts-cards.js';
import { listAccounts } from '../ledger/evidence/accounts.js';
import type { Writing } from '../ledger/ledger.js';
import { tell } from '../outbox/messages.js';
import { daysBetween } from '../values/dates.js';

const MOST_UNCOVERED_DAYS = 35;

/** Once for each gap, however long it grows. */
export async function askForStatements(writing: Writing): Promise<void> {
  for (const account of await listAccounts(writing, 'system')) {
    if (daysBetween(account.coveredTo, writing.today) <= MOST_UNCOVERED_DAYS) continue;
    await tell(writing, {
      key: `statement-wanted:${account.id}:${account.coveredTo}`,
      to: account.ownerId,
      card: statementWantedCard(account),
    });
  }
}
