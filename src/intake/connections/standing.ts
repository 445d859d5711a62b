import { kindOf, providerOf, stateOf } from '../../ledger/connections.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import { reconnectWords } from './health.js';

export interface Trouble {
  problem: string;
  /** The one thing to do. */
  remedy: string;
}

const ONCE_MENDED = {
  mailbox: 'Once that is mended, run "renewals jobs retry".',
  calendar: 'Once that is mended, run "renewals jobs retry".',
  bank: "Mend the bank's link at the feed's own site. The next pull then catches up.",
};

export function endedAccess(services: Services, row: Rows.Connection, cause: string | null): Trouble {
  return {
    problem: `${providerOf(services, row).company} has ended its access.${cause ? ` ${cause}` : ''}`,
    remedy: `Its owner must run "renewals ${reconnectWords(services, row)}".`,
  };
}

/** What keeps it from working, as far as the ledger knows. */
export function troubleOf(services: Services, row: Rows.Connection): Trouble | null {
  if (row.revokedAt) return endedAccess(services, row, row.lastError);
  if (!services.clients.has(row.provider))
    return { problem: 'Its provider is not set up.', remedy: providerOf(services, row).notSetUp ?? '' };
  if (!row.failingSince) return null;
  return { problem: `Syncing fails: ${row.lastError}`, remedy: ONCE_MENDED[kindOf(services, row)] };
}

/** What it works without. */
export function shortfallOf(services: Services, row: Rows.Connection): Trouble | null {
  const provider = providerOf(services, row);
  const missing = (provider.missing?.(stateOf(row)) ?? []).join(', or ');
  const how = provider.signIn.by === 'browser' ? 'Tick every box.' : 'Give what is missing.';
  const remedy = `Its owner must run "renewals connect ${provider.signIn.word}". ${how}`;
  return missing ? { problem: `Renewals may not ${missing}.`, remedy } : null;
}
