import { clientOf, connectionOf, providersOfKind } from '../../ledger/connections.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import type { JobKind } from '../../platform/jobs/job.js';
import type { BankFeed, FeedAccount, Pulled } from '../../ports/bank-feed.js';
import { ConnectionPaused } from '../../ports/connection.js';
import { reviewStale } from '../../review/review.js';
import { addDays, type CalendarDate } from '../../values/dates.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import { summariseBaseline } from '../baseline.js';
import { withConnection } from '../connections/health.js';
import { judgeFeed, noteFeedFailure } from './feed-health.js';
import {
  changeFeed,
  feedOf,
  isDue,
  PULL_JOB,
  recentRequests,
  type FeedState,
  type KnownAccount,
} from './feed-state.js';
import { knownAccounts, takeAccounts } from './take-accounts.js';

/** Thirteen months, as for mail. */
const HISTORY_DAYS = 394;
/** A line may turn up this long after its day. */
const LATE_DAYS = 14;

interface Run {
  services: Services;
  row: Rows.Connection;
  feed: BankFeed;
  signal: AbortSignal;
}

const change = ({ services, row }: Run, to: (feed: FeedState) => Partial<FeedState>): Promise<void> =>
  writeLedger(services, (writing) => changeFeed(writing, row.id, to));

/** Null where the day's quota is spent. The feed then rests until some of it is free. */
async function request(run: Run, from: CalendarDate, until: CalendarDate): Promise<Pulled | null> {
  const now = run.services.clock();
  let isAllowed = false;
  await change(run, (feed) => {
    const requests = recentRequests(feed, now);
    isAllowed = requests.length < run.feed.limits.pullsADay;
    return isAllowed ? { requests: [...requests, now.getTime()] } : { restsUntil: (requests[0] ?? 0) + 86_400_000 };
  });
  if (!isAllowed) return null;
  return run.feed.pull(from, until, run.signal).catch(async (error: unknown) => {
    if (!(error instanceof ConnectionPaused)) throw error;
    // Kept with the quota, by the same clock.
    await change(run, () => ({ restsUntil: error.until.getTime() }));
    throw new Error(error.message);
  });
}

/** A new account needs its history, and one that moves again needs the days on which it stood still. */
function firstDayNeeded(
  accounts: readonly FeedAccount[],
  known: readonly KnownAccount[],
  today: CalendarDate,
): CalendarDate {
  const oldest = addDays(today, -HISTORY_DAYS);
  const needed = accounts.map(({ id, currentTo }) => {
    const last = known.find((account) => account.id === id)?.currentTo;
    if (last === undefined) return oldest;
    return currentTo !== null && currentTo > last ? addDays(last, -LATE_DAYS) : today;
  });
  const [first = today] = needed.toSorted();
  return first > oldest ? first : oldest;
}

/** Adds an older stretch to each account. Where it may lack lines, so may the whole. */
function withOlder(accounts: readonly FeedAccount[], older: readonly FeedAccount[], from: CalendarDate): FeedAccount[] {
  return accounts.map((account) => {
    const same = older.find(({ id }) => id === account.id);
    const held = new Set(account.lines.map((line) => JSON.stringify(line)));
    const lines = (same?.lines ?? []).filter((line) => line.date < from && !held.has(JSON.stringify(line)));
    return {
      ...account,
      lines: [...lines, ...account.lines],
      currentTo: same?.currentTo === null ? null : account.currentTo,
    };
  });
}

/** The latest days, and then what is owed. It is all stored together, as far as it came, so that an account is known by its whole history. */
async function pullDays(run: Run, today: CalendarDate): Promise<void> {
  const { services, row, feed } = run;
  const { daysAPull } = feed.limits;
  let { owed } = feedOf(row);
  const isDaily = feedOf(row).pulledOn !== today || !owed;
  // A day further, for a bank whose day has begun before ours.
  const until = isDaily || !owed ? addDays(today, 2) : owed.until;
  let from = addDays(until, -daysAPull);
  const latest = await request(run, from, until);
  if (!latest) return;
  let { accounts } = latest;
  const needed = isDaily ? firstDayNeeded(accounts, await knownAccounts(services, row), today) : from;
  const [oldest = needed] = [needed, owed?.from ?? needed].toSorted();
  // Stored first, since the accounts are no longer new after a crash.
  if (isDaily && oldest < from) await change(run, () => ({ owed: { from: oldest, until: from } }));
  try {
    while (oldest < from) {
      const older = await request(run, addDays(from, -daysAPull), from);
      if (!older) break;
      accounts = withOlder(accounts, older.accounts, from);
      from = addDays(from, -daysAPull);
    }
  } finally {
    await takeAccounts(services, row, accounts, { from, to: addDays(until, -1) });
    owed = oldest < from ? { from: oldest, until: from } : null;
    await reviewStale(services);
    await writeLedger(services, async (writing) => {
      const current = await writing.db.connection.findUnique({ where: { id: row.id } });
      if (!current) return;
      await changeFeed(writing, row.id, () => ({ pulledOn: today, owed, tries: 0 }));
      await judgeFeed(writing, row.id, latest.problems);
      for (const { sourceId } of owed ? [] : await knownAccounts(services, current))
        await summariseBaseline(writing, sourceId);
    });
  }
}

async function pull(services: Services, id: string, signal: AbortSignal): Promise<void> {
  const ledger = await readLedger(services);
  const row = await ledger.db.connection.findFirst({ where: { id, revokedAt: null } });
  if (!row || !isDue(feedOf(row), ledger)) return;
  await writeLedger(services, (writing) => changeFeed(writing, id, ({ tries }) => ({ tries: tries + 1 })));
  try {
    await withConnection(services, row, async () => {
      const feed = clientOf(services, row).bankFeed?.(connectionOf(services, row));
      if (feed) await pullDays({ services, row, feed, signal }, ledger.today);
    });
  } catch (error) {
    signal.throwIfAborted();
    await writeLedger(services, (writing) => noteFeedFailure(writing, row, messageOf(error), error instanceof Refusal));
    throw error;
  }
}

export function pullJob(services: Services): JobKind {
  return {
    name: PULL_JOB,
    concurrency: 2,
    run: (id, signal) => pull(services, id, signal),
    async pending() {
      const ledger = await readLedger(services);
      const rows = await ledger.db.connection.findMany({
        where: { provider: { in: providersOfKind(services, 'bank') }, revokedAt: null },
      });
      return rows.filter((row) => isDue(feedOf(row), ledger)).map(({ id }) => id);
    },
  };
}
