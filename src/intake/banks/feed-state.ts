import type { Writing } from '../../ledger/ledger.js';
import { parseStored } from '../../ledger/stored.js';
import type { Rows } from '../../platform/database/database.js';
import type { CalendarDate } from '../../values/dates.js';

/** Its subject is a connection's id. */
export const PULL_JOB = 'bank.pull';

const HOUR_MS = 3_600_000;
const QUICK_TRIES = 4;

export interface KnownAccount {
  id: string;
  name: string;
  /** Its latest import, which leads to the ledger's account even after two of those were joined. */
  importId: string;
  /** The last day that is covered, or the day on which it was first seen. */
  currentTo: CalendarDate;
}

/** How far a bank feed has been pulled. Times are by the ledger's clock, in milliseconds. */
export interface FeedState {
  accounts: KnownAccount[];
  pulledOn: CalendarDate | null;
  /** Older days that are still to be pulled. */
  owed: { from: CalendarDate; until: CalendarDate } | null;
  /** The requests of the last 24 hours. Each is stored before it is made, so that a crash cannot overspend the quota. */
  requests: number[];
  /** Runs that have begun since one last ended well. */
  tries: number;
  restsUntil: number;
}

const UNPULLED: FeedState = { accounts: [], pulledOn: null, owed: null, requests: [], tries: 0, restsUntil: 0 };

export function feedOf({ feed }: Pick<Rows.Connection, 'feed'>): FeedState {
  return feed === null ? UNPULLED : parseStored<FeedState>(feed);
}

export async function changeFeed(
  { db }: Writing,
  id: string,
  change: (feed: FeedState) => Partial<FeedState>,
): Promise<void> {
  const row = await db.connection.findUnique({ where: { id } });
  if (row)
    await db.connection.update({
      where: { id },
      data: { feed: JSON.stringify({ ...feedOf(row), ...change(feedOf(row)) }) },
    });
}

export function recentRequests({ requests }: FeedState, now: Date): number[] {
  return requests.filter((at) => Math.abs(now.getTime() - at) < 24 * HOUR_MS);
}

/** Once a day. After a few failures it is tried every other hour, so that an outage leaves quota for its end. */
export function isDue(feed: FeedState, { now, today }: { now: Date; today: CalendarDate }): boolean {
  const last = recentRequests(feed, now).at(-1) ?? 0;
  if (now.getTime() < feed.restsUntil || (feed.tries >= QUICK_TRIES && now.getTime() - last < 2 * HOUR_MS))
    return false;
  return feed.pulledOn !== today || feed.owed !== null;
}

/** After a sign-in. */
export async function pullSoon(writing: Writing, id: string): Promise<void> {
  await changeFeed(writing, id, () => ({ pulledOn: null, tries: 0, restsUntil: 0 }));
  await writing.enqueue(PULL_JOB, id);
}
