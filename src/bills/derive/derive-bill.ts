import { paymentsAYear } from '../../values/rhythm.js';
import { lastDayToCancel, termOf } from './term.js';
import { withUplift } from './uplift.js';
import { vendorByKey } from '../../values/catalogue/catalogue.js';
import { addInterval, approximateDays } from '../../values/cadence.js';
import { addDays, daysBetween, type CalendarDate } from '../../values/dates.js';
import { vendorKey } from '../../values/vendor-names.js';
import type { Bill, BillFacts, Price } from '../bill.js';
import type { Coverage, NoticeEvidence } from '../evidence.js';
import { bestOf, groupBy, lastStated, neighbours } from '../lists.js';
import { evidenceOf, firstEvidence, type BillRow, type Draft } from '../matching/draft.js';
import { payeeName } from '../payee.js';
import { categoryInText } from '../payees/payee-kind.js';
import { saidOr, type Instruction } from '../instructions.js';
import { sendersOf } from '../senders/standing.js';
import { contactOf } from './contact.js';
import { priceOn, pricingOf } from './prices.js';
import { recordOf, type BillRecord } from './record.js';
import { dueOnOrAfter, isOnlyPayableOn, scheduleOf, type Schedule } from './schedule.js';
import { statusOf } from './status.js';
import { asChosenOnReturn } from './stopped.js';

type Naming = Pick<BillFacts, 'vendor' | 'vendorKey' | 'plan' | 'category'>;

/** Where no name comes twice, what differs between them is a reference. */
function sharedWords([first = '', ...others]: readonly string[]): string {
  const words = first.split(' ');
  const end = words.findIndex((word, at) => others.some((other) => other.split(' ')[at] !== word));
  return end === -1 ? first : words.slice(0, end).join(' ');
}

function usualPayee(rows: readonly BillRow[]): string | undefined {
  const names = groupBy(rows.slice(-12), ({ payee, description }) => payee ?? payeeName(description));
  const shared = names.size > 2 && names.size === Math.min(rows.length, 12) ? sharedWords([...names.keys()]) : '';
  return shared || bestOf(names, ([name, lines]) => lines.length - name.length / 100)?.[0];
}

function namingOf({ notices, rows, said }: BillRecord): Naming {
  const read = notices.at(-1)?.vendor ?? usualPayee(rows);
  const vendor = said.vendor ?? read ?? '';
  const key = vendorKey(vendor);
  const known = vendorByKey(key) ?? vendorByKey(vendorKey(read ?? vendor));
  const plan = saidOr(
    said.plan,
    lastStated(notices, (one) => one.plan),
  );
  const category = known?.category ?? categoryInText(vendor) ?? categoryInText(rows.at(-1)?.description ?? '');
  // A plan's name is sales talk ("Power user"), but one that says insurance must never be cancelled by a rule.
  const told = [plan, ...notices.slice(-3).map(({ quotes }) => quotes.kind)];
  const insured = !category && told.some((words) => categoryInText(words ?? '') === 'insurance') ? 'insurance' : null;
  return { vendor, vendorKey: key, plan, category: saidOr(said.category, category ?? insured) };
}

type MailFacts = Pick<
  BillFacts,
  | 'seats'
  | 'renewsItself'
  | 'intermediary'
  | 'cancelUrl'
  | 'accountRef'
  | 'phone'
  | 'language'
  | 'mailSourceId'
  | 'lastMail'
  | 'verified'
>;

function mailFactsOf({ notices, said }: BillRecord, ownerId: string): MailFacts {
  const last = notices.at(-1);
  const proven = notices.filter(({ authentication }) => authentication === 'pass');
  const billing = notices.findLast(({ kind }) => kind === 'receipt') ?? last;
  const urlOf = (one: NoticeEvidence): string | undefined => one.cancelUrl;
  const addressed = proven.length > 0 ? proven : notices;
  return {
    seats: lastStated(notices, (one) => one.seats),
    renewsItself: last?.renewsItself ?? true,
    intermediary: billing?.intermediary ?? null,
    cancelUrl: lastStated(proven, urlOf) ?? lastStated(notices, urlOf),
    phone: lastStated(proven, (one) => (one.intermediary ? null : one.phone)),
    accountRef: lastStated(notices, (one) => one.accountRef) ?? said.accountRef ?? null,
    language: lastStated(notices, (one) => one.language),
    mailSourceId: (addressed.findLast(({ memberId }) => memberId === ownerId) ?? addressed.at(-1))?.sourceId ?? null,
    lastMail: last ? { id: last.mailId, sender: last.sender, date: last.date } : null,
    verified: last?.authentication === 'pass' && !last.disputed,
  };
}

/** A first line shows a new bill only if its payee was not paid before, and the statements hold the due date before it. */
function mayBeOlder({ notices, rows, interval }: BillRecord, coverage: readonly Coverage[]): boolean {
  const [row] = rows;
  if (!row || !interval || notices.length > 0) return false;
  const starts = coverage.flatMap(({ sourceId, from }) => (sourceId === row.sourceId ? from : []));
  // A weekend may have brought that one forward, and a bill that leaves months out may have left out that one.
  const skips = neighbours(rows).some(([a, b]) => daysBetween(a.date, b.date) > 1.3 * approximateDays(interval));
  const dueBefore = addDays(addInterval(row.date, interval, skips ? -2 : -1), -2);
  return (
    rows.some(({ isAtAnOldPayee }) => isAtAnOldPayee) || (starts.length > 0 && starts.every((from) => from > dueBefore))
  );
}

function sightsOf(
  evidence: Pick<Draft, 'notices' | 'rows'>,
  instructions: readonly Instruction[],
  today: CalendarDate,
  isOlder: boolean,
): Pick<BillFacts, 'origin' | 'firstSeenOn' | 'lastSeenOn'> {
  const first = firstEvidence(evidence);
  const added = instructions.filter(({ kind }) => kind === 'add');
  const dates = [...evidenceOf(evidence), ...added].map(({ date }) => date).toSorted();
  const read = first && first.date >= first.sourceAddedOn && !isOlder ? 'new' : 'baseline';
  return {
    origin: added.length > 0 ? 'hand' : read,
    firstSeenOn: dates[0] ?? today,
    lastSeenOn: dates.at(-1) ?? today,
  };
}

/** The due date of a long term's invoice that has yet to be paid. */
function payableOn({ notices, charges, interval, said }: BillRecord, today: CalendarDate): CalendarDate | null {
  const invoice = notices.findLast((notice) => isOnlyPayableOn(notice, interval));
  const isOpen =
    invoice?.nextDate && invoice.nextDate >= today && !charges.some(({ charge }) => charge.date >= invoice.date);
  return isOpen && !said.nextDate ? invoice.nextDate : null;
}

/** Where months are left out, a year is fewer payments than the cadence says, unless one payment makes up for them. */
function inAYear(prices: Price[], { interval, monthsOff }: Schedule, { charges }: BillRecord): Price[] {
  if (!interval || monthsOff.length === 0) return prices;
  return prices.map((price) => {
    const catchesUp = charges.some(({ charge }) => charge.amountMinor === price.amountMinor * (monthsOff.length + 1));
    const times = paymentsAYear(interval, catchesUp ? [] : monthsOff);
    return { ...price, yearlyMinor: price.yearlyMinor ?? Math.round(price.amountMinor * times) };
  });
}

/** A warning holds until another card pays, or this one pays after its day. */
function cardOf({ notices, charges }: BillRecord): Pick<BillFacts, 'card' | 'cardExpiresOn'> {
  const card = lastStated(notices, (one) => one.card);
  const { card: warned = card, cardExpiresOn = null } = notices.findLast((one) => one.cardExpiresOn) ?? {};
  const isRenewed = warned !== card || charges.some(({ charge }) => charge.date > (cardExpiresOn ?? ''));
  return { card, cardExpiresOn: isRenewed ? null : cardExpiresOn };
}

/** Every value of a bill, from the evidence and the instructions that belong to it. */
export function deriveBill(
  identity: Pick<Bill, 'id' | 'ownerId' | 'isPrivate'>,
  evidence: Pick<Draft, 'notices' | 'rows'>,
  instructions: Instruction[],
  { coverage, today }: { coverage: readonly Coverage[]; today: CalendarDate },
): Bill {
  const record = recordOf(evidence.notices, evidence.rows, instructions, identity.ownerId);
  const { notices, said, interval } = record;
  const naming = namingOf(record);
  const schedule = scheduleOf(record);
  const state = statusOf(record, schedule, coverage, today);
  const isOver = state.status === 'cancelled' || state.status === 'ended';
  const terms = termOf(record, isOver ? null : today);
  const { variable, current, spike, usualMinor, ...pricing } = pricingOf(record, naming.category, today);
  const paid = asChosenOnReturn(pricing.prices, record, coverage);
  const prices = inAYear(isOver ? paid : withUplift(paid, terms), schedule, record);
  // A deadline does not pass by itself: it stays until somebody settles it.
  const renewsOn = isOver ? null : said.lead ? schedule.due : dueOnOrAfter(schedule, today);
  const nextDate = isOver ? null : (payableOn(record, today) ?? renewsOn);
  const coming = isOver ? null : nextDate ? priceOn(prices, nextDate) : prices.at(-1);
  const payment = coming?.amountMinor ?? usualMinor ?? current?.amountMinor;
  const cadence = coming?.interval ?? interval;
  const counted =
    payment !== undefined && cadence ? Math.round(payment * paymentsAYear(cadence, schedule.monthsOff)) : null;
  const runsOut = terms.term.termEnding === 'expires';
  const isFree = state.status === 'trial' && !terms.termEnd;
  const mail = mailFactsOf(record, identity.ownerId);
  return {
    ...identity,
    ...naming,
    ...state,
    ...mail,
    ...sightsOf(evidence, instructions, today, mayBeOlder(record, coverage)),
    amountMinor: current?.amountMinor ?? null,
    currency: current?.currency ?? null,
    lastExchange: lastStated(record.charges, ({ charge: { amountMinor, currency, settled } }) =>
      settled && amountMinor > 0 ? { charged: { amountMinor, currency }, taken: settled } : null,
    ),
    nextAmountMinor:
      coming && coming.from > today && coming.amountMinor !== current?.amountMinor ? coming.amountMinor : null,
    interval,
    nextDate,
    renewsOn,
    anchorDay: schedule.anchorDay,
    secondDay: schedule.secondDay,
    monthsOff: schedule.monthsOff,
    yearlyMinor: coming?.yearlyMinor ?? counted,
    ...terms,
    renewsItself: mail.renewsItself && !runsOut,
    cancelBy:
      isOver || runsOut
        ? null
        : lastDayToCancel(terms.termEnd ?? renewsOn, isFree ? { ...terms, noticePeriod: null } : terms),
    seats: saidOr(said.seats, mail.seats),
    ...cardOf(record),
    doubt: null,
    spike,
    isLevel: notices.at(-1)?.isLevel ?? false,
    lead: said.lead ?? null,
    variable,
    paidByHand: said.paidByHand ?? false,
    cancelUrl: mail.cancelUrl ?? (mail.intermediary ? null : (vendorByKey(naming.vendorKey)?.cancelUrl ?? null)),
    contact: contactOf(record, terms.term.noticeTo),
    senders: sendersOf(notices),
    accountId: lastStated(record.charges, ({ charge }) => charge.accountId),
    prices,
    charges: record.charges.map(({ charge }) => charge),
    notices,
    rows: evidence.rows,
    strangers: [],
    instructions,
    evidenceIds: evidenceOf(evidence).map(({ id }) => id),
  };
}
