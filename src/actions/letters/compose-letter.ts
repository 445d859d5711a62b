import type { BillFacts } from '../../bills/bill.js';
import { daysBetween, type CalendarDate } from '../../values/dates.js';
import { moneyOf, type Money } from '../../values/money.js';
import { Phrasebook } from './phrasebook.js';

export interface LetterRequest {
  purpose: 'cancel' | 'negotiate' | 'downgrade' | 'dispute' | 'follow_up' | 'counter' | 'accept';
  bill: BillFacts;
  prices: readonly (Money & { from: CalendarDate })[];
  writer: { name: string; address: string | null };
  today: CalendarDate;
  /** The price asked for, the offer accepted, or in a dispute the price that had been agreed. */
  target?: Money | null;
  charge?: {
    on: CalendarDate;
    price: Money | null;
    proof: 'statement' | 'mail';
    cancelledOn?: CalendarDate | null;
    /** Every date of a double charge. */
    dates?: readonly CalendarDate[];
    /** The dates of several charges after cancelling, whose total is `price`. */
    unrefunded?: readonly CalendarDate[];
  };
  earlier?: { subject: string; sentOn: CalendarDate };
}

export interface Letter {
  subject: string;
  body: string;
}

type Paragraph = (string | null | undefined)[];

const LONGEST_VALUE = 100;
const LONGEST_SUBJECT = 200;
const LOYAL_AFTER_DAYS = 180;

/** A sentence whose facts the ledger lacks is left out, never filled with a guess. */
export function composeLetter(request: LetterRequest): Letter {
  const { bill, writer } = request;
  const book = new Phrasebook(bill.language);
  const details = [
    book.say('serviceLine', { value: oneLine(bill.vendor) }),
    bill.plan && book.say('planLine', { value: oneLine(bill.plan) }),
    bill.accountRef && book.say('accountLine', { value: oneLine(bill.accountRef) }),
    writer.address && book.say('addressLine', { value: oneLine(writer.address, 254) }),
  ];
  const isPosted = request.purpose === 'cancel' && bill.term.noticeBy === 'post';
  const blocks = [
    isPosted &&
      [bill.vendor, bill.term.noticeTo ?? '', book.date(request.today)]
        .map((line) => oneLine(line, LONGEST_SUBJECT))
        .join('\n'),
    book.say('greeting'),
    ...paragraphsOf(request, book).map((sentences) => sentences.filter(Boolean).join(book.say('sentenceGap'))),
    details.filter(Boolean).join('\n'),
    `${book.say('closing')}\n${oneLine(writer.name)}`,
  ];
  return { subject: subjectOf(request, book), body: `${blocks.filter(Boolean).join('\n\n')}\n` };
}

function subjectOf({ purpose, bill, earlier }: LetterRequest, book: Phrasebook): string {
  // Mail programs keep a thread together only under the same subject.
  if (earlier) return `Re: ${oneLine(earlier.subject, LONGEST_SUBJECT).replace(/^(?:re: ?)+/i, '')}`;
  const topic = purpose === 'counter' || purpose === 'accept' ? 'negotiate' : purpose;
  const phrase = topic === 'follow_up' ? 'followUpSubject' : (`${topic}Subject` as const);
  const subject = book.say(phrase, { service: oneLine(bill.vendor) });
  return oneLine(bill.accountRef ? `${subject} (${oneLine(bill.accountRef)})` : subject, LONGEST_SUBJECT);
}

function paragraphsOf(request: LetterRequest, book: Phrasebook): Paragraph[] {
  const { bill, earlier } = request;
  const target = request.target && book.price(request.target, bill.interval);
  const ask = target ? book.say('askTarget', { target }) : book.say('askBetter');
  switch (request.purpose) {
    case 'cancel':
      return cancellation(request, book);
    case 'negotiate':
      return [[loyalty(request, book), priceStory(request, book)], [ask], [book.say('changeNothing')]];
    case 'downgrade':
      return [
        [book.say('downgrade'), priceStory(request, book), target && book.say('budget', { target })],
        [book.say('changeNothing')],
      ];
    case 'dispute':
      return dispute(request, book);
    case 'follow_up':
      return [[earlier && book.say('wroteOn', { date: book.date(earlier.sentOn) }), book.say('stillOpen')]];
    case 'counter':
      return [[book.say('notEnough'), ask], [book.say('changeNothing')]];
    case 'accept':
      return [[target ? book.say('acceptPrice', { target }) : book.say('accept'), book.say('confirmPrice')]];
  }
}

function cancellation({ bill, today }: LetterRequest, book: Phrasebook): Paragraph[] {
  const opening = book.say(bill.status === 'trial' ? 'cancelTrial' : 'cancel', { date: book.date(today) });
  const renewsOn = bill.termEnd !== null && bill.termEnd >= today ? bill.termEnd : (bill.renewsOn ?? bill.nextDate);
  // Once the notice period has begun, the coming renewal is owed.
  const isInTime = bill.noticePeriod === null || (bill.cancelBy !== null && bill.cancelBy >= today);
  const stop = renewsOn !== null && renewsOn >= today && isInTime;
  const phrase = renewsOn === bill.termEnd ? 'endWithTerm' : 'doNotRenew';
  return [[opening, stop ? book.say(phrase, { date: book.date(renewsOn) }) : null], [book.say('confirmEnd')]];
}

function loyalty({ bill, prices, today }: LetterRequest, book: Phrasebook): string | null {
  const since = prices[0]?.from;
  if (!since || bill.status === 'trial' || daysBetween(since, today) < LOYAL_AFTER_DAYS) return null;
  return book.say('customerSince', { date: book.date(since) });
}

function priceStory({ bill, prices, today }: LetterRequest, book: Phrasebook): string | null {
  const now = moneyOf(bill);
  if (now === null) return null;
  const say = (money: Money): string => book.price(money, bill.interval);
  if (bill.variable) return book.say('lastAmount', { price: book.money(now) });

  const coming = prices.find(({ from }) => from > today);
  if (coming?.currency === now.currency && coming.amountMinor > now.amountMinor) {
    return book.say('willRise', { old: book.money(now), price: say(coming), date: book.date(coming.from) });
  }
  const [before, latest] = prices.filter(({ from }) => from <= today).slice(-2);
  // The list does not tell a doubled price from a second seat or a longer term, so a leap is not called a rise.
  const hasRisen =
    before?.currency === now.currency &&
    latest?.amountMinor === now.amountMinor &&
    before.amountMinor < now.amountMinor &&
    now.amountMinor < 2 * before.amountMinor;
  return hasRisen
    ? book.say('hasRisen', { old: book.money(before), price: say(now) })
    : book.say('price', { price: say(now) });
}

function dispute({ charge, target }: LetterRequest, book: Phrasebook): Paragraph[] {
  if (!charge) return [[book.say('queryLatest'), book.say('explain')]];
  const date = book.dates(charge.unrefunded ?? [charge.on]);
  const amount = charge.price && book.say('amount', { price: book.money(charge.price) });
  if (charge.cancelledOn) {
    const notice = book.say('gaveNotice', { date: book.date(charge.cancelledOn) });
    // A mail that says "renewed" is no proof that money was taken.
    return charge.proof === 'statement'
      ? [
          [notice, book.say('chargedAnyway', { date }), amount],
          [book.say('refund'), book.say('confirmEnd')],
        ]
      : [
          [notice, book.say('renewedAnyway', { date })],
          [book.say('undoRenewal'), book.say('confirmEnd')],
        ];
  }
  if (charge.dates && charge.dates.length > 1) {
    return [[book.say('billedTwice', { dates: book.dates(charge.dates) }), amount], [book.say('putRight')]];
  }
  if (target) {
    return [[book.say('aboveAgreed', { target: book.money(target), date }), amount], [book.say('putRight')]];
  }
  return [[book.say('query', { date }), amount], [book.say('explain')]];
}

/** Names come from mail, and must not break a header or add lines to a letter. */
function oneLine(text: string, longest: number = LONGEST_VALUE): string {
  return Array.from(
    text
      .slice(0, 4 * longest)
      .replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ')
      .trim(),
  )
    .slice(0, longest)
    .join('');
}
