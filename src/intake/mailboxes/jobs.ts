import type { Services } from '../../ledger/services.js';
import type { JobKind } from '../../platform/jobs/job.js';
import { retryJob } from './retry.js';
import { scanJob } from './scan.js';
import { syncJob } from './sync.js';
import { watchJob } from './watch.js';

export function mailboxJobs(services: Services): JobKind[] {
  return [syncJob(services), watchJob(services), retryJob(services), scanJob(services)];
}
