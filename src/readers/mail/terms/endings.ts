import type { Interval } from '../../../values/cadence.js';
import { addMonths, dateFromParts, type CalendarDate } from '../../../values/dates.js';
import type { Notice } from '../../../values/notice.js';
import type { Offer } from '../../../values/terms.js';
import { readTerms } from '../../contracts/read-terms.js';
import type { TermText } from '../../contracts/term-text.js';
import type { FoundAmount } from '../../language/amounts.js';
import type { Span } from '../../language/span.js';
import type { MailText } from '../text/mail-text.js';
import { cardIn } from './ways-of-paying.js';

/** A mail that is about an ending says so near its top. */
const OPENING: Span = { start: 0, end: 700 };
const MOST_OFFERS = 5;

/** What a mail about an ending makes of its notice. */
export type Ending = Partial<Notice> & Pick<Notice, 'quotes'>;

function endOfMonth(date: CalendarDate, monthsOn: number): CalendarDate {
  return addMonths(date, monthsOn, 31);
}

export function readCardExpiry(text: TermText, today: CalendarDate, mail: MailText): Ending | null {
  const warning = text.find('cardExpires', OPENING).find((span) => !mail.isHedged(span));
  if (!warning || text.says('otherCard', OPENING)) return null;
  const [, month, year = ''] =
    /(?<![\d/])(0?[1-9]|1[0-2]) ?\/ ?((?:20)?\d\d)(?![\d/])/.exec(text.folded.slice(0, OPENING.end)) ?? [];
  const stated = month ? dateFromParts(Number(year.padStart(4, '20')), Number(month), 1) : null;
  const named = text.find('cardExpires').flatMap((span) => {
    const after = text.dates.find(({ start }) => start >= span.end && start <= span.end + 12);
    return after && !after.relative ? after.date : [];
  })[0];
  const cardExpiresOn = stated
    ? endOfMonth(stated, 0)
    : (named ?? endOfMonth(today, Number(text.says('nextMonth', OPENING))));
  return {
    card: cardIn(text),
    cardExpiresOn,
    amountMinor: null,
    currency: null,
    nextDate: null,
    quotes: { cardExpiresOn: text.quote(warning) },
  };
}

/** A domain, a licence, an inspection or the like, which nothing renews but its owner. */
export function readExpiry(text: TermText, today: CalendarDate): Ending | null {
  const thing = text.find('perishable', OPENING).find((span) => text.says('expires', text.sentence(span)));
  const isRenewed = text.says('renews') && !text.says('doesNotRenew');
  if (!thing || isRenewed) return null;
  const ahead = text.dates.filter(({ date }) => date >= today);
  const written = ahead.filter(({ relative }) => !relative);
  const day =
    written.find((date) => text.says('expires', text.sentence(date))) ??
    written.find(({ date }) => date > today) ??
    written[0] ??
    ahead.find(({ date }) => date > today);
  if (!day) return null;
  const quote = text.quote(day);
  // Other sums in such a mail are fines.
  const price = text.amounts.find((amount) => text.sentence(amount).start === text.sentence(day).start);
  const priced = price && { amountMinor: price.amountMinor, currency: price.currency };
  return {
    ...priced,
    nextDate: day.date,
    termEnd: day.date,
    termEnding: 'expires',
    renewsItself: false,
    quotes: { termEnd: quote, nextDate: quote },
  };
}

function cadenceOf(text: TermText, amount: FoundAmount): Interval | null {
  if (text.find('monthPrice', amount).length > 0) return 'P1M';
  return text.says('anyYear', { start: Math.max(0, amount.start - 160), end: amount.end + 12 }) ? 'P1Y' : null;
}

/** Rows of a name and a price. */
function offersIn(text: TermText, present: FoundAmount | undefined): Offer[] {
  return text.amounts
    .flatMap((amount) => {
      const { start, end } = text.sentence(amount);
      const above = start === amount.start && start > 0 ? text.sentence({ start: start - 1, end: start - 1 }) : null;
      const name = text.words(above ?? { start, end: amount.start }).replace(/[ :–-]+$/, '');
      const isRow =
        name.length > 2 && name.length <= 60 && end - amount.end <= 16 && !text.words({ start, end }).endsWith('.');
      return isRow && amount.amountMinor !== present?.amountMinor
        ? { name, amountMinor: amount.amountMinor, interval: cadenceOf(text, amount) }
        : [];
    })
    .slice(0, MOST_OFFERS);
}

/** A minimum term or a fixed price that ends. The other prices in such a mail are offers, and none is the bill's. */
export function readTermEnding(text: TermText, today: CalendarDate): Ending | null {
  const isNewPrice = text.says('newPrice', OPENING);
  if (!isNewPrice && !text.says('rollsOn', OPENING)) return null;
  const { terms, quotes } = readTerms(text);
  const { termEnd, noticePeriod, termStart } = terms;
  if (!termEnd || termEnd < today || !quotes.termEnd || (termStart && termStart < termEnd)) return null;
  const present = text.lastIn(text.amounts, text.find('presentPrice')[0]);
  return {
    amountMinor: present?.amountMinor ?? null,
    currency: (present ?? text.amounts[0])?.currency ?? null,
    interval: present ? cadenceOf(text, present) : null,
    nextDate: null,
    termEnd,
    termEnding: isNewPrice ? 'new_price' : 'rolls_on',
    ...(noticePeriod && { noticePeriod }),
    offers: offersIn(text, present),
    quotes: { termEnd: quotes.termEnd, noticePeriod: quotes.noticePeriod },
  };
}
