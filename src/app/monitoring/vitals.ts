import { readLedger, type Ledger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import type { RunningJobs } from '../../platform/jobs/start-jobs.js';
import type { ChatConnection } from '../../surfaces/chat-surface.js';
import { dateInZone } from '../../values/time-zones.js';

/** Most trouble passes by itself within this time. */
export const PATIENCE_MS = 3_600_000;

export interface Watched {
  jobs: Pick<RunningJobs, 'health'>;
  chats: readonly Pick<ChatConnection, 'chat' | 'problem'>[];
}

/** The bot really works only while every one of these holds. */
export type Vitals = Record<'database' | 'jobs' | 'daily_pass' | 'mailboxes' | 'chat', boolean>;

export function isDailyPassRecent({ household, now }: Ledger): boolean {
  const due = dateInZone(new Date(now.getTime() - PATIENCE_MS), household.timezone);
  return household.dailyPassOn !== null && household.dailyPassOn >= due;
}

export function isSyncing(
  { revokedAt, workedAt, connectedAt }: Rows.Connection,
  now: Date,
  pollSeconds: number,
): boolean {
  const lastSign = Math.max(workedAt?.getTime() ?? 0, connectedAt.getTime());
  return revokedAt === null && now.getTime() - lastSign < PATIENCE_MS + pollSeconds * 1000;
}

/** Jobs keep the wall clock, even in a replay. */
export function keepsFailing({ failingSince }: Pick<Rows.JobFailure, 'failingSince'>): boolean {
  return Date.now() - failingSince.getTime() >= PATIENCE_MS;
}

export async function takeVitals(services: Services, { jobs, chats }: Watched): Promise<Vitals> {
  const chat = chats.every((connection) => connection.problem() === null);
  try {
    const ledger = await readLedger(services);
    const mailboxes = await ledger.db.connection.findMany({ where: { mailbox: { isNot: null } } });
    const longest = await ledger.db.jobFailure.findFirst({ orderBy: { failingSince: 'asc' } });
    return {
      database: true,
      jobs: jobs.health().ok && !(longest && keepsFailing(longest)),
      daily_pass: isDailyPassRecent(ledger),
      mailboxes: mailboxes.every((mailbox) => isSyncing(mailbox, ledger.now, services.config.pollSeconds)),
      chat,
    };
  } catch {
    // The job runner logs the cause.
    return { database: false, jobs: false, daily_pass: false, mailboxes: false, chat };
  }
}
