import type { Services } from '../../ledger/services.js';
import type { JobKind } from '../../platform/jobs/job.js';
import { retryJob } from './retry.js';
import { scanJob } from './scan.js';
import { syncJob } from './sync.js';
import { notifyJob } from './notifications.js';

export function mailboxJobs(services: Services): JobKind[] {
  return [syncJob(services), notifyJob(services), retryJob(services), scanJob(services)];
}
