import { readLedger } from '../ledger/ledger.js';
import { workingMailboxes } from '../ledger/evidence/mailboxes.js';
import type { Services } from '../ledger/services.js';
import type { JobKind } from '../platform/jobs/job.js';
import { CALENDAR_JOB } from './calendar-entries.js';

async function syncEntry(services: Services, key: string): Promise<void> {
  const { accounts, database } = services;
  const ledger = await readLedger(services);
  const entry = await ledger.db.calendarEntry.findUnique({ where: { key } });
  if (!entry?.waiting || !accounts) return;
  const mailboxes = await workingMailboxes(ledger, entry.memberId);
  const grant = mailboxes.find(({ sourceId }) => sourceId === entry.sourceId) ?? mailboxes[0];
  // With no mailbox the entry waits for one, and meanwhile shows in the member's calendar feed.
  if (!grant) return;
  const calendar = await accounts.calendar(grant, 'write');
  if (entry.wanted) await calendar?.put(entry);
  else if (entry.sourceId) await calendar?.remove(key);
  const { date, title, description, wanted } = entry;
  await database.write(async ({ db }) => {
    await db.calendarEntry.updateMany({
      where: { key },
      data: { sourceId: wanted && calendar ? grant.sourceId : null },
    });
    await db.calendarEntry.updateMany({ where: { key, date, title, description, wanted }, data: { waiting: false } });
  });
}

export function calendarJob(services: Services): JobKind {
  return {
    name: CALENDAR_JOB,
    run: (key) => syncEntry(services, key),
    async pending() {
      if (!services.accounts) return [];
      const ledger = await readLedger(services);
      const memberIds = (await workingMailboxes(ledger)).map(({ source }) => source.ownerId);
      const entries = await ledger.db.calendarEntry.findMany({
        where: { waiting: true, memberId: { in: memberIds } },
        select: { key: true },
      });
      return entries.map(({ key }) => key);
    },
  };
}
