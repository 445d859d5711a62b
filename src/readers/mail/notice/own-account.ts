import { isFreeMailDomain, mightReachAPerson } from '../../../values/addresses.js';
import { sendsFrom, vendorByName } from '../../../values/catalogue/catalogue.js';
import type { NoticeKind } from '../../../values/notice.js';
import { distance, overlaps, type Span } from '../../language/span.js';
import type { AmountRole } from '../roles/amount-roles.js';
import { freeSpell } from './free-spell.js';
import type { Read, Values } from '../roles/values.js';

type Kind = Read<NoticeKind>;

const HEADING_LENGTH = 300;
const OPENING_LENGTH = 750;
const SETTLED: (AmountRole | null)[] = ['amountPaid', 'amountDue', 'total', 'amountRefunded'];

/** Something only a customer is told: what they paid or owe, or when they will next be charged. */
function statesAccountFact({ mail, amounts, dates }: Values): boolean {
  const facts = [
    ...amounts.filter(({ role }) => SETTLED.includes(role)),
    ...dates.filter(({ role }) => role === 'renewsOn' || role === 'dueOn'),
  ];
  return facts.some(({ evidence }) => !mail.isHedged(evidence) && !mail.isBeside(evidence, 'promotion'));
}

function isIncoming({ mail }: Values, kind: Kind): boolean {
  const [incoming] = mail.facts('incoming');
  return incoming !== undefined && incoming.start < mail.subject.end + HEADING_LENGTH && kind.value !== 'refund';
}

function isAdvert(values: Values, kind: Kind): boolean {
  const { mail } = values;
  const pitches = mail.cues('promotion').filter((cue) => !mail.inFooter(cue) || cue.start < kind.evidence.start);
  const [first] = pitches;
  if (!mail.says('promotion') || statesAccountFact(values)) return false;
  if (kind.value === 'trial_ending' && !mail.says('promotion', mail.subject) && freeSpell(values)) return false;
  // The terms of an offer say that it will renew, but not when.
  const undated = values.dates.every(({ role }) => role === 'endsOn' || role === 'issuedOn');
  if (kind.value === 'renewal_notice' && !mail.inSubject(kind.evidence) && undated && !mail.says('ending')) return true;
  if (!first) return false;
  // A welcome that asks the reader to join is to somebody who has not.
  if (mail.says('started', kind.evidence) && mail.facts('recurring').length === 0) return true;
  if (pitches.some((cue) => overlaps(cue, kind.evidence))) return true;
  if (mail.inSubject(kind.evidence) && kind.value !== 'receipt')
    return mail.inSubject(first) && kind.value !== 'trial_ending';
  return mail.inSubject(first) || pitches.length >= 2 || first.start < kind.evidence.start;
}

/** Under the receipt for a ride or an order, an undated "renews monthly" is the small print of an offer. */
function isOfferUnderPurchase({ mail, dates }: Values, kind: Kind): boolean {
  const isPurchase = mail.says('oneOff', mail.subject) && !mail.says('recurring', mail.subject);
  return isPurchase && kind.value === 'renewal_notice' && !dates.some(({ role }) => role === 'renewsOn');
}

/** An article can speak of prices and renewals at length without being about the reader's own. */
function isArticle(values: Values, kind: Kind): boolean {
  const { mail } = values;
  if (mail.inSubject(kind.evidence) || statesAccountFact(values)) return false;
  if (kind.evidence.start > mail.subject.end + OPENING_LENGTH) return true;
  const headed = mail.says('you', mail.subject) && mail.says('subscription', mail.subject);
  const isBrief = mail.text.length < OPENING_LENGTH && kind.evidence.start < mail.subject.end + HEADING_LENGTH;
  const isTrouble = kind.value === 'payment_failed' || kind.value === 'cancellation';
  const hasOwnPrice = values.amounts.some(
    (amount) => amount.role === 'newPrice' && mail.says('you', { start: amount.evidence.start - 6, end: amount.start }),
  );
  if (
    headed ||
    hasOwnPrice ||
    (isBrief && (isTrouble || (mail.says('you') && !mail.whole.says('promotion')))) ||
    kind.value === 'trial_ending'
  )
    return false;
  const isPersonal = (cue: Span): boolean =>
    distance(cue, kind.evidence) < 400 && mail.isPersonal(cue) && !mail.isBeside(cue, 'promotion');
  const broadcast = mail.letter.bulk || mail.whole.says('boilerplate') || mail.whole.says('promotion');
  return broadcast && ![...mail.facts('recurring'), ...mail.facts('standingBill'), kind.evidence].some(isPersonal);
}

/** A subject that opens with another company's name, and says nothing of the reader, heads news about that company. */
function isNewsOfAnother({ mail }: Values): boolean {
  const { from, subject, bulk } = mail.letter;
  const vendor = vendorByName(subject.split(' ', 1)[0] ?? '');
  if (!vendor || !from || sendsFrom(vendor, from.address) || mail.says('you', mail.subject)) return false;
  return (
    (bulk || mail.whole.says('mailingList')) &&
    !mail.says('paid', mail.subject) &&
    !mail.says('billed', mail.subject) &&
    vendorByName(from.name) !== vendor
  );
}

/** People talk about their subscriptions. One who sends a bill, as a landlord may, says so in the subject or lays it out. */
function isConversation({ mail, amounts }: Values, kind: Kind): boolean {
  const { name = '', address = '' } = mail.letter.from ?? {};
  if (!isFreeMailDomain(address) || !mightReachAPerson(address) || vendorByName(name)) return false;
  const laidOut = amounts.some((amount) => amount.end === mail.line(amount).end);
  return !laidOut && !mail.inSubject(kind.evidence) && !mail.says('standingBill', mail.subject);
}

function isAboutMailingList({ mail, amounts }: Values): boolean {
  const speaksOfMoney =
    amounts.some((amount) => !mail.inFooter(amount) && !amount.incidental && amount.role !== 'aside') ||
    (['paid', 'billingCycle', 'failed', 'renewsOn'] as const).some((concept) => mail.facts(concept).length > 0);
  return (
    !speaksOfMoney && mail.statements('mailingList').some((cue) => cue.start < OPENING_LENGTH && !mail.inFooter(cue))
  );
}

/** Whether the mail tells the reader about their own account, and is not an offer, news, gossip or money coming in. */
export function isAboutOwnAccount(values: Values, kind: Kind): boolean {
  return ![
    isIncoming,
    isAdvert,
    isOfferUnderPurchase,
    isArticle,
    isNewsOfAnother,
    isConversation,
    isAboutMailingList,
  ].some((rulesOut) => rulesOut(values, kind));
}
