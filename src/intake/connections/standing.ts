import { button } from '../../cards/blocks.js';
import { connectionOf, kindOf, providerOf, stateOf, type ConnectionKind } from '../../ledger/connections.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import { sealedTokenFault } from '../../platform/secrets/secrets.js';
import type { Button } from '../../ports/card.js';
import { formatDate } from '../../values/dates.js';
import { dateInZone, timeInZone } from '../../values/time-zones.js';
import { SCAN_JOB } from '../mailboxes/job-names.js';

// The page, `connections`, `doctor` and an owner's messages all take their words from here.

export interface Trouble {
  problem: string;
  /** The one thing to do. */
  remedy: string;
  /** It does not do its job, as opposed to doing less of it. */
  isGrave: boolean;
  /** The remedy is for its owner to sign in again. */
  reconnects: boolean;
}

const KEEP_TRYING = 'I keep trying, and will catch up. If it lasts, reconnect it.';

export const REMEDY_OF_FAILURE: Record<ConnectionKind, string> = {
  mailbox: KEEP_TRYING,
  calendar: KEEP_TRYING,
  bank: "Mend the bank's link at the feed's own site, or upload a statement meanwhile. The next pull then catches up.",
};

export function lastWorked({ workedAt }: Rows.Connection, { household: { timezone } }: Ledger): string {
  if (!workedAt) return 'It has not been used yet.';
  return `It last worked on ${formatDate(dateInZone(workedAt, timezone))} at ${timeInZone(workedAt, timezone)}.`;
}

export function endedAccess(services: Services, row: Rows.Connection, cause: string | null): Trouble {
  const problem = `${providerOf(services, row).company} has ended its access.${cause ? ` ${cause}` : ''}`;
  return { problem, remedy: 'Reconnect it, and I will catch up on what I missed.', isGrave: true, reconnects: true };
}

export function failure(services: Services, row: Rows.Connection, cause: string): Trouble {
  const kind = kindOf(services, row);
  return {
    problem: `Syncing fails: ${cause}`,
    remedy: REMEDY_OF_FAILURE[kind],
    isGrave: true,
    reconnects: kind !== 'bank',
  };
}

/** Nothing is asked of its provider while this holds. */
export function shutOut(services: Services, row: Rows.Connection): Trouble | null {
  if (!services.clients.has(row.provider)) {
    const remedy = providerOf(services, row).notSetUp ?? '';
    return { problem: 'Its provider is not set up.', remedy, isGrave: true, reconnects: false };
  }
  if (row.revokedAt) return endedAccess(services, row, row.lastError);
  if (sealedTokenFault(services.secrets, row.sealedSecret) === null) return null;
  const remedy = 'Have the original key put back, or reconnect it.';
  return { problem: 'Its token does not open with the secret key.', remedy, isGrave: true, reconnects: true };
}

async function lesserTroubles(services: Services, { db }: Ledger, row: Rows.Connection): Promise<Trouble[]> {
  const provider = providerOf(services, row);
  const lesser = (problem: string, remedy: string, reconnects: boolean = false): Trouble => ({
    problem,
    remedy,
    isGrave: false,
    reconnects,
  });
  const scan = await db.jobFailure.findFirst({ where: { name: SCAN_JOB, subject: row.id } });
  const stuck = await db.waitingMail.count({ where: { sourceId: row.id, attempts: { gt: 0 } } });
  const missing = (provider.missing?.(stateOf(row)) ?? []).join(', or ');
  const lacks = `Renewals may not ${missing}.`;
  const mend = services.clients.get(row.provider)?.notifications?.mend;
  return [
    scan && lesser(`Its older mail cannot be read: ${scan.error}`, KEEP_TRYING, true),
    stuck > 0 && lesser(`Mails that could not be read: ${stuck}.`, 'There is nothing to do: they are tried again.'),
    missing !== '' &&
      (provider.signIn.by === 'browser'
        ? lesser(lacks, 'Reconnect it, and tick every box.', true)
        : lesser(lacks, 'Connect it again, with what is missing.')),
    row.notifyFailingSince !== null &&
      mend !== undefined &&
      lesser(`Its notifications cannot be renewed (${row.lastError}), so mail arrives by polling.`, mend),
  ].filter((trouble) => trouble !== null && trouble !== false);
}

/** All that the ledger knows to be wrong with it. A grave trouble explains the rest, and stands alone. */
export async function troublesOf(services: Services, ledger: Ledger, row: Rows.Connection): Promise<Trouble[]> {
  const grave = shutOut(services, row) ?? (row.failingSince && failure(services, row, row.lastError ?? ''));
  return grave ? [grave] : lesserTroubles(services, ledger, row);
}

/** The command that signs in to it again. A browser's sign-in tells which account it is by itself. */
function reconnectWords(services: Services, row: Rows.Connection): string {
  const { signIn } = providerOf(services, row);
  const isPlain =
    signIn.by === 'browser' && !Object.values(signIn.again?.(connectionOf(services, row)) ?? {}).some(Boolean);
  return isPlain ? `connect ${signIn.word}` : `reconnect ${/^[\w@.+-]+$/.test(row.name) ? row.name : row.id}`;
}

/** For a terminal, which has no button. */
export function remedyToType(services: Services, row: Rows.Connection, { remedy, reconnects }: Trouble): string {
  if (!reconnects) return remedy;
  return `${remedy} Its owner does that on the page, or with "renewals ${reconnectWords(services, row)}".`;
}

/** For its owner alone. */
export function reconnectButton(services: Services, row: Rows.Connection, style?: Button['style']): Button {
  const opensForm = providerOf(services, row).signIn.by === 'browser' && services.config.publicUrl === null;
  return button('Reconnect', 'reconnect', { connection: row.id }, { style, opensForm });
}
