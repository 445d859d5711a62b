import { z } from 'zod';
import { button, buttons, countOf, plainCard } from '../../cards/blocks.js';
import { pagedTable } from '../../cards/paging.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { retryFailedJobs } from '../../platform/jobs/failed-jobs.js';
import { formatDate } from '../../values/dates.js';
import { Refusal } from '../../values/refusal.js';
import { dateInZone, timeInZone } from '../../values/time-zones.js';
import { defineCommand, type Call } from '../command.js';
import { line, pageField, pageFor } from '../fields.js';
import { failedWork, type FailedWork } from './failed-work.js';

const LONGEST_CAUSE = 300;

function failedFor(ledger: Ledger, { member, surface }: Call): Promise<FailedWork[]> {
  return failedWork(ledger, { id: member.id, isOperator: member.isAdmin && surface === 'terminal' });
}

function cellsOf({ name, about, attempts, failingSince, error }: FailedWork, timezone: string): string[] {
  const since = new Date(failingSince);
  return [
    about ? `${name} (${about})` : name,
    `${formatDate(dateInZone(since, timezone))} ${timeInZone(since, timezone)}`,
    String(attempts),
    error?.slice(0, LONGEST_CAUSE) ?? "Not shown, as it may be private. The service's log has it.",
  ];
}

export const jobsCommand = defineCommand({
  name: 'jobs',
  summary: 'The background jobs that are failing, and why',
  input: z.object({ page: pageField }),
  who: 'member',
  async run(call, { page }) {
    const { services, member } = call;
    const ledger = await readLedger(services);
    const failed = await failedFor(ledger, call);
    if (failed.length === 0) return { card: plainCard('No job is failing'), data: failed };
    const rows = failed.map((work) => ({ cells: cellsOf(work, ledger.household.timezone) }));
    const blocks = [
      ...pagedTable({ columns: ['Job', 'Failing since', 'Tries', 'Cause'], rows }, pageFor(call, page), 'jobs'),
      ...buttons(member.isAdmin && button('Retry now', 'jobs retry')),
    ];
    return { card: { title: `${countOf(failed.length, 'job')} failing`, blocks }, data: failed };
  },
});

export const retryJobsCommand = defineCommand({
  name: 'jobs retry',
  summary: 'Try the failing jobs again without waiting',
  arguments: ['name'],
  input: z.object({ name: line('only jobs of this kind, such as mailbox.sync').optional() }),
  who: 'admin',
  async run(call, { name }) {
    const seen = await failedFor(await readLedger(call.services), call);
    // Others' private jobs are tried again too, but not counted.
    await retryFailedJobs(call.services.database, name);
    const retried = seen.filter((work) => !name || work.name === name).length;
    if (retried === 0 && name) throw new Refusal(`No job called "${name}" is failing. "jobs" lists those that are.`);
    const card =
      retried === 0
        ? plainCard('No job is failing')
        : plainCard(
            `${countOf(retried, 'job')} will be tried again`,
            'A running service does that at once, and otherwise the next "serve" or "tick". Each stays listed until it works.',
          );
    return { card, data: { retried } };
  },
});
