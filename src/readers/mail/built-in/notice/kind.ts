import { daysBetween } from '../../../../values/dates.js';
import type { NoticeKind } from '../../../../values/notice.js';
import type { MailText } from '../page/page.js';
import { contains, overlaps, type Span } from '../page/span.js';
import type { AmountRole } from '../roles/amount-roles.js';
import type { Read, Values } from '../roles/values.js';
import type { Concept } from '../vocabulary/vocabulary.js';
import { freeSpell } from './free-spell.js';
import { routineKind } from './routine-kind.js';

type Kind = Read<NoticeKind>;

/** A mail says what it is about near its top. Further down are terms, help and advertisements. */
const OPENING_LENGTH = 1200;
const HEADING_LENGTH = 200;
const MAY_BE_NEW: (AmountRole | null)[] = ['amountComing', 'price', null];
const UNCHANGED = /(?:\bnot|n't) (?:be )?(?:chang|increas|go up)/;

/** The first place near the top that states the event. "Your price will not change" does not. */
function event(page: MailText, concept: Concept): Span | undefined {
  return page
    .facts(concept)
    .find((cue) => cue.start < page.subject.end + OPENING_LENGTH && !UNCHANGED.test(page.foldedWords(cue)));
}

/** Money changed hands in this mail, so its talk of a trial or a failure is about the past or the terms. */
function isPaidReceipt({ page, amounts }: Values): boolean {
  const paid = event(page, 'paid');
  if (!paid || paid.start > page.subject.end + HEADING_LENGTH) return false;
  const settled = amounts.find(({ role }) => role === 'amountPaid') ?? amounts.find(({ role }) => role === 'total');
  if (settled) return settled.amountMinor > 0;
  // "Your trial has ended and your first payment was made."
  const afterTrial = page.cues('trial', page.sentence(paid)).some(({ start }) => start < paid.start);
  return afterTrial && !page.inSubject(paid);
}

/** Many mails never say "price change". They only put one price beside another. */
function twoPrices({ page, amounts, dates }: Values): Span | undefined {
  const was = amounts.find(({ role, incidental }) => role === 'oldPrice' && !incidental);
  if (!was || page.cues('promotion').some((cue) => !page.inFooter(cue))) return undefined;
  const others = amounts.filter(({ amountMinor }) => amountMinor !== was.amountMinor);
  const startsOnADay = (price: Span): boolean =>
    dates.some((date) => date.role === 'startsOn' && contains(page.sentence(price), date));
  const now =
    others.find(({ role }) => role === 'newPrice') ??
    others.find(
      (other) => MAY_BE_NEW.includes(other.role) && (contains(page.sentence(was), other) || startsOnADay(other)),
    );
  return now?.evidence;
}

function priceChange(values: Values): Span | undefined {
  const { page, amounts } = values;
  const chosen = amounts.length > 0 && !isPaidReceipt(values) ? event(page, 'planChanged') : undefined;
  return event(page, 'priceChange') ?? twoPrices(values) ?? chosen;
}

/** After a failed payment, or with "unless you update your card", "will be cancelled" is a warning, whatever the heading. */
function isOnlyThreatened(page: MailText, failed: Span | undefined): boolean {
  const isToCome = (cue: Span): boolean => page.cues('ending').some((ending) => overlaps(ending, cue));
  const isHeading = (cue: Span): boolean => page.inSubject(cue) || !/[.!。]/.test(page.words(page.line(cue)));
  const hangsOnPayment = (cue: Span): boolean => {
    const rest = { start: cue.end, end: page.sentence(cue).end };
    return page
      .cues('hedge', rest)
      .some(
        ({ start, end }) =>
          page.says('you', { start, end: end + 6 }) && page.says('charging', { start: end, end: rest.end }),
      );
  };
  const threats = page
    .cues('cancelled')
    .filter((cue) => isToCome(cue) && (failed !== undefined || hangsOnPayment(cue)));
  return threats.length > 0 && page.facts('cancelled').every((cue) => threats.includes(cue) || isHeading(cue));
}

/** The events other than a routine charge, the weightiest first. */
function exceptions(values: Values): Kind[] {
  const { page } = values;
  const [failed, cancelled] = [event(page, 'failed'), event(page, 'cancelled')];
  const found: [NoticeKind, Span | undefined][] = [
    ['cancellation', isOnlyThreatened(page, failed) ? undefined : cancelled],
    ['refund', event(page, 'refunded')],
    ['payment_failed', failed],
    ['price_change', priceChange(values)],
    ['trial_ending', event(page, 'trial') ?? freeSpell(values)],
  ];
  return found.flatMap(([value, evidence]) => (evidence ? [{ value, evidence }] : []));
}

/** Whether an event in the body outweighs the routine matter that the mail also is. */
function outweighs(values: Values, exception: Kind, routine: Kind | null): boolean {
  const { page, amounts, dates } = values;
  const has = (role: AmountRole): boolean => amounts.some((amount) => amount.role === role);
  if (exception.value === 'trial_ending') return !isPaidReceipt(values);
  if (!routine || !page.inSubject(routine.evidence)) return true;
  if (routine.value === 'receipt' && page.says('paid', page.subject)) {
    if (exception.value === 'refund') return has('amountRefunded');
    // The first card failed and the second paid.
    const paidAfterAll = page.facts('paid').some(({ start }) => start > exception.evidence.end);
    if (isPaidReceipt(values) || (exception.value === 'payment_failed' && paidAfterAll)) return false;
  }
  // A bill that also warns of new rates is still a bill, unless it gives the new price and its day.
  const isStatement = routine.value === 'bill' && has('amountDue');
  const starts = dates.some(({ date, role }) => role === 'startsOn' && daysBetween(page.date ?? date, date) >= 0);
  return exception.value !== 'price_change' || !isStatement || (has('newPrice') && starts);
}

/** What the mail is about, whether or not that recurs. The subject has the first word. */
export function readKind(values: Values): Kind | null {
  const routine = routineKind(values);
  const found = exceptions(values);
  // "Your trial" may head a mail that cancels it, or a receipt for what follows it.
  const headline = found.find(({ value, evidence }) => value !== 'trial_ending' && values.page.inSubject(evidence));
  const trialInSubject = found.some(
    ({ value, evidence }) => value === 'trial_ending' && values.page.inSubject(evidence),
  );
  const candidates = trialInSubject
    ? found.filter(({ value }) => value === 'cancellation' || value === 'trial_ending')
    : found;
  return headline ?? candidates.find((exception) => outweighs(values, exception, routine)) ?? routine;
}
