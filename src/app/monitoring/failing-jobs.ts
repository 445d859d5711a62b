import { SEND_JOB } from '../../actions/action.js';
import { button, buttons, plainCard, text } from '../../cards/blocks.js';
import type { Card } from '../../ports/card.js';
import { writeLedger, type LedgerStore } from '../../ledger/ledger.js';
import { listAdmins } from '../../ledger/members/members.js';
import { conclude, DELIVER_JOB, tell } from '../../outbox/messages.js';
import type { Queries, Rows } from '../../platform/database/database.js';
import { listFailedJobs } from '../../platform/jobs/failed-jobs.js';
import { keepsFailing } from './vitals.js';

const KEY = 'job-failing:';

/** The cause is left out, since it may name a private bill. */
function failingCard(name: string): Card {
  return {
    title: 'Some of my work keeps failing',
    blocks: [
      text(`The job "${name}" has failed for over an hour, so I may be silent when I should not be. I keep trying.`),
      text('The page lists it under Connections, and "doctor" in a terminal says how to mend it.'),
      ...buttons(button('Show failing jobs', 'jobs')),
    ],
  };
}

async function whatToSay(db: Queries): Promise<{ fresh: Rows.JobFailure[]; over: string[] }> {
  // A held-up mail, a failing mailbox and a failing chat are told with their cause.
  const failures = (await listFailedJobs(db)).filter(
    ({ name }) => name !== SEND_JOB && name !== DELIVER_JOB && !name.startsWith('mailbox.'),
  );
  const told = await db.message.findMany({
    where: { key: { startsWith: KEY }, retired: false },
    select: { key: true },
  });
  const isAbout = (key: string, { name }: Rows.JobFailure): boolean => key.startsWith(`${KEY}${name}:`);
  return {
    fresh: failures
      .filter((failure, index) => failures.findIndex(({ name }) => name === failure.name) === index)
      .filter((failure) => keepsFailing(failure) && !told.some(({ key }) => isAbout(key, failure))),
    over: told.map(({ key }) => key).filter((key) => !failures.some((failure) => isAbout(key, failure))),
  };
}

/** Tells the admins once for each kind of job and spell of failure, and changes that message when it is over. */
export async function reportFailingJobs(store: LedgerStore): Promise<void> {
  const glance = await whatToSay(store.database.read);
  if (glance.fresh.length + glance.over.length === 0) return;
  await writeLedger(store, async (writing) => {
    const { fresh, over } = await whatToSay(writing.db);
    for (const { name, failingSince } of fresh) {
      for (const { id } of await listAdmins(writing))
        await tell(writing, {
          key: `${KEY}${name}:${failingSince.getTime()}:${id}`,
          to: id,
          alertsId: id,
          card: failingCard(name),
        });
    }
    for (const key of over) await conclude(writing, key, plainCard('My work runs again', 'There is nothing to do.'));
  });
}
