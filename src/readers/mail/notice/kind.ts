import { daysBetween } from '../../../values/dates.js';
import type { NoticeKind } from '../../../values/notice.js';
import type { MailText } from '../text/mail-text.js';
import { contains, overlaps, type Span } from '../../language/span.js';
import type { AmountRole } from '../roles/amount-roles.js';
import type { Read, Values } from '../roles/values.js';
import type { Concept } from '../../language/concepts.js';
import { freeSpell } from './free-spell.js';
import { routineKind } from './routine-kind.js';

type Kind = Read<NoticeKind>;

/** A mail says what it is about near its top. Further down are terms, help and advertisements. */
const OPENING_LENGTH = 1200;
const HEADING_LENGTH = 200;
const MAY_BE_NEW: (AmountRole | null)[] = ['amountComing', 'price', null];
const UNCHANGED = /(?:\bnot|n't) (?:be )?(?:chang|increas|go up)/;

/** The first place near the top that states the event. "Your price will not change" does not. */
function event(mail: MailText, concept: Concept): Span | undefined {
  return mail
    .facts(concept)
    .find((cue) => cue.start < mail.subject.end + OPENING_LENGTH && !UNCHANGED.test(mail.foldedWords(cue)));
}

/** Money changed hands in this mail, so its talk of a trial or a failure is about the past or the terms. */
function isPaidReceipt({ mail, amounts }: Values): boolean {
  const paid = event(mail, 'paid');
  if (!paid || paid.start > mail.subject.end + HEADING_LENGTH) return false;
  const settled = amounts.find(({ role }) => role === 'amountPaid') ?? amounts.find(({ role }) => role === 'total');
  if (settled) return settled.amountMinor > 0;
  // "Your trial has ended and your first payment was made."
  const afterTrial = mail.cues('trial', mail.sentence(paid)).some(({ start }) => start < paid.start);
  return afterTrial && !mail.inSubject(paid);
}

/** Many mails never say "price change". They only put one price beside another. */
function twoPrices({ mail, amounts, dates }: Values): Span | undefined {
  const was = amounts.find(({ role, incidental }) => role === 'oldPrice' && !incidental);
  if (!was || mail.cues('promotion').some((cue) => !mail.inFooter(cue))) return undefined;
  const others = amounts.filter(({ amountMinor }) => amountMinor !== was.amountMinor);
  const startsOnADay = (price: Span): boolean =>
    dates.some((date) => date.role === 'startsOn' && contains(mail.sentence(price), date));
  const now =
    others.find(({ role }) => role === 'newPrice') ??
    others.find(
      (other) => MAY_BE_NEW.includes(other.role) && (contains(mail.sentence(was), other) || startsOnADay(other)),
    );
  return now?.evidence;
}

function priceChange(values: Values): Span | undefined {
  const { mail, amounts } = values;
  const chosen = amounts.length > 0 && !isPaidReceipt(values) ? event(mail, 'planChanged') : undefined;
  return event(mail, 'priceChange') ?? twoPrices(values) ?? chosen;
}

/** After a failed payment, or with "unless you update your card", "will be cancelled" is a warning, whatever the heading. */
function isOnlyThreatened(mail: MailText, failed: Span | undefined): boolean {
  const isToCome = (cue: Span): boolean => mail.cues('ending').some((ending) => overlaps(ending, cue));
  const isHeading = (cue: Span): boolean => mail.inSubject(cue) || !/[.!。]/.test(mail.words(mail.line(cue)));
  const hangsOnPayment = (cue: Span): boolean => {
    const rest = { start: cue.end, end: mail.sentence(cue).end };
    return mail
      .cues('hedge', rest)
      .some(
        ({ start, end }) =>
          mail.says('you', { start, end: end + 6 }) && mail.says('charging', { start: end, end: rest.end }),
      );
  };
  const threats = mail
    .cues('cancelled')
    .filter((cue) => isToCome(cue) && (failed !== undefined || hangsOnPayment(cue)));
  return threats.length > 0 && mail.facts('cancelled').every((cue) => threats.includes(cue) || isHeading(cue));
}

/** The events other than a routine charge, the weightiest first. */
function exceptions(values: Values): Kind[] {
  const { mail } = values;
  const [failed, cancelled] = [event(mail, 'failed'), event(mail, 'cancelled')];
  const found: [NoticeKind, Span | undefined][] = [
    ['cancellation', isOnlyThreatened(mail, failed) ? undefined : cancelled],
    ['refund', event(mail, 'refunded')],
    ['payment_failed', failed],
    ['price_change', priceChange(values)],
    ['trial_ending', event(mail, 'trial') ?? freeSpell(values)],
  ];
  return found.flatMap(([value, evidence]) => (evidence ? [{ value, evidence }] : []));
}

/** Whether an event in the body outweighs the routine notice that the mail also is. */
function outweighs(values: Values, exception: Kind, routine: Kind | null): boolean {
  const { mail, amounts, dates } = values;
  const has = (role: AmountRole): boolean => amounts.some((amount) => amount.role === role);
  if (exception.value === 'trial_ending') return !isPaidReceipt(values);
  if (!routine || !mail.inSubject(routine.evidence)) return true;
  if (routine.value === 'receipt' && mail.says('paid', mail.subject)) {
    if (exception.value === 'refund') return has('amountRefunded');
    // The first card failed and the second paid.
    const paidAfterAll = mail.facts('paid').some(({ start }) => start > exception.evidence.end);
    if (isPaidReceipt(values) || (exception.value === 'payment_failed' && paidAfterAll)) return false;
  }
  // A bill that also warns of new rates is still a bill, unless it gives the new price and its day.
  const isStatement = routine.value === 'bill' && has('amountDue');
  const starts = dates.some(({ date, role }) => role === 'startsOn' && daysBetween(mail.date ?? date, date) >= 0);
  return exception.value !== 'price_change' || !isStatement || (has('newPrice') && starts);
}

/** What the mail is about, whether or not that recurs. The subject has the first word. */
export function readKind(values: Values): Kind | null {
  const routine = routineKind(values);
  const found = exceptions(values);
  // "Your trial" may head a mail that cancels it, or a receipt for what follows it.
  const headline = found.find(({ value, evidence }) => value !== 'trial_ending' && values.mail.inSubject(evidence));
  const trialInSubject = found.some(
    ({ value, evidence }) => value === 'trial_ending' && values.mail.inSubject(evidence),
  );
  const candidates = trialInSubject
    ? found.filter(({ value }) => value === 'cancellation' || value === 'trial_ending')
    : found;
  return headline ?? candidates.find((exception) => outweighs(values, exception, routine)) ?? routine;
}
