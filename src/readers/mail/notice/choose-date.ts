import { addMonths, daysBetween, type CalendarDate } from '../../../values/dates.js';
import type { NoticeKind } from '../../../values/notice.js';
import { contains } from '../../language/span.js';
import { cadenceBetween } from '../roles/cadences.js';
import { dayAfter, type Dated, type DateRole } from '../roles/date-roles.js';
import type { Read, Values } from '../roles/values.js';

/** Null is a date with no label, which counts only in a sentence about the notice itself. */
const PREFERENCES: Record<NoticeKind, (DateRole | null)[]> = {
  receipt: ['renewsOn', 'dueOn', 'endsOn', 'cancelBy', 'startsOn', 'paidOn', null],
  bill: ['dueOn', 'renewsOn', 'paidOn', 'endsOn', 'startsOn', null],
  renewal_notice: ['renewsOn', 'dueOn', 'endsOn', 'paidOn', 'startsOn', 'termEnd', null, 'cancelBy', 'periodStart'],
  price_change: ['renewsOn', 'paidOn', 'startsOn', 'dueOn', null, 'endsOn'],
  trial_ending: ['endsOn', 'renewsOn', 'paidOn', 'startsOn', 'periodEnd', 'dueOn', null, 'cancelBy'],
  cancellation: [],
  payment_failed: ['renewsOn', 'dueOn'],
  refund: [],
};
const SUREST_ROLES = 3;
const OPENING_LENGTH = 600;
const TOPICS = ['recurring', 'subscription', 'billed', 'upcoming', 'trial', 'priceChange', 'price', 'ending'] as const;
const FURTHEST_DAYS = 3700;
/** A receipt may name the day on which its payment clears. A charge further off is the next one. */
const CLEARING_DAYS = 7;

/** "Renews on 2 March", in a mail of 3 March, means next year. */
function ahead(date: Dated, today: CalendarDate | null): CalendarDate {
  const passed = today !== null && date.yearless && date.role === 'renewsOn' && date.date < today;
  return passed ? addMonths(date.date, 12) : date.date;
}

/** Where a change reaches new customers on one day and the others on another, the first is not the reader's. */
function ownDates({ mail, dates }: Values): Dated[] {
  const forNew = dates.filter((date) => {
    const sentence = mail.sentence(date);
    const groups = [...mail.cues('newCustomers', sentence), ...mail.cues('existingCustomers', sentence)];
    const inSentence = dates.filter((other) => contains(sentence, other));
    // "1 May for new customers and 1 July for existing ones" pairs them in order.
    const group = groups.toSorted((a, b) => a.start - b.start)[
      groups.length === inSentence.length ? inSentence.indexOf(date) : 0
    ];
    return group !== undefined && groups.length <= inSentence.length && mail.says('newCustomers', group);
  });
  const own = dates.filter(({ date }) => !forNew.some((other) => other.date === date));
  return own.some(({ date }) => date > (mail.date ?? '')) ? own : dates;
}

/** The first date of the best role. A written date beats "in 3 days". */
export function dateWithRole(
  values: Values,
  roles: readonly (DateRole | null)[],
  fits: (date: CalendarDate, role: DateRole | null) => boolean = () => true,
): Read<CalendarDate> | null {
  const { mail } = values;
  const usable = ownDates(values).filter((date) => {
    if (!fits(ahead(date, mail.date), date.role)) return false;
    const sentence = mail.sentence(date);
    if (mail.says('promotion', sentence) && date.role === 'endsOn' && !mail.says('trial', sentence)) return false;
    if (date.relative && (mail.says('amountRefunded', sentence) || (mail.isHedged(date) && date.role !== 'renewsOn')))
      return false;
    // The day from which a penalty applies.
    if (mail.isHedged(date) && mail.says('aside', sentence) && date.role !== 'dueOn') return false;
    if (date.role !== null) return true;
    return (
      date.date !== mail.date &&
      date.start < mail.subject.end + OPENING_LENGTH &&
      (TOPICS.some((topic) => mail.says(topic, sentence)) || mail.amounts.some((amount) => contains(sentence, amount)))
    );
  });
  for (const relative of [false, true]) {
    for (const role of roles) {
      const chosen = usable.find((date) => date.role === role && date.relative === relative);
      if (chosen) return { value: ahead(chosen, mail.date), evidence: chosen.evidence };
    }
  }
  return null;
}

/** A reminder that names one coming day, in whatever words, is about that day. */
function onlyDateAhead({ mail, dates }: Values, kind: NoticeKind): Read<CalendarDate> | null {
  const coming = dates.filter(
    (date) =>
      (!date.relative || kind === 'trial_ending') &&
      date.role !== 'issuedOn' &&
      !mail.isHedged(date) &&
      date.date > (mail.date ?? date.date),
  );
  const [first] = coming;
  if (!first || first.role !== null || mail.inFooter(first)) return null;
  return coming.every(({ date }) => date === first.date) ? { value: first.date, evidence: first.evidence } : null;
}

/** The renewal, due or trial-end date. */
export function chooseNextDate(values: Values, kind: NoticeKind): Read<CalendarDate> | null {
  const today = values.mail.date;
  const isToCome = (date: CalendarDate, role: DateRole | null): boolean => {
    if (today === null) return true;
    const days = daysBetween(today, date);
    // A receipt's own day is the renewal that it pays for, and a bill may be overdue.
    const soonest = kind === 'receipt' ? 2 : role === 'dueOn' ? -90 : role === 'startsOn' || role === 'paidOn' ? 1 : 0;
    const isThisPayment = kind === 'receipt' && role === 'paidOn' && days < CLEARING_DAYS;
    return days >= soonest && days <= FURTHEST_DAYS && !isThisPayment;
  };
  // A reminder names the day that was missed and then the new deadline.
  const isDeadline = (date: CalendarDate, role: DateRole | null): boolean =>
    isToCome(date, role) && date >= (today ?? date);
  const deadline = (date: Read<CalendarDate> | null): Read<CalendarDate> | null =>
    date && today && date.value < today ? (dateWithRole(values, ['dueOn', 'renewsOn'], isDeadline) ?? date) : date;
  // A day that is to come and hangs on no "if" has the first claim.
  const plain = values.dates.filter((date) => date.date !== today && !date.relative && !values.mail.isHedged(date));
  const plainly = dateWithRole({ ...values, dates: plain }, PREFERENCES[kind].slice(0, SUREST_ROLES), isToCome);
  const stated = deadline(plainly ?? dateWithRole(values, PREFERENCES[kind], isToCome));
  if (stated || kind !== 'receipt')
    return stated ?? (PREFERENCES[kind].includes(null) ? onlyDateAhead(values, kind) : null);
  const paidFor = values.periods.find(
    (period) => cadenceBetween(period.from, period.to) && isToCome(dayAfter(period), null),
  );
  return paidFor ? { value: dayAfter(paidFor), evidence: paidFor } : null;
}
