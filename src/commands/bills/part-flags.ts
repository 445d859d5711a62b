import type { z } from 'zod';
import type { BillFacts } from '../../bills/bill.js';
import type { BillFields } from '../../bills/instructions.js';
import { TWICE_A_MONTH } from '../../values/cadence.js';
import { MONTH_NAMES } from '../../values/dates.js';
import type { Money } from '../../values/money.js';
import { Refusal } from '../../values/refusal.js';
import { paymentsAYear } from '../../values/rhythm.js';
import { NOTICE_WAYS, TERM_ENDINGS } from '../../values/terms.js';
import { parseTypedAmount } from '../../values/typed/amount.js';
import { parseTypedDate } from '../../values/typed/date.js';
import { parseTypedInterval } from '../../values/typed/interval.js';
import { lineOrNothing } from '../fields.js';

/** The basis of a bill's price, how it is paid, and its term. */
export const partFlags = {
  seats: lineOrNothing('how many seats the price is for'),
  perSeat: lineOrNothing('the price of one seat, in place of --amount'),
  yearly: lineOrNothing("a year's price, where it is paid in parts"),
  days: lineOrNothing('the two days of a bill that is paid twice a month, such as 5,20'),
  monthsOff: lineOrNothing('the months with no payment, such as Feb,Mar'),
  notice: lineOrNothing('the notice period, such as P3M, or "none"'),
  noticeBy: lineOrNothing('how notice must be given: mail, post or website'),
  noticeTo: lineOrNothing('the address that it must go to'),
  termStart: lineOrNothing('the first day of a fixed term'),
  termEnd: lineOrNothing('the day on which it ends'),
  atEnd: lineOrNothing('what its end brings: renews, rolls-on, new-price or expires'),
  renewsFor: lineOrNothing('the length of each further term, such as P1Y'),
  uplift: lineOrNothing('the percentage that each further term adds'),
};

type PartFlags = z.output<z.ZodObject<typeof partFlags>>;

export function clearable<T>(typed: string | undefined, parse: (text: string) => T): T | null | undefined {
  if (typed === undefined) return undefined;
  return typed === '' || typed.toLowerCase() === 'none' ? null : parse(typed);
}

function numberUpTo(most: number, what: string): (typed: string) => number {
  return (typed) => {
    const number = Number(typed.replace(',', '.').replace(/ ?%$/, ''));
    if (!(number > 0 && number <= most)) throw new Refusal(`"${typed}" is not ${what}.`);
    return number;
  };
}

function oneOf<Option extends string>(options: readonly Option[]): (typed: string) => Option {
  return (typed) => {
    const option = options.find(
      (one) =>
        one ===
        typed
          .toLowerCase()
          .replace(/[ -]/g, '_')
          .replace(/^e_?mail$/, 'mail'),
    );
    if (!option) throw new Refusal(`"${typed}" is none of: ${options.join(', ').replaceAll('_', '-')}.`);
    return option;
  };
}

function payDaysIn(typed: string): [number, number] {
  const [first = 0, second = 0, third] = (typed.match(/\d+/g) ?? []).map(Number).toSorted((a, b) => a - b);
  if (first < 1 || second <= first || second > 31 || third)
    throw new Refusal(`"${typed}" is not two days of a month, such as 5,20.`);
  return [first, second];
}

function monthsIn(typed: string): number[] {
  const months = typed
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter((word) => word && word !== 'and')
    .map((word) => {
      const month =
        MONTH_NAMES.findIndex(
          (name, at) => word === String(at + 1) || (word.length >= 3 && name.toLowerCase().startsWith(word)),
        ) + 1;
      if (month === 0) throw new Refusal(`"${word}" is not a month.`);
      return month;
    });
  const distinct = [...new Set(months)].toSorted((a, b) => a - b);
  if (distinct.length === 12) throw new Refusal('A bill is paid in at least one month.');
  return distinct;
}

export function termFields(flags: PartFlags, today: string): BillFields {
  const date = (text: string): string => parseTypedDate(text, today);
  const isNone = /^(?:p?0+ ?(?:d|days?)?|no|there is none)$/i.test(flags.notice ?? '');
  return {
    noticePeriod: isNone ? null : clearable(flags.notice, parseTypedInterval),
    noticeBy: clearable(flags.noticeBy, oneOf(NOTICE_WAYS)),
    noticeTo: clearable(flags.noticeTo, String),
    termStart: clearable(flags.termStart, date),
    termEnd: clearable(flags.termEnd, date),
    termEnding: clearable(flags.atEnd, oneOf(TERM_ENDINGS)),
    renewsFor: clearable(flags.renewsFor, parseTypedInterval),
    upliftPercent: clearable(flags.uplift, numberUpTo(100, 'a percentage')),
  };
}

/** A price that is typed for a seat or a year is kept as one payment of it. `bill` holds what is known already. */
export function paymentFields(flags: PartFlags, typed: BillFields, bill: Partial<BillFacts>): BillFields {
  const money = (text: string): Money => parseTypedAmount(text, bill.currency ?? null);
  const seats = clearable(flags.seats, (text) => Math.round(numberUpTo(1_000_000, 'a number of seats')(text)));
  const payDays = clearable(flags.days, payDaysIn);
  const monthsOff = clearable(flags.monthsOff, monthsIn);
  const [perSeat, yearly] = [clearable(flags.perSeat, money), clearable(flags.yearly, money)];
  const interval = typed.interval === undefined && payDays ? TWICE_A_MONTH : typed.interval;
  const cadence = interval ?? bill.interval ?? 'P1Y';
  let price = typed.price;
  if (perSeat) {
    const count = seats ?? bill.seats;
    if (!count) throw new Refusal('A price for one seat needs the number of seats.');
    price = { ...perSeat, amountMinor: perSeat.amountMinor * count };
  }
  if (yearly && !price) {
    const times = paymentsAYear(cadence, monthsOff ?? bill.monthsOff ?? []);
    price = { ...yearly, amountMinor: Math.round(yearly.amountMinor / times) };
  }
  const yearlyMinor = yearly && yearly.amountMinor;
  return { seats, payDays, monthsOff, price, yearlyMinor, interval: yearly && !bill.interval ? cadence : interval };
}
