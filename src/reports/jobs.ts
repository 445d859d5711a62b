import type { Services } from '../ledger/services.js';
import type { JobKind } from '../platform/jobs/job.js';
import { visitsJob } from './calendar-visits.js';
import { digestJob } from './digest.js';
import { savingsJob } from './savings/record-savings.js';

export function reportJobs(services: Services): JobKind[] {
  return [visitsJob(services), savingsJob(services), digestJob(services)];
}
