import { plainCard } from '../../cards/blocks.js';
import type { Writing } from '../../ledger/ledger.js';
import type { Rows } from '../../platform/database/database.js';
import type { FeedProblem } from '../../ports/bank-feed.js';
import { daysBetween, formatDate, type CalendarDate } from '../../values/dates.js';
import { noteFailure, noteSuccess } from '../connections/health.js';
import { REMEDY_OF_FAILURE } from '../connections/standing.js';
import { feedOf, type KnownAccount } from './feed-state.js';

/** Banks report daily, but not over a long weekend. */
const STOPPED_AFTER_DAYS = 5;
/** An account that has stood still this long beside others that move was closed. */
const CLOSED_AFTER_DAYS = 45;
/** A feed is pulled once a day, so trouble that is gone by the next pull has cost nothing. */
const PATIENCE_MS = 20 * 3_600_000;
const MOST_NAMED = 5;

export function noteFeedFailure(
  writing: Writing,
  row: Rows.Connection,
  error: string,
  isPressing: boolean,
): Promise<void> {
  const card = plainCard(
    `${row.name} has stopped`,
    'Until it runs again, charges there go unnoticed and no cancellation is proved.',
  );
  const remedy = REMEDY_OF_FAILURE.bank;
  return noteFailure(writing, row.id, { trouble: 'sync', error, card, remedy, isPressing, patienceMs: PATIENCE_MS });
}

function stoppedAmong(accounts: readonly KnownAccount[], today: CalendarDate): KnownAccount[] {
  const age = ({ currentTo }: KnownAccount): number => daysBetween(currentTo, today);
  const stopped = accounts.filter((account) => age(account) >= STOPPED_AFTER_DAYS);
  return stopped.length === accounts.length ? stopped : stopped.filter((account) => age(account) < CLOSED_AFTER_DAYS);
}

/** A feed that has stopped still answers, so each pull is judged by how far its accounts have come. */
export async function judgeFeed(writing: Writing, id: string, problems: readonly FeedProblem[]): Promise<void> {
  const row = await writing.db.connection.findUnique({ where: { id } });
  if (!row) return;
  const { accounts } = feedOf(row);
  const closed = await writing.db.import.findMany({
    where: { id: { in: accounts.map(({ importId }) => importId) }, source: { closedOn: { not: null } } },
  });
  const open = accounts.filter(({ importId }) => !closed.some((one) => one.id === importId));
  const stopped = stoppedAmong(open, writing.today);
  const said = new Set([
    ...problems.map(({ message }) => message.replace(/\.?$/, '.')),
    ...stopped.map(({ name, currentTo }) => `${name} has reported nothing since ${formatDate(currentTo)}.`),
    ...(accounts.length === 0 ? ['It has no bank account.'] : []),
  ]);
  const isPressing = stopped.length > 0 || problems.some(({ needsOwner }) => needsOwner);
  if (said.size > 0) return noteFeedFailure(writing, row, [...said].slice(0, MOST_NAMED).join(' '), isPressing);
  await writing.db.connection.update({ where: { id }, data: { workedAt: writing.now } });
  await noteSuccess(writing, row, 'sync');
}
