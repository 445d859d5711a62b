import { statementWantedCard } from '../cards/bills/missing-facts-cards.js';
import { listAccounts, type Account } from '../ledger/evidence/accounts.js';
import type { Writing } from '../ledger/ledger.js';
import { tell } from '../outbox/messages.js';
import { daysBetween } from '../values/dates.js';

const MOST_UNCOVERED_DAYS = 35;

export function statementWantedKey({ id, coveredTo }: Account): string {
  return `statement-wanted:${id}:${coveredTo}`;
}

/** Once for each gap, however long it grows. */
export async function askForStatements(writing: Writing): Promise<void> {
  for (const account of await listAccounts(writing, 'system')) {
    if (account.closedOn || daysBetween(account.coveredTo, writing.today) <= MOST_UNCOVERED_DAYS) continue;
    await tell(writing, {
      key: statementWantedKey(account),
      to: account.ownerId,
      card: statementWantedCard(account),
    });
  }
}
