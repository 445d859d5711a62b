import { isLevelDebit } from '../basis/level-debits.js';
import { isYearly } from '../basis/payment-plans.js';
import { approximateDays, timesAYear } from '../../values/cadence.js';
import { vendorByKey } from '../../values/catalogue/catalogue.js';
import { daysBetween } from '../../values/dates.js';
import { ratioOf } from '../amounts.js';
import type { NoticeEvidence } from '../evidence.js';
import { lastStated, shareOf } from '../lists.js';
import { chargeDateOf, isPaidReceipt } from '../notice-facts.js';
import { isStore } from '../payees/payee-kind.js';
import { periodsAfter, withinBankLag } from '../timing.js';
import { absorbDraft, mayJoin, payeeKeyOf, type BillRow, type Draft } from './draft.js';
import { amountMatch, isBookedFor, namesOf, namingOf, type Names, type Naming } from './expected.js';
import { believes } from './strangers.js';

const WEIGHTS = { exact: 10, converted: 4, taxed: 3 };
/** Less than any payment that a mail tells of. */
const LEVEL_DEBIT = 1;

function pairWeight(notice: NoticeEvidence, rows: readonly BillRow[]): number {
  const isListed = ({ date, amountMinor }: BillRow): boolean =>
    notice.instalments?.some((one) => one.amountMinor === -amountMinor && withinBankLag(one.date, date)) ?? false;
  if (notice.instalments && rows.some(isListed)) return WEIGHTS.exact;
  const matches = rows.flatMap((row) => (isBookedFor(notice, row) && amountMatch(notice, row)) || []);
  return Math.max(0, ...matches.map((match) => WEIGHTS[match]));
}

/** With no charge in common, as when the statements end before the mail begins, likeness has to do. */
function likeness({ notices }: Draft, rows: readonly BillRow[], naming: Naming, isSameMember: boolean): number | null {
  const last = rows.at(-1);
  if (!last?.cadence) return null;
  const interval = lastStated(notices, (notice) => notice.interval) ?? last.cadence;
  const sameCadence = ratioOf(approximateDays(interval), approximateDays(last.cadence)) < 1.2;
  const paid = new Set<number | null | undefined>(rows.map(({ amountMinor }) => -amountMinor));
  const sameAmount = notices.some((one) => paid.has(one.amountMinor) || paid.has(one.previousAmountMinor));
  const date = lastStated(notices, (one) => (isPaidReceipt(one) ? chargeDateOf(one) : one.nextDate));
  const inStep = date === null ? null : periodsAfter(last.date, date, last.cadence) !== null;
  const score = (Number(sameAmount) + Number(inStep === true) + Number(sameCadence)) / 4;
  if (sameAmount && sameCadence && inStep === true) return score;
  if (naming === 'via') return null;
  if (sameAmount && sameCadence && (isSameMember || inStep === null)) return score;
  if (isStore(payeeKeyOf(last))) return null;
  if (inStep === true && sameCadence) return score;
  const isNews = !notices.some(isPaidReceipt);
  // A year's price, of which the bank shows the instalments.
  const aYear = -last.amountMinor * timesAYear(last.cadence);
  const isItsYear = notices
    .map((one) => (isYearly(one.interval) ? one.amountMinor : one.yearlyMinor))
    .some((yearly) => yearly && ratioOf(yearly, aYear) < 1.6);
  if (isNews && isSameMember && isItsYear) return score;
  const takesOver = (notices[0]?.date ?? '') > last.date;
  return naming === 'same' && (isSameMember ? sameCadence || takesOver : isNews && inStep === null) ? score : null;
}

/** How surely a series on a statement is the bill that some mail is about. Null if it is not. */
function agreement(mail: Draft, names: Names, rows: readonly BillRow[], keys: readonly string[]): number | null {
  const naming = keys.map((payee) => namingOf(names, payee)).find(Boolean);
  const [key = ''] = keys;
  const [first] = rows;
  const last = rows.at(-1);
  if (!naming || !first || !last) return null;
  const isSameMember = mail.notices.some(({ memberId }) => memberId === first.memberId);
  const preference = (isSameMember ? 0.2 : 0) + (naming === 'same' ? 0.02 : 0);

  if (isSameMember && naming !== 'via' && isLevelDebit(mail.notices, rows)) return LEVEL_DEBIT + preference;
  const weights = mail.notices.map((notice) => ({ notice, weight: pairWeight(notice, rows) }));
  const during = weights.filter(
    ({ notice }) => isPaidReceipt(notice) && notice.date >= first.date && notice.date <= last.date,
  );
  if (during.length > 0 && shareOf(during, ({ weight }) => weight > 0) < 0.5) return null;
  const isOtherProduct = naming !== 'same' && vendorByKey(key) !== null && names.own.some((own) => vendorByKey(own));
  const pairs = weights.map(({ weight }) => weight).filter((weight) => weight >= (isOtherProduct ? WEIGHTS.exact : 1));
  // The member's own account comes before another's, however many more months the other's statements cover.
  if (pairs.length > 0) return Math.max(...pairs) + preference + (0.1 * pairs.length) / weights.length;
  const score = isOtherProduct ? null : likeness(mail, rows, naming, isSameMember);
  return score === null ? null : score + preference;
}

function runTogether(a: readonly BillRow[], b: readonly BillRow[]): boolean {
  const endsBefore = (x: readonly BillRow[], y: readonly BillRow[]): boolean =>
    daysBetween(x.at(-1)?.date ?? '', y[0]?.date ?? '') > 5;
  return !endsBefore(a, b) && !endsBefore(b, a);
}

function isPrivateMail({ notices }: Draft): boolean {
  return notices.every(({ isPrivate }) => isPrivate);
}

/** Joins each series to the mail that it agrees with best, and returns every draft that is left. */
export function joinStatements(mails: readonly Draft[], allSeries: readonly Draft[]): Draft[] {
  if (mails.length === 0) return [...allSeries];
  const keyed = allSeries.map((series) => ({ series, keys: [...new Set(series.rows.toReversed().map(payeeKeyOf))] }));
  const pairs = mails.flatMap((mail) => {
    const names = namesOf(mail.notices);
    return keyed.flatMap(({ series, keys }) => {
      const score = agreement(mail, names, series.rows, keys);
      return score === null ? [] : { mail, series, score, isPrivate: isPrivateMail(mail) };
    });
  });
  const takenBy = new Map<Draft, Draft>();
  // Private mail chooses last, so that it never decides what a shared bill is made of.
  const inTurn = pairs.toSorted((a, b) => Number(a.isPrivate) - Number(b.isPrivate) || b.score - a.score);
  for (const { mail, series, isPrivate } of inTurn) {
    const taken = [...takenBy].flatMap(([other, taker]) => (taker === mail ? other : []));
    if (takenBy.has(mail) || taken.some((other) => runTogether(other.rows, series.rows))) continue;
    const rival = takenBy.get(series);
    // One member's two mailboxes may tell of one series, the private one and the shared.
    if (rival && (!isPrivate || taken.length > 0 || isPrivateMail(rival))) continue;
    const [keeper, joiner] = rival ? [rival, mail] : [mail, series];
    if (!mayJoin(keeper, joiner) || !believes(series, mail)) continue;
    takenBy.set(joiner, keeper);
    absorbDraft(keeper, joiner);
  }
  return [...mails, ...allSeries].filter((draft) => !takenBy.has(draft));
}
