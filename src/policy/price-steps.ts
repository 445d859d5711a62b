import type { Bill, Price } from '../bills/bill.js';
import type { Instruction } from '../bills/instructions.js';
import { isTrial } from '../bills/notice-facts.js';
import { timesAYear, type Interval } from '../values/cadence.js';
import { addDays, daysBetween, type CalendarDate } from '../values/dates.js';
import type { Money } from '../values/money.js';
import { WARNING_DAYS } from './timing.js';

/** A price, stretched over any later ones that differ from it only in seats or tax. */
export interface Step extends Price {
  /** Every total that it has been billed at. */
  totals: number[];
  /** Set on the first charge after an accepted offer. */
  agreedOn?: CalendarDate;
}

const LONGEST_TRIAL_DAYS = 95;

function paymentsIn({ yearlyMinor, amountMinor, interval }: Price): number | null {
  return yearlyMinor ? yearlyMinor / amountMinor : (interval && timesAYear(interval)) || null;
}

/** How many times dearer `later` is, for one seat and one year. Null across currencies. */
export function priceRatio(earlier: Price, later: Price): number | null {
  if (earlier.currency !== later.currency) return null;
  const [before, after] = [paymentsIn(earlier), paymentsIn(later)];
  const cadences = before && after ? after / before : 1;
  if (earlier.netUnitMinor && later.netUnitMinor) return (cadences * later.netUnitMinor) / earlier.netUnitMinor;
  // A price is often quoted before tax and charged with it.
  if (earlier.unitMinor === later.netUnitMinor || earlier.netUnitMinor === later.unitMinor) return cadences;
  return (cadences * later.unitMinor) / earlier.unitMinor;
}

/** The prices that there is something to say about today, oldest first. */
export function priceSteps(bill: Bill, today: CalendarDate): Step[] {
  const paid = (bill.variable ? announcedTariff(bill) : bill.prices).filter(
    (price) => price.unitMinor > 0 && !isTrialPrice(price, bill),
  );
  const due = paid.filter(
    ({ origin, from }) => origin !== 'promotion_end' || daysBetween(today, from) <= WARNING_DAYS + 1,
  );
  const prices = bill.variable ? due : bill.instructions.reduce(withAgreement(bill), due);

  const steps: Step[] = [];
  for (const price of prices) {
    const last = steps.at(-1);
    if (last && price.origin !== 'chosen' && priceRatio(last, price) === 1) last.totals.push(price.amountMinor);
    else steps.push({ ...price, totals: [price.amountMinor] });
  }
  return steps;
}

/** A total that somebody named, for as many seats as `like` has. */
export function statedPrice(money: Money, date: CalendarDate, interval: Interval | null, like?: Price): Price {
  return {
    amountMinor: money.amountMinor,
    currency: money.currency,
    from: date,
    seenOn: date,
    interval,
    netUnitMinor: null,
    yearlyMinor: like?.yearlyMinor ? Math.round((like.yearlyMinor * money.amountMinor) / like.amountMinor) : null,
    unitMinor: like ? Math.round((money.amountMinor * like.unitMinor) / like.amountMinor) : money.amountMinor,
    origin: 'chosen',
    previousAmountMinor: null,
    disputed: false,
    evidenceId: null,
  };
}

/** What a paid trial cost is no measure of the price that it said it would convert to. */
function isTrialPrice(price: Price, { notices }: Bill): boolean {
  return notices.filter(isTrial).some(({ id, nextDate, amountMinor, date, laterPrice }) => {
    const endsOn = nextDate ?? laterPrice?.from ?? date;
    const full = laterPrice && (laterPrice.from ?? endsOn) <= addDays(endsOn, 3) ? laterPrice.amountMinor : amountMinor;
    const isDuring = daysBetween(price.from, endsOn) > 3 && daysBetween(price.from, date) <= LONGEST_TRIAL_DAYS;
    return (isDuring || price.evidenceId === id) && price.amountMinor < (full ?? Infinity);
  });
}

/** A variable bill has no prices, but its vendor may still announce a rise from one figure to another. */
function announcedTariff({ notices, interval }: Bill): Price[] {
  const notice = notices.findLast(({ kind }) => kind === 'price_change');
  if (!notice?.previousAmountMinor || notice.amountMinor === null || notice.currency === null) return [];
  const { amountMinor, currency, date, previousAmountMinor, disputed = false } = notice;
  const price = statedPrice({ amountMinor, currency }, date, notice.interval ?? interval);
  const from = notice.effectiveOn ?? notice.nextDate ?? date;
  const old = statedPrice({ amountMinor: previousAmountMinor, currency }, date, price.interval);
  return [old, { ...price, from, origin: 'announced', disputed }];
}

/** An accepted offer replaces what had been announced, and the next charge is held against it. */
function withAgreement(bill: Bill): (prices: Price[], instruction: Instruction) => Price[] {
  return (prices, instruction) => {
    if (instruction.kind !== 'agree_price' || instruction.price.amountMinor <= 0) return prices;
    const before = prices.filter(({ from }) => from <= instruction.date);
    const agreed = statedPrice(instruction.price, instruction.date, bill.interval, before.at(-1));
    const charge = bill.charges.find(({ date, amountMinor }) => date > instruction.date && amountMinor > 0);
    if (!charge) return [...before, agreed, ...prices.filter(({ seenOn }) => seenOn > instruction.date)];

    const billed = statedPrice(
      charge,
      charge.date,
      bill.interval,
      prices.findLast(({ from }) => from <= charge.date),
    );
    const netShare = 1 - (charge.taxMinor ?? 0) / charge.amountMinor;
    const checked: Omit<Step, 'totals'> = {
      ...billed,
      netUnitMinor: charge.taxMinor === null ? null : Math.round(billed.unitMinor * netShare),
      origin: 'charged',
      agreedOn: instruction.date,
    };
    return [...before, agreed, checked, ...prices.filter(({ from }) => from > charge.date)];
  };
}
