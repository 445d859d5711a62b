import { SEND_JOB } from '../../actions/action.js';
import { CALENDAR_JOB } from '../../actions/calendar-entries.js';
import { VISITS_JOB } from '../../reports/calendar-visits.js';
import type { Ledger } from '../../ledger/ledger.js';
import { maySee } from '../../ledger/members/viewer.js';
import { DELIVER_JOB, REDRAW_JOB } from '../../outbox/messages.js';
import type { Rows } from '../../platform/database/database.js';
import { listFailedJobs } from '../../platform/jobs/failed-jobs.js';

export interface FailedWork {
  name: string;
  /** The mailbox or vendor that it concerns, where there is one and the viewer may know. */
  about: string | null;
  attempts: number;
  failingSince: string;
  retryAt: string;
  /** Null where it could tell of somebody else's private bill or mailbox. */
  error: string | null;
}

interface Onlooker {
  id: string;
  /** An admin at the terminal, who can read the service's log anyway. */
  isOperator: boolean;
}

/** The mailbox or vendor that a job concerns, if any. `private` is or may be somebody else's, and `all` is the whole ledger. */
type Concern = { about: string | null } | 'private' | 'all';

async function concernOf({ db }: Ledger, onlooker: Onlooker, { name, subject }: Rows.JobFailure): Promise<Concern> {
  // Once its row is deleted, nothing tells whose it was.
  async function ofBill(row: { billId: string } | null): Promise<Concern> {
    const bill = row && (await db.bill.findUnique({ where: { id: row.billId } }));
    return bill && maySee(onlooker, bill) ? { about: bill.vendor } : 'private';
  }
  async function ofSource(id: string): Promise<Concern> {
    const source = await db.source.findUnique({ where: { id } });
    return source && maySee(onlooker, source) ? { about: source.name } : 'private';
  }
  if (name === SEND_JOB) {
    const action = await db.action.findUnique({ where: { id: subject } });
    return action?.sourceId && (await ofSource(action.sourceId)) === 'private' ? 'private' : ofBill(action);
  }
  if (name === REDRAW_JOB) return ofBill(await db.decision.findUnique({ where: { id: subject } }));
  if (name === CALENDAR_JOB)
    return ofBill(await db.calendarEntry.findFirst({ where: { key: subject, memberId: onlooker.id } }));
  if (name === DELIVER_JOB) {
    const message = await db.message.findUnique({ where: { id: subject } });
    return message && (message.memberId ?? onlooker.id) === onlooker.id ? { about: null } : 'private';
  }
  // One job reads every member's calendar.
  if (name === VISITS_JOB) return 'private';
  return subject === 'all' ? 'all' : ofSource(subject);
}

/** The jobs whose last run failed, the longest failing first. Only the operator learns of others' private ones. */
export async function failedWork(ledger: Ledger, onlooker: Onlooker): Promise<FailedWork[]> {
  const work: FailedWork[] = [];
  for (const failure of await listFailedJobs(ledger.db)) {
    const concern = await concernOf(ledger, onlooker, failure);
    if (concern === 'private' && !onlooker.isOperator) continue;
    const isOpen = typeof concern === 'object';
    work.push({
      name: failure.name,
      about: isOpen ? concern.about : null,
      attempts: failure.attempts,
      failingSince: failure.failingSince.toISOString(),
      retryAt: failure.retryAt.toISOString(),
      error: isOpen || (concern === 'all' && onlooker.isOperator) ? failure.error : null,
    });
  }
  return work;
}
