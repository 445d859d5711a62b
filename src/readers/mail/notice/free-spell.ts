import { contains, cover, type Span } from '../../language/span.js';
import { cadenceOfAmount } from '../roles/cadences.js';
import type { DateRole } from '../roles/date-roles.js';
import type { Values } from '../roles/values.js';

const OPENING_LENGTH = 800;
const REACH = 160;
const TIME = '<day>|<week>|<month>|<year>|@';
const TURNING_POINTS: (DateRole | null)[] = ['endsOn', 'startsOn', 'renewsOn', null];

/**
 * A trial that is never called one: some time is free, and a price follows from a stated day. An offer of free months
 * cannot name that day, only its own deadline.
 */
export function freeSpell({ mail, amounts, dates, cadences }: Values): Span | undefined {
  const isOwnDay = (day: Span): boolean =>
    mail.cues('promotion', mail.sentence(day)).every((pitch) => mail.says('free', pitch));
  for (const free of mail.facts('free').filter(({ start }) => start < mail.subject.end + OPENING_LENGTH)) {
    const sentence = mail.sentence(free);
    if (!mail.find(TIME).some((time) => contains(sentence, time))) continue;
    const near = { start: sentence.start, end: sentence.end + REACH };
    const day = dates.find(
      (date) =>
        contains(near, date) && TURNING_POINTS.includes(date.role) && date.date > (mail.date ?? '') && isOwnDay(date),
    );
    const follows = amounts.some(
      (amount) =>
        amount.start > free.end &&
        contains(near, amount) &&
        (amount.role === 'laterPrice' || cadenceOfAmount(mail, amount, cadences) !== undefined),
    );
    const isPaidFor = amounts.some(
      ({ role, amountMinor }) => (role === 'total' || role === 'amountPaid') && amountMinor > 0,
    );
    if (day && follows && !isPaidFor) return cover(free, day);
  }
  return undefined;
}
