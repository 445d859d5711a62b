import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import type { Database, Queries } from '../database/database.js';
import { codeOf } from '../error-code.js';
import { hashOf, newId } from '../ids.js';

let machine: string | undefined;

/** Equal only where process ids mean the same, which two containers under one host name do not. */
function thisMachine(): string {
  try {
    machine ??= hashOf(
      hostname(),
      readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'),
      readlinkSync('/proc/self/ns/pid'),
    );
  } catch {
    machine = hashOf(hostname());
  }
  return machine;
}

function newHolder(): string {
  return `${thisMachine()}:${process.pid}:${newId()}`;
}

/** A lease ends when it expires, or at once when its process is known to be gone. */
export function isHeld(lease: { holder: string; expiresAt: Date }): boolean {
  if (lease.expiresAt.getTime() <= Date.now()) return false;
  const [holderMachine, pid] = lease.holder.split(':');
  if (holderMachine !== thisMachine()) return true;
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

/** Shows that a run is alive. pg-boss 10 has no heartbeat, and would notice a dead run only when its time is up. */
export interface Lease {
  key: string;
  holder: string;
}

export const LEASE_MS = 20_000;
const HEARTBEAT_MS = 4000;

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
