import type { Rows } from '../../platform/database/database.js';
import { addDays, type CalendarDate } from '../../values/dates.js';
import { dateInZone } from '../../values/time-zones.js';
import type { Ledger } from '../ledger.js';

/** A rule's mail never leaves earlier than this before its deadline. */
const RULE_LEAD_DAYS = 7;

type Mail = Pick<Rows.Action, 'step' | 'memberId' | 'openingId' | 'notBefore' | 'plannedAt'> & {
  details: { actBy: CalendarDate | null };
};

/**
 * A restored ledger has forgotten what happened after its backup, and plans some of that mail again under a new id.
 * True for mail that leaves on nobody's fresh word, and that the lost ledger had cause to send as well.
 */
export async function mayHaveLeftBeforeRestore({ db, household }: Ledger, mail: Mail): Promise<boolean> {
  const isFollowUp = mail.step === 'follow_up';
  if (!isFollowUp && mail.memberId !== null) return false;
  const restore = await db.event.findFirst({ where: { type: 'ledger.restored' }, orderBy: { id: 'desc' } });
  if (!restore) return false;
  const dayOf = (instant: Date): CalendarDate => dateInZone(instant, household.timezone);
  if (isFollowUp) {
    const opening = await db.action.findUnique({ where: { id: mail.openingId ?? '' } });
    return opening !== null && dayOf(opening.plannedAt) < restore.date;
  }
  if (mail.notBefore !== null) return mail.notBefore <= restore.date;
  return (mail.details.actBy ?? dayOf(mail.plannedAt)) <= addDays(restore.date, RULE_LEAD_DAYS);
}
