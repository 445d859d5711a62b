import { setTimeout as pause } from 'node:timers/promises';
import type { Database, Queries } from '../database/database.js';
import { isHeld, newHolder } from './lease-holder.js';

export interface Lease {
  key: string;
  holder: string;
}

export const LEASE_MS = 20_000;
const HEARTBEAT_MS = 4000;
const RETRY_MS = 50;

/** Call it inside `bookkeep`, having seen there that nobody holds it. */
export async function takeLease(db: Queries, key: string): Promise<Lease> {
  const terms = { holder: newHolder(), expiresAt: new Date(Date.now() + LEASE_MS) };
  await db.lease.upsert({ where: { key }, create: { key, ...terms }, update: terms });
  return { key, holder: terms.holder };
}

/** False where the lease had passed to somebody else. */
export async function releaseLease(db: Queries, lease: Lease): Promise<boolean> {
  return (await db.lease.deleteMany({ where: lease })).count > 0;
}

/** Renews the lease while `work` runs, and aborts `controller` once it may have passed to somebody else. */
export async function whileRenewing<T>(
  database: Database,
  lease: Lease,
  controller: AbortController,
  work: () => Promise<T>,
): Promise<T> {
  const lose = (): void => controller.abort(new Error(`The lease on ${lease.key} was lost.`));
  // Whatever keeps a renewal from a SQLite ledger keeps rivals from it too. From a server, one process alone can be cut off.
  const expiry = database.provider === 'sqlite' ? undefined : setTimeout(lose, LEASE_MS).unref();
  let finished = false;
  async function renew(): Promise<void> {
    const { count } = await database.bookkeep((db) =>
      db.lease.updateMany({ where: lease, data: { expiresAt: new Date(Date.now() + LEASE_MS) } }),
    );
    if (finished) return;
    if (count === 0) lose();
    else expiry?.refresh();
  }
  // A failed renewal is tried again at the next beat, until the lease runs out.
  const heartbeat = setInterval(() => void renew().catch(() => {}), HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    finished = true;
    clearInterval(heartbeat);
    clearTimeout(expiry);
  }
}

/** Runs `work` once nobody else, in any process, is working under `key`. It waits its turn, and is not re-entrant. */
export async function withLease<T>(
  database: Database,
  key: string,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const attempt = (): Promise<Lease | null> =>
    database.bookkeep(async (db) => {
      const current = await db.lease.findUnique({ where: { key } });
      return current && isHeld(current) ? null : takeLease(db, key);
    });
  let lease = await attempt();
  while (!lease) lease = await pause(RETRY_MS).then(attempt);
  const held = lease;
  const controller = new AbortController();
  try {
    return await whileRenewing(database, held, controller, () => work(controller.signal));
  } finally {
    // One that cannot be released expires, and must not hide how the work ended.
    await database.bookkeep((db) => releaseLease(db, held)).catch(() => false);
  }
}
