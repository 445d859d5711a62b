import type { Database } from '../database/database.js';
import type { JobKind } from './job.js';
import { isHeld } from './lease-holder.js';
import { leasePrefixOf } from './attempt.js';

export interface DueWork {
  kind: JobKind;
  subject: string;
  /** Somebody is running this subject now. */
  busy: boolean;
}

/** Wake-ups that are due, oldest first, and runs that died with their process. It writes nothing while all is quiet. */
export async function findDueWork(database: Database, kinds: JobKind[]): Promise<DueWork[]> {
  if (await database.hasWakeUpsToReceive()) await database.bookkeep(database.receiveWakeUps);
  const leases = await database.read.lease.findMany();
  const rows = await database.read.job.findMany({
    where: { name: { in: kinds.map((kind) => kind.name) }, runAt: { lte: new Date() } },
    orderBy: { runAt: 'asc' },
  });
  const held = new Set(leases.filter(isHeld).map((lease) => lease.key));
  return kinds.flatMap((kind) => {
    const prefix = leasePrefixOf(kind);
    const dead = leases
      .filter(({ key }) => key.startsWith(prefix) && !held.has(key))
      .map(({ key }) => key.slice(prefix.length));
    const woken = rows.filter((row) => row.name === kind.name).map((row) => row.subject);
    return [...dead, ...woken].map((subject) => ({ kind, subject, busy: held.has(prefix + subject) }));
  });
}
