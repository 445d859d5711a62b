import { plainCard } from '../../cards/blocks.js';
import { clientOf, connectionOf, providersOfKind } from '../../ledger/connections.js';
import { writeLedger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import type { JobKind } from '../../platform/jobs/job.js';
import { messageOf } from '../../values/refusal.js';
import { noteFailure, noteSuccess, withConnection } from './health.js';
import { REMEDY_OF_FAILURE } from './standing.js';

const CHECK_EVERY_MS = 3_600_000;

async function check(services: Services, id: string): Promise<void> {
  const row = await services.database.read.connection.findFirst({ where: { id, revokedAt: null } });
  if (!row) return;
  try {
    await withConnection(services, row, async () => {
      await clientOf(services, row).check?.(connectionOf(services, row));
      await writeLedger(services, async (writing) => {
        await writing.db.connection.updateMany({ where: { id }, data: { workedAt: writing.now } });
        await noteSuccess(writing, row, 'sync');
      });
    });
  } catch (error) {
    const card = plainCard(`I cannot reach ${row.name}`, 'Deadlines do not get into that calendar for now.');
    await writeLedger(services, (writing) =>
      noteFailure(writing, id, { trouble: 'sync', error: messageOf(error), card, remedy: REMEDY_OF_FAILURE.calendar }),
    );
    throw error;
  }
}

/** A calendar is written to so seldom that it could stay broken for months, so it is looked at each hour. */
export function calendarCheckJob(services: Services): JobKind {
  return {
    name: 'calendar.check',
    concurrency: 2,
    run: (id) => check(services, id),
    async pending() {
      const lately = new Date(services.clock().getTime() - CHECK_EVERY_MS);
      const where = {
        provider: { in: providersOfKind(services, 'calendar') },
        revokedAt: null,
        workedAt: { lt: lately },
      };
      return (await services.database.read.connection.findMany({ where, select: { id: true } })).map(({ id }) => id);
    },
  };
}
