import { intervalOf } from '../../../values/cadence.js';
import { addDays, daysBetween } from '../../../values/dates.js';
import { moneyOf, perYear } from '../../../values/money.js';
import type { Notice } from '../../../values/notice.js';
import { isWholeContract, readContract, type Contract } from '../../contracts/read-contract.js';
import { readTerms, SHORTEST_NOTICE_DAYS } from '../../contracts/read-terms.js';
import { scanDocument } from '../../contracts/scan-document.js';
import { maySpeakOfTerms, TermText } from '../../contracts/term-text.js';
import { fold } from '../../language/fold.js';
import { contains } from '../../language/span.js';
import { judge } from '../judgement/judge.js';
import { signsOf, type OwnSigns, type RecurringSigns, type Sign } from '../judgement/signs.js';
import type { Letter } from '../mail.js';
import { phrasesOf } from '../notice/choose-kind.js';
import type { MailText } from '../text/mail-text.js';
import { readCardExpiry, readExpiry, readTermEnding, type Ending } from './endings.js';
import { withWayOfPaying } from './ways-of-paying.js';

/** These tell of something that has happened, which no talk of terms overrules. */
const EVENTS = new Set(['receipt', 'refund', 'payment_failed', 'trial_ending']);
const GLANCE_LENGTH = 600;

/** For the first look: the top of the mail has a word for a term or an expiry. */
export function mayBeAboutATerm({ subject, text, bulk }: Letter): boolean {
  return maySpeakOfTerms(fold(bulk ? subject : `${subject} ${text.slice(0, GLANCE_LENGTH)}`));
}

/** It gives the old price, the new one and the day, so whatever else ends is by the way. */
function isDatedRise({ kind, previousAmountMinor, nextDate }: Notice, mail: MailText): boolean {
  return (
    kind === 'price_change' &&
    Boolean(previousAmountMinor && nextDate) &&
    !maySpeakOfTerms(mail.foldedWords(mail.subject))
  );
}

function blankNotice(vendor: string): Notice {
  return {
    kind: 'renewal_notice',
    vendor,
    plan: null,
    amountMinor: null,
    currency: null,
    interval: null,
    nextDate: null,
    quotes: {},
  };
}

function noticeOfEnding(ending: Ending, vendor: string, read: Notice | undefined): Notice {
  const { accountRef, contactAddress, cancelUrl, intermediary, phone, interval = null } = read ?? {};
  const price = read && { amountMinor: read.amountMinor, currency: read.currency };
  return {
    ...blankNotice(vendor),
    accountRef,
    contactAddress,
    cancelUrl,
    intermediary,
    phone,
    interval,
    ...price,
    ...ending,
  };
}

function noticeOfContract({ terms, quotes, price, seats, accountRef }: Contract, vendor: string): Notice {
  const isYearly = price?.interval === 'P1Y' || !price;
  return {
    ...blankNotice(vendor),
    ...terms,
    amountMinor: price?.amountMinor ?? null,
    currency: price?.currency ?? null,
    interval: price?.interval ?? null,
    nextDate: isYearly && terms.termEnd ? addDays(terms.termEnd, 1) : null,
    seats: seats ?? undefined,
    accountRef: accountRef ?? undefined,
    quotes: { ...quotes, amountMinor: price?.quote },
  };
}

function priceOf(notice: Notice | undefined): Contract['price'] {
  const money = notice && moneyOf(notice);
  return money && notice.interval
    ? {
        interval: notice.interval,
        yearlyMinor: perYear(money, notice.interval).amountMinor,
        quote: notice.quotes.amountMinor ?? '',
        ...money,
      }
    : null;
}

/** "Tell us by 1 May", of a renewal on 1 June, is a notice period. */
function withLastDay(notice: Notice, mail: MailText): Notice {
  const { kind, nextDate, noticePeriod, quotes } = notice;
  const [cue] = mail.cues('cancelBy');
  const lastDay = cue && mail.dates.findLast((date) => contains(cue, date));
  const days = lastDay && nextDate ? daysBetween(lastDay.date, nextDate) : 0;
  if (!cue || kind !== 'renewal_notice' || noticePeriod || days < SHORTEST_NOTICE_DAYS || days > 366) return notice;
  return {
    ...notice,
    noticePeriod: intervalOf(days, 'D'),
    quotes: { ...quotes, noticePeriod: mail.words(mail.sentence(cue)) },
  };
}

/** The name that a mail is signed with, unless its contract is with somebody else. */
function partyOr(vendor: string, party: string | null): string {
  return party && !`${fold(party)} `.startsWith(`${fold(vendor)} `) ? party : vendor;
}

/** Adds what a mail says of a bill's term and its payments. A contract or a warning of an ending is a notice by itself. */
export function withTerms(
  notices: Notice[],
  mail: MailText,
  vendor: string | undefined,
  { homeCurrency, signs }: { homeCurrency: string; signs: Sign[] },
): Notice[] {
  const { letter, date } = mail;
  const speaksOfTerms = maySpeakOfTerms(mail.folded) || letter.text.length > mail.text.length + 2000;
  if (notices.length === 0 && !speaksOfTerms) return notices;
  const text = new TermText(mail);
  const [read, another] = notices;
  if (!speaksOfTerms || another || !vendor)
    return notices.map((notice) => (another ? notice : withWayOfPaying(notice, text)));
  const isEvent =
    read &&
    ((EVENTS.has(read.kind) && phrasesOf(mail, read.kind).length > 0) ||
      (read.kind === 'bill' && !read.doubt) ||
      isDatedRise(read, mail));
  const isGivenUp = read?.kind === 'cancellation' && !text.says('doesNotRenew');
  const ending =
    date &&
    !isEvent &&
    !isGivenUp &&
    (readCardExpiry(text, date, mail) ?? readExpiry(text, date) ?? readTermEnding(text, date));
  // Whose it is, is weighed as for any mail. That it recurs follows from the term alone.
  const judged = (notice: Notice, own: OwnSigns, recurring: RecurringSigns): Notice[] =>
    judge(notice, [...signs.filter(({ question }) => question === 'own'), ...signsOf(own, recurring)]);
  if (ending) {
    const isSure = read !== undefined && !read.doubt;
    const pitch = !isSure && mail.cues('promotion').length >= 2 && !read?.accountRef && !ending.card;
    return judged(noticeOfEnding(ending, vendor, read), { yoursEnds: mail.says('you'), pitch }, { ending: true });
  }

  const context = { homeCurrency, date, senderAddress: letter.from?.address ?? '' };
  const document = scanDocument(`${letter.subject}\n\n${letter.text}`, context);
  const found = readTerms(document);
  const { terms, quotes } = found;
  const isWhole = isWholeContract(document, found);
  const isCurrent = isWhole && terms.termStart !== undefined && (terms.termEnd ?? '') >= (date ?? '');
  const isRenewing = terms.noticePeriod !== undefined || terms.termEnding === 'renews';
  if (isCurrent && !isEvent && read?.kind !== 'cancellation') {
    const contract = readContract(document, found);
    const price = (contract.price ??= priceOf(read));
    if (price ? isRenewing || read : isRenewing && terms.noticePeriod) {
      const notice = noticeOfContract(contract, partyOr(vendor, read?.intermediary ? null : contract.party));
      return judged(
        notice,
        { contract: true },
        { bindsForATerm: true, signedPrice: price !== null && !contract.isUnsigned },
      );
    }
  }
  if (!read) return [];
  const stated = terms.noticePeriod || (terms.termEnd && isWhole) ? terms : {};
  const dated = withLastDay(read, mail);
  const quoted = Object.entries(quotes).filter(([field]) => field in stated);
  return [{ ...withWayOfPaying(dated, text), ...stated, quotes: { ...dated.quotes, ...Object.fromEntries(quoted) } }];
}
