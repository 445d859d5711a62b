// A service in miniature. Every run leaves a start and an end in the ledger; the first run of "hang" never ends.
import { setTimeout as pause } from 'node:timers/promises';
import { openDatabase } from '../../../src/platform/database/database.js';
import { startJobs } from '../../../src/platform/jobs/start-jobs.js';
import { createLog } from '../../../src/platform/log.js';

const database = await openDatabase(JSON.parse(process.argv[2] ?? ''));

function mark(type: string, subject: string) {
  return database.write(async ({ db }) => {
    const count = await db.event.count();
    await db.event.create({
      data: { id: count + 1, at: new Date(), date: '', type, summary: subject, facts: String(process.pid) },
    });
    return db.event.count({ where: { summary: subject } });
  });
}

async function run(subject: string) {
  const marks = await mark('start', subject);
  await pause(subject === 'hang' && marks === 1 ? 600_000 : 10);
  await mark('end', subject);
}

await startJobs(database, [{ name: 'work', run, pending: async () => [] }], createLog('warn'));
process.on('disconnect', () => process.exit());
process.send?.('ready');
