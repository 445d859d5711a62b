import { daysBetween } from '../../../values/dates.js';
import type { NoticeKind } from '../../../values/notice.js';
import { contains, overlaps } from '../../language/span.js';
import type { Amount, AmountRole } from '../roles/amount-roles.js';
import { cadenceOfAmount } from '../roles/cadences.js';
import type { DateRole } from '../roles/date-roles.js';
import type { Read, Values } from '../roles/values.js';

const EVENTS = [
  ['paid', 'receipt'],
  ['upcoming', 'renewal_notice'],
  ['billed', 'bill'],
  ['ending', 'renewal_notice'],
  ['started', 'receipt'],
  ['planChanged', 'renewal_notice'],
] as const;
const MAY_BE_THE_PRICE: (AmountRole | null)[] = ['price', 'oldPrice', 'newPrice', null];
const HEADING_LENGTH = 400;
const SHORTEST_MONTH = 27;

function hasAmount({ amounts }: Values, ...roles: AmountRole[]): boolean {
  return amounts.some(({ role, amountMinor }) => role !== null && roles.includes(role) && amountMinor > 0);
}

function hasDate({ dates }: Values, ...roles: DateRole[]): boolean {
  return dates.some(({ role }) => role !== null && roles.includes(role));
}

/** No known phrase says what happens, but something of the reader's recurs and has a price or a date. */
function impliedKind(values: Values): Read<NoticeKind> | null {
  const { mail } = values;
  const signs = [...mail.facts('recurring'), ...mail.facts('standingBill')];
  const evidence = signs.find(({ start }) => start < mail.subject.end + HEADING_LENGTH);
  const isPitch = mail.cues('promotion').some((cue) => !mail.inFooter(cue));
  if (!evidence || isPitch || mail.says('usage', mail.subject)) return null;
  if (hasDate(values, 'renewsOn', 'dueOn', 'termEnd')) return { value: 'renewal_notice', evidence };
  if (hasAmount(values, 'amountPaid', 'total')) return { value: 'receipt', evidence };
  if (hasAmount(values, 'amountDue', 'amountComing')) return { value: 'renewal_notice', evidence };
  const isOwn = signs.some(
    (sign) => mail.inSubject(sign) || (!mail.letter.bulk && mail.isPersonal(sign) && !mail.isBeside(sign, 'upsell')),
  );
  const isExplained = (amount: Amount): boolean =>
    amount.role !== null ||
    cadenceOfAmount(mail, amount, values.cadences) !== undefined ||
    signs.some((sign) => contains(mail.sentence(amount), sign));
  const priced = values.amounts.some(
    (amount) => !amount.incidental && MAY_BE_THE_PRICE.includes(amount.role) && isExplained(amount),
  );
  return isOwn && priced ? { value: 'renewal_notice', evidence } : null;
}

/** An invoice is a receipt once it is paid, and so is one whose next renewal is a whole cycle away. */
function isSettled(values: Values): boolean {
  const { mail, dates } = values;
  if (hasAmount(values, 'amountDue')) return false;
  const nothingOwed = values.amounts.some(({ role }) => role === 'amountDue');
  if (nothingOwed && (hasDate(values, 'paidOn') || hasAmount(values, 'amountPaid'))) return true;
  if (hasDate(values, 'dueOn')) return false;
  const cycleAhead = dates.some(
    ({ role, date }) => role === 'renewsOn' && daysBetween(mail.date ?? date, date) >= SHORTEST_MONTH,
  );
  // "Your payment of $40 is set for 1 March" has not been made.
  const isToCome = (amount: Amount): boolean =>
    dates.some((day) => day.date > (mail.date ?? day.date) && contains(mail.sentence(amount), day));
  const taken = values.amounts.some(
    (amount) => amount.role === 'amountPaid' && amount.amountMinor > 0 && !isToCome(amount),
  );
  return mail.facts('paid').length > 0 || taken || (hasAmount(values, 'total') && cycleAhead);
}

/** A receipt, a bill or a reminder, by the subject or else by what the body says first. */
export function routineKind(values: Values): Read<NoticeKind> | null {
  const { mail } = values;
  const events = EVENTS.flatMap(([concept, value]) => {
    // "Unless you cancel, your plan will renew" is as good as a fact.
    const cues = concept === 'upcoming' ? mail.statements(concept) : mail.facts(concept);
    const evidence = cues.find((cue) => !mail.cues('failed').some((failure) => overlaps(failure, cue)));
    return evidence ? [{ value, evidence }] : [];
  });
  const headline = events.find(({ evidence }) => mail.inSubject(evidence));
  const first = headline ?? events.toSorted((a, b) => a.evidence.start - b.evidence.start)[0];
  if (!first) return impliedKind(values);

  const paid = events.find(({ value }) => value === 'receipt');
  if (first.value === 'bill' && isSettled(values)) return paid ?? { ...first, value: 'receipt' };
  if (first.value === 'renewal_notice' && !headline && paid && hasAmount(values, 'amountPaid', 'total')) return paid;
  return first;
}
