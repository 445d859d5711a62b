import { calendarConnections, kindOf, openCalendar } from '../ledger/connections.js';
import { readLedger } from '../ledger/ledger.js';
import type { Services } from '../ledger/services.js';
import type { JobKind } from '../platform/jobs/job.js';
import { CALENDAR_JOB } from './calendar-entries.js';

async function syncEntry(services: Services, key: string): Promise<void> {
  const ledger = await readLedger(services);
  const entry = await ledger.db.calendarEntry.findUnique({ where: { key } });
  if (!entry?.waiting) return;
  const connections = await calendarConnections(services, ledger, entry.memberId);
  const holder = connections.find(({ id }) => id === entry.connectionId);
  // A calendar that was connected for this wins over one that came with a mailbox, and the newest over the rest.
  const chosen = connections
    .filter((row) => kindOf(services, row) === 'calendar')
    .toSorted((a, b) => +b.connectedAt - +a.connectedAt);
  const connection =
    chosen[0] ?? holder ?? connections.find((row) => openCalendar(services, row, 'write')) ?? connections[0];
  // With no calendar the entry waits for one, and meanwhile shows in the member's calendar feed.
  if (!connection) return;
  const calendar = openCalendar(services, connection, 'write');
  if (entry.wanted) await calendar?.put(entry);
  else if (entry.connectionId) await calendar?.remove(key);
  if (holder && holder !== connection) await openCalendar(services, holder, 'write')?.remove(key);
  const { date, title, description, wanted } = entry;
  await services.database.write(async ({ db }) => {
    await db.calendarEntry.updateMany({
      where: { key },
      data: { connectionId: wanted && calendar ? connection.id : null },
    });
    await db.calendarEntry.updateMany({ where: { key, date, title, description, wanted }, data: { waiting: false } });
  });
}

export function calendarJob(services: Services): JobKind {
  return {
    name: CALENDAR_JOB,
    run: (key) => syncEntry(services, key),
    async pending() {
      const ledger = await readLedger(services);
      const memberIds = (await calendarConnections(services, ledger)).map(({ ownerId }) => ownerId);
      const entries = await ledger.db.calendarEntry.findMany({
        where: { waiting: true, memberId: { in: memberIds } },
        select: { key: true },
      });
      return entries.map(({ key }) => key);
    },
  };
}
