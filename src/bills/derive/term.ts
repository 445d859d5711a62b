import { addInterval, approximateDays, nextOnOrAfter, type Interval } from '../../values/cadence.js';
import { addDays, daysBetween, type CalendarDate } from '../../values/dates.js';
import { TERM_FIELDS, type KnownTerms, type TermQuotes, type Terms } from '../../values/terms.js';
import type { BillFacts } from '../bill.js';
import type { NoticeEvidence } from '../evidence.js';
import { fieldsOf } from '../instructions.js';
import { lastStated } from '../lists.js';
import type { BillRecord } from './record.js';

const DAYS_IN_THE_POST = 7;
const LONG_TERM_DAYS = 180;

/** A receipt's "valid until" ends one billing period and no contract, and a warning of expiry ends with a payment. */
function endsATerm(notice: NoticeEvidence, { interval, charges, notices }: BillRecord): boolean {
  const { kind, date, termEnd, termEnding } = notice;
  if (termEnding === 'expires' && kind === 'renewal_notice' && !notice.termStart) {
    const isPutOff = notices.some((later) => later.date > date && (later.nextDate ?? '') > (termEnd ?? ''));
    return !isPutOff && !charges.some(({ charge }) => charge.date >= date);
  }
  return !termEnd || kind !== 'receipt' || !interval || daysBetween(date, termEnd) > approximateDays(interval) + 3;
}

/** The last thing said of each term, by a member or their document and else by mail, with the words that it was read from. */
function statedTerms(record: BillRecord): { terms: KnownTerms; quotes: TermQuotes } {
  const { notices, instructions, said } = record;
  const quotes: TermQuotes = {};
  const stated = <Field extends keyof Terms>(field: Field): KnownTerms[Field] | null => {
    const instruction = instructions.findLast((one) => fieldsOf(one)[field] !== undefined);
    const isAboutItsEnd = field === 'termEnd' || field === 'termEnding';
    const notice = notices.findLast((one) => one[field] !== undefined && (!isAboutItsEnd || endsATerm(one, record)));
    const source = instruction ? (instruction.kind === 'contract' ? instruction : undefined) : notice;
    if (source?.quotes[field]) quotes[field] = source.quotes[field];
    const told: Partial<KnownTerms> | undefined = instruction ? said : notice;
    return told?.[field] ?? null;
  };
  const terms = Object.fromEntries(TERM_FIELDS.map((field) => [field, stated(field)]));
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- each field has the type that `stated` gave it
  return { terms: terms as unknown as KnownTerms, quotes };
}

/** The length of the next term. A monthly contract whose term has run out has none, unless its notice is longer. */
function nextTerm(
  { termEnding, renewsFor, termLength, noticePeriod }: KnownTerms,
  interval: Interval | null,
): Interval | null {
  if (termEnding !== null && termEnding !== 'renews') return null;
  const length = renewsFor ?? (termEnding === 'renews' ? termLength : null);
  if (length) return approximateDays(length) > 31 ? length : null;
  const days = interval ? approximateDays(interval) : 0;
  if (days >= LONG_TERM_DAYS) return days > 366 ? interval : 'P1Y';
  return termEnding === 'renews' || (noticePeriod && approximateDays(noticePeriod) > Math.max(31, days)) ? 'P1Y' : null;
}

function rolledEnd(termEnd: CalendarDate, length: Interval | null, today: CalendarDate): CalendarDate | null {
  if (termEnd >= today) return termEnd;
  // Counted from the first day of each term, so that the end of a month stays one.
  return length && addDays(nextOnOrAfter(addDays(termEnd, 1), length, addDays(today, 1)), -1);
}

export type TermFacts = Pick<BillFacts, 'term' | 'termEnd' | 'noticePeriod'>;

/** A term that renews is rolled on to the one that holds today. */
export function termOf(record: BillRecord, today: CalendarDate | null): TermFacts {
  const { terms, quotes } = statedTerms(record);
  const { termEnd: stated, noticePeriod, ...rest } = terms;
  const { termStart, termLength, termEnding } = terms;
  const { said, instructions, notices } = record;
  const counted =
    said.termEnd === undefined && termStart && termLength ? addDays(addInterval(termStart, termLength), -1) : null;
  const first = stated ?? counted;
  const length = nextTerm(terms, record.interval);
  const termEnd = first && today && termEnding !== 'expires' ? rolledEnd(first, length, today) : first;
  const isSettled = instructions.findLast((one) => fieldsOf(one).noticePeriod !== undefined)?.kind === 'edit';
  const otherNoticePeriod = isSettled ? null : terms.otherNoticePeriod;
  const lastStep = instructions.findLast(({ kind }) => kind === 'cancel_requested' || kind === 'cancel_abandoned');
  const since = lastStep ? instructions.slice(instructions.indexOf(lastStep)) : [];
  const given = since.find(({ kind }) => kind === 'notice_given' || kind === 'cancel_confirmed');
  const term = {
    ...rest,
    termStart: termEnd && termEnd !== first && length ? addInterval(addDays(termEnd, 1), length, -1) : termStart,
    otherNoticePeriod,
    isNoticeKnown: (noticePeriod !== null || said.noticePeriod === null) && otherNoticePeriod === null,
    noticeGivenOn: lastStep?.kind === 'cancel_requested' ? (given?.date ?? null) : null,
    offers: lastStated(notices, (one) => (one.termEnd === termEnd ? one.offers : null)) ?? [],
    quotes,
  };
  return { term, termEnd, noticePeriod };
}

export function lastDayToCancel(
  renewsOn: CalendarDate | null,
  { term, noticePeriod }: Omit<TermFacts, 'termEnd'>,
): CalendarDate | null {
  const days = 1 + (term.noticeBy === 'post' ? DAYS_IN_THE_POST : 0);
  return renewsOn && addDays(noticePeriod ? addInterval(renewsOn, noticePeriod, -1) : renewsOn, -days);
}
