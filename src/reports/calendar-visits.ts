import { countOf } from '../cards/blocks.js';
import { calendarConnections, openCalendar } from '../ledger/connections.js';
import type { Rows } from '../platform/database/database.js';
import { AccessRevoked, NotGranted } from '../ports/connection.js';
import { writeAndReview } from '../review/review.js';
import { listBills } from '../ledger/bills/bills.js';
import { readLedger, type Ledger } from '../ledger/ledger.js';
import { mondayOf } from './quietness.js';
import type { Services } from '../ledger/services.js';
import { recordUsage, usageFinder } from '../ledger/evidence/usage.js';
import type { JobKind } from '../platform/jobs/job.js';
import { visitFinder, type Appointment } from '../policy/visits.js';
import { groupBy } from '../bills/lists.js';
import { addDays, formatDate } from '../values/dates.js';
import { whenChanged } from './when-changed.js';

export const VISITS_JOB = 'calendar.visits';
const DAYS_LOOKED_BACK = 365;

/** Empty without the member's consent to read it. Lost access is the mailbox's own sync to report. */
async function appointmentsIn(
  services: Services,
  { today }: Ledger,
  connection: Rows.Connection,
): Promise<Appointment[]> {
  try {
    const calendar = openCalendar(services, connection, 'read');
    return (await calendar?.list(addDays(today, -DAYS_LOOKED_BACK), today)) ?? [];
  } catch (error) {
    if (error instanceof AccessRevoked || error instanceof NotGranted) return [];
    throw error;
  }
}

/** Only a change is recorded, and of the calendar only a count and a date. */
async function lookForVisits(services: Services, ownerId: string, connections: Rows.Connection[]): Promise<void> {
  const ledger = await readLedger(services);
  const shared: Appointment[][] = [];
  const all: Appointment[][] = [];
  for (const connection of connections) {
    const appointments = await appointmentsIn(services, ledger, connection);
    all.push(appointments);
    if (!connection.isPrivate) shared.push(appointments);
  }
  if (all.every((appointments) => appointments.length === 0)) return;
  const inAll = visitFinder(all.flat(), ledger.today);
  const inShared = visitFinder(shared.flat(), ledger.today);
  const usageOf = await usageFinder(ledger);
  for (const bill of await listBills(ledger, 'system', { where: { ownerId, status: 'active' } })) {
    // A private calendar says nothing about a shared bill, but a visit in it keeps the other from speaking.
    const visits = (bill.isPrivate ? inAll : inShared)(bill.vendor);
    const hasStopped = visits?.verdict === 'stopped' && inAll(bill.vendor)?.verdict === 'stopped';
    const wasStopped = usageOf(bill).findLast(({ witness }) => witness === 'calendar')?.kind === 'inactive';
    if (!visits || bill.lead || (wasStopped ? visits.verdict === 'stopped' : !hasStopped)) continue;
    const quote = `${countOf(visits.count, 'visit')}, the last on ${formatDate(visits.last)}`;
    const usage = { witness: 'calendar', kind: hasStopped ? 'inactive' : 'used', share: null, quote } as const;
    await writeAndReview(services, (writing) => recordUsage(writing, bill.id, ownerId, usage));
  }
}

/** Once a week, and when a connection has been made and its mail read. */
export function visitsJob(services: Services): JobKind {
  const moment = async (): Promise<string> => {
    const { db, today } = await readLedger(services);
    const connections = await db.connection.findMany({
      select: { connectedAt: true, mailbox: { select: { backfilledAt: true } } },
      orderBy: { id: 'asc' },
    });
    return JSON.stringify([mondayOf(today), connections]);
  };
  return whenChanged(VISITS_JOB, moment, async () => {
    const connections = await calendarConnections(services, await readLedger(services));
    const failures: unknown[] = [];
    for (const [ownerId, owned] of groupBy(connections, (connection) => connection.ownerId))
      await lookForVisits(services, ownerId, owned).catch((error: unknown) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  });
}
