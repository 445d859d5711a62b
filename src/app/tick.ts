import { SEND_JOB } from '../actions/action.js';
import { countOf, plainCard } from '../cards/blocks.js';
import type { Reply } from '../commands/command.js';
import { callForDailyPass } from '../household/daily-pass.js';
import { PULL_JOB } from '../intake/banks/feed-state.js';
import { readLedger, writeLedger, type Ledger } from '../ledger/ledger.js';
import type { Services } from '../ledger/services.js';
import { visibleTo, type Viewer } from '../ledger/members/viewer.js';
import type { Chat } from '../ports/chat.js';
import { drainJobs } from '../platform/jobs/drain-jobs.js';
import { jobKinds } from './job-kinds.js';

/** The starts of the names of the jobs that carry mail, charges and cards in or out. */
const DELIVERIES = ['outbox.', 'mailbox.sync', PULL_JOB, SEND_JOB];

/** What keeps a chat or a mailbox from delivering, though no job fails over it. */
async function standingFaults({ db }: Ledger, { clients }: Services, chats: readonly Chat[]): Promise<string[]> {
  const unposted = { waiting: true, retired: false, memberId: null, failingSince: { not: null } };
  const isShutOut = chats.length > 0 && (await db.message.count({ where: unposted })) > 0;
  const revoked = { provider: { in: [...clients.keys()] }, revokedAt: { not: null } };
  const isRevoked = (await db.connection.count({ where: revoked })) > 0;
  return [
    ...(isShutOut ? ['A message could not be posted in the channel. "renewals doctor" names the cause.'] : []),
    ...(isRevoked ? ['A connection has lost its access. "connections" says which.'] : []),
  ];
}

/** The daily pass, and then all that waits to be read, sent or posted. What fails stays for the next run. */
export async function tick(services: Services, chats: readonly Chat[], viewer: Viewer): Promise<Reply> {
  await writeLedger(services, callForDailyPass);
  const { failures } = await drainJobs(services.database, jobKinds(services, chats), services.log);
  const ledger = await readLedger(services);
  const { db, today } = ledger;
  const open = await db.decision.count({ where: { state: 'open', bill: visibleTo(viewer) } });
  const waiting = [...new Set(failures.map(({ name, error }) => `${name}: ${error}`))];
  const faults = await standingFaults(ledger, services, chats);
  const isUndelivered = failures.some(({ name }) => DELIVERIES.some((start) => name.startsWith(start)));
  return {
    card: plainCard(
      'The daily pass is done',
      `${countOf(open, 'decision')} ${open === 1 ? 'is' : 'are'} open.`,
      ...waiting.map((line) => `To be tried again: ${line}`),
      ...faults,
    ),
    data: { date: today, openDecisions: open, waiting, faults },
    failed: isUndelivered || faults.length > 0,
  };
}
