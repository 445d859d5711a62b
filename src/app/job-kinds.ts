import { calendarJob } from '../actions/calendar-sync.js';
import { ratesJob } from '../intake/fetch-rates.js';
import { ecbRates } from '../providers/ecb/ecb.js';
import { sendJob } from '../actions/send.js';
import { redrawJob } from '../review/card/publish.js';
import { reviewJob } from '../review/review.js';
import { dailyJob } from '../household/daily-pass.js';
import { pullJob } from '../intake/banks/pull.js';
import { calendarCheckJob } from '../intake/connections/check-calendars.js';
import { mailboxJobs } from '../intake/mailboxes/jobs.js';
import { reportJobs } from '../reports/jobs.js';
import { pageAddress } from '../commands/access/addresses.js';
import type { Services } from '../ledger/services.js';
import type { Chat } from '../ports/chat.js';
import { deliveryJob } from '../outbox/deliver.js';
import { cardMailJob } from '../outbox/mail-cards.js';
import type { JobKind } from '../platform/jobs/job.js';
import { dailyBackupJob } from './backup/daily-backups.js';
import { lostUploadsJob } from './lost-uploads.js';

/** All background work, in the order in which one kind feeds the next. */
export function jobKinds(services: Services, chats: readonly Chat[]): JobKind[] {
  return [
    ...mailboxJobs(services),
    pullJob(services),
    ratesJob(services, ecbRates(services.config)),
    reviewJob(services),
    dailyJob(services),
    sendJob(services),
    redrawJob(services),
    ...reportJobs(services),
    calendarCheckJob(services),
    calendarJob(services),
    lostUploadsJob(services),
    deliveryJob(services, chats),
    cardMailJob(services, { hasChat: chats.length > 0, pageUrl: pageAddress(services.config) }),
    dailyBackupJob(services),
  ];
}
