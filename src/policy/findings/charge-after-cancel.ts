import type { Bill } from '../../bills/bill.js';
import { addInterval } from '../../values/cadence.js';
import { addDays, type CalendarDate } from '../../values/dates.js';
import { moneyOf } from '../../values/money.js';
import type { JudgeContext } from '../context.js';
import type { Judgement, LedgerFacts } from '../finding.js';
import { isHistory } from '../owed.js';
import { escalated, silent } from '../tiers.js';
import { cycleOf, isWithinAYear } from '../timing.js';

type Facts = Extract<LedgerFacts, { kind: 'charge_after_cancel' }>;

/** A bank books a charge up to this long after it was made, and a vendor may charge this much early. */
const DRIFT_DAYS = 3;

export function judgeChargesAfterCancel(bill: Bill, { today }: JudgeContext): Judgement[] {
  const cancelledOn = noticeGivenOn(bill);
  if (cancelledOn === null) return [];
  const byCycle = new Map<string, Facts>();
  for (const facts of [...claims(bill, cancelledOn), ...charges(bill, cancelledOn)]) {
    const cycle = cycleOf(facts.on, bill.interval);
    if (byCycle.get(cycle)?.proof !== 'statement') byCycle.set(cycle, facts);
  }
  // While the charges go on, the earlier ones are owed with them.
  const isOld = [...byCycle.values()].every(({ on }) => isHistory(bill, on, today));
  const isWatched = !isOld || bill.instructions.some(({ kind }) => kind === 'cancel_requested');
  return [...byCycle]
    .filter(([, { on }]) => isWatched || isWithinAYear(on, today))
    .filter(([, { on }]) => !bill.instructions.some(({ kind, date }) => kind === 'accept_price' && date >= on))
    .map(([cycle, facts]) => {
      // Money that was taken is news, also to an owner who has answered the vendor's claim.
      const finding = { facts, subject: facts.proof === 'mail' ? `${cycle} claimed` : cycle, actBy: null };
      return isWatched ? escalated(finding) : silent(finding, 'too_old');
    });
}

/** A vendor that ignores a cancellation never confirms it, so one that was sent counts too. */
function noticeGivenOn({ status, cancelledOn, instructions }: Bill): CalendarDate | null {
  if (status === 'cancelled') return cancelledOn;
  if (status !== 'cancelling') return null;
  const withdrawn = instructions.findLastIndex(({ kind }) => kind === 'cancel_abandoned' || kind === 'accept_price');
  return instructions.slice(withdrawn + 1).find(({ kind }) => kind === 'notice_given')?.date ?? null;
}

/** Charges during a notice period or the rest of a term are owed. */
function firstFreeDay({ stopsOn, noticePeriod, termEnd }: Bill, cancelledOn: CalendarDate): CalendarDate {
  if (stopsOn !== null && stopsOn > cancelledOn) return addDays(stopsOn, -DRIFT_DAYS);
  const served = noticePeriod ? addInterval(cancelledOn, noticePeriod) : addDays(cancelledOn, 1);
  return termEnd !== null && termEnd > served ? termEnd : served;
}

function charges(bill: Bill, cancelledOn: CalendarDate): Facts[] {
  const from = firstFreeDay(bill, cancelledOn);
  // A line booked just after the cancellation may be a renewal made just before it, unless none was due by then.
  const wasPaidUp = (bill.stopsOn ?? '') > cancelledOn || !bill.charges.some(({ date }) => date <= cancelledOn);
  const bookedBy = addDays(cancelledOn, wasPaidUp ? 0 : DRIFT_DAYS);
  return bill.charges
    .filter(({ date, noticeId }) => date >= from && date > (noticeId === null ? bookedBy : cancelledOn))
    .filter(({ amountMinor, refundedMinor }) => refundedMinor < amountMinor)
    .map(({ date, amountMinor, currency, rowId, refundedMinor }) => ({
      kind: 'charge_after_cancel',
      on: date,
      cancelledOn,
      price: { amountMinor, currency },
      proof: rowId === null ? 'mail' : 'statement',
      refundedMinor: refundedMinor || undefined,
    }));
}

/** Mails that say it renewed but that made no charge, such as those with no amount. */
function claims(bill: Bill, cancelledOn: CalendarDate): Facts[] {
  const from = firstFreeDay(bill, cancelledOn);
  return bill.notices
    .filter(({ kind, amountMinor }) => kind === 'renewal_notice' || (kind === 'receipt' && amountMinor === null))
    .filter(({ date }) => date > cancelledOn && date >= from)
    .map((notice) => ({
      kind: 'charge_after_cancel',
      on: notice.date,
      cancelledOn,
      price: moneyOf(notice),
      proof: 'mail',
    }));
}
