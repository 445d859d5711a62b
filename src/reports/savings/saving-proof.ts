import type { BillFacts } from '../../bills/bill.js';
import { yearlyCost } from '../../bills/yearly.js';
import { paymentsAYear } from '../../values/rhythm.js';
import type { Instruction } from '../../bills/instructions.js';
import { slackOf } from '../../bills/timing.js';
import { addInterval } from '../../values/cadence.js';
import { addDays, type CalendarDate } from '../../values/dates.js';
import { moneyOf, perYear, type Money } from '../../values/money.js';
import type { ExpectedSaving, Saving } from './savings.js';

export interface Payment extends Money {
  date: CalendarDate;
  refundedMinor: number;
  seenAtBank: boolean;
}

/** All that one bill's savings are judged on. Lists are oldest first. */
export interface SavingCase {
  bill: BillFacts;
  instructions: Instruction[];
  prices: (Money & { from: CalendarDate })[];
  charges: Payment[];
  rises: { to: Money; startsOn: CalendarDate; raisedOn: CalendarDate }[];
  /** Every saving that was recorded for it, withdrawn or not. */
  earlier: Saving[];
  /** Whether statements would show a charge to this bill on any of these days. */
  isCovered(from: CalendarDate, to: CalendarDate): boolean;
  today: CalendarDate;
}

/** Room for rounding and a card's exchange rate. */
const AGREED_WITHIN = 0.01;

function paidCharges({ charges }: SavingCase): Payment[] {
  return charges.filter(({ amountMinor, refundedMinor }) => refundedMinor < amountMinor);
}

function priceOn({ prices, bill }: SavingCase, date: CalendarDate): Money | null {
  return moneyOf(prices.findLast(({ from }) => from <= date) ?? bill);
}

function savingOf(claim: ExpectedSaving, dueOn: CalendarDate | null): Saving {
  const each = { amountMinor: claim.was.amountMinor - claim.nowMinor, currency: claim.was.currency };
  const year = claim.interval && {
    ...each,
    amountMinor: claim.yearlyMinor ?? perYear(each, claim.interval).amountMinor,
  };
  const amount = dueOn === null && year ? year : each;
  const key = [claim.wordId, dueOn ?? 'expected', amount.amountMinor, amount.currency].join(' ');
  return { key, stage: dueOn ? 'verified' : 'expected', amount, dueOn, claim };
}

/** A switch saves only what the new bill costs less. */
function replacementClaim(
  bill: BillFacts,
  { id, yearly }: Extract<Instruction, { kind: 'replaced' }>,
  was: Money,
  madeOn: CalendarDate,
): ExpectedSaving | null {
  const { interval, monthsOff } = bill;
  const before = yearlyCost(bill, was);
  if (!interval || !before || yearly?.currency !== before.currency || yearly.amountMinor >= before.amountMinor)
    return null;
  const nowMinor = Math.round(yearly.amountMinor / paymentsAYear(interval, monthsOff));
  const yearlyMinor = before.amountMinor - yearly.amountMinor;
  return { wordId: id, cause: 'cancellation', madeOn, was, nowMinor, yearlyMinor, interval };
}

/** The cancellation that stands today, if it was made through the product or another bill took its place. */
function cancellationClaim(savingCase: SavingCase): ExpectedSaving | null {
  const { bill, instructions, earlier } = savingCase;
  const { cancelledOn, stopsOn, interval } = bill;
  if (bill.status !== 'cancelled' || !cancelledOn) return null;
  const asked = instructions.findLast(
    ({ kind, date }) => (kind === 'cancel_requested' || kind === 'cancel_abandoned') && date <= cancelledOn,
  );
  // A year's saving is at the price that was coming, which is often the reason for leaving.
  const coming = savingCase.prices.at(-1);
  const was =
    coming && coming.from > (stopsOn ?? cancelledOn) ? moneyOf(coming) : priceOn(savingCase, stopsOn ?? cancelledOn);
  const replaced = instructions.findLast((instruction) => instruction.kind === 'replaced');
  // One that came before the bill last ran is about an earlier switch.
  const isSwitch = replaced && (replaced.date >= cancelledOn || (asked !== undefined && asked.date <= replaced.date));
  if (isSwitch) return was && replacementClaim(bill, replaced, was, cancelledOn);
  if (asked?.kind !== 'cancel_requested' || !was || was.amountMinor <= 0) return null;
  // That request was confirmed long ago. The bill has run since, and somebody cancelled it by themselves.
  const isSpent = earlier.some(
    ({ claim }) =>
      claim.wordId === asked.id &&
      paidCharges(savingCase).some(({ date }) => date > claim.madeOn && date <= cancelledOn),
  );
  return isSpent ? null : { wordId: asked.id, cause: 'cancellation', madeOn: cancelledOn, was, nowMinor: 0, interval };
}

/** A charge may come a little early or very late, so anything before the next due date counts against this one. */
function verdictOn(savingCase: SavingCase, dueOn: CalendarDate, interval: string | null): 'charged' | 'spared' | null {
  const slack = slackOf(interval);
  const from = addDays(dueOn, -slack);
  const until = addDays(addInterval(dueOn, interval ?? 'P1M'), -slack);
  if (paidCharges(savingCase).some(({ date }) => date >= from && date < until)) return 'charged';
  const to = addDays(dueOn, slack);
  return to <= savingCase.today && savingCase.isCovered(dueOn, to) ? 'spared' : null;
}

function dueDatesSince({ bill: { stopsOn, interval, anchorDay }, today }: SavingCase): CalendarDate[] {
  if (!stopsOn || !interval) return stopsOn ? [stopsOn] : [];
  const dates: CalendarDate[] = [];
  // A receipt may come before its due date does.
  const last = addDays(today, slackOf(interval));
  for (let due = stopsOn; due <= last; due = addInterval(stopsOn, interval, dates.length, anchorDay ?? undefined))
    dates.push(due);
  return dates;
}

function fromCancelling(savingCase: SavingCase): Saving[] {
  const claim = cancellationClaim(savingCase);
  const isReplaced = savingCase.instructions.some(({ kind }) => kind === 'replaced');
  // Due dates that were spared stay spared when the bill comes back.
  const kept = savingCase.earlier.filter(
    ({ claim: { cause, wordId, madeOn, interval }, dueOn }) =>
      cause === 'cancellation' &&
      // A switch that was named afterwards counts the same days anew.
      !(madeOn === savingCase.bill.cancelledOn && isReplaced) &&
      savingCase.instructions.some(({ id }) => id === wordId) &&
      wordId !== claim?.wordId &&
      dueOn !== null &&
      verdictOn(savingCase, dueOn, interval) === 'spared',
  );
  const before = [...new Map(kept.map((saving) => [saving.dueOn, saving])).values()];
  if (!claim) return before;
  const verdicts = dueDatesSince(savingCase).map((dueOn) => ({
    dueOn,
    verdict: verdictOn(savingCase, dueOn, claim.interval),
  }));
  const isIgnored = verdicts.findLast(({ verdict }) => verdict !== null)?.verdict === 'charged';
  const spared = verdicts.filter(
    ({ verdict, dueOn }) => verdict === 'spared' && !before.some((s) => s.dueOn === dueOn),
  );
  return [
    ...before,
    ...(isIgnored ? [] : [savingOf(claim, null)]),
    ...spared
      .map(({ dueOn }) =>
        savingOf({ ...claim, was: priceOn(savingCase, addDays(dueOn, slackOf(claim.interval))) ?? claim.was }, dueOn),
      )
      .filter(({ amount }) => amount.amountMinor > 0),
  ];
}

function fromAgreeing(savingCase: SavingCase): Saving[] {
  const { bill, instructions, rises } = savingCase;
  const agreements = instructions.filter((instruction) => instruction.kind === 'agree_price');
  return agreements.flatMap(({ id, date: madeOn, price }, index) => {
    const averted = rises.findLast(({ raisedOn, startsOn }) => raisedOn <= madeOn && startsOn > madeOn);
    const was = averted?.to ?? priceOn(savingCase, madeOn);
    if (was?.currency !== price.currency || was.amountMinor <= price.amountMinor) return [];
    const { interval } = bill;
    const claim: ExpectedSaving = {
      wordId: id,
      cause: 'lower_price',
      madeOn,
      was,
      nowMinor: price.amountMinor,
      interval,
    };
    const replacedOn = agreements[index + 1]?.date;
    const since = paidCharges(savingCase).filter(({ date }) => date > madeOn && (!replacedOn || date <= replacedOn));
    const keepsToIt = ({ amountMinor, refundedMinor, currency }: Payment): boolean =>
      currency === price.currency && amountMinor - refundedMinor <= price.amountMinor * (1 + AGREED_WITHIN);
    const last = since.at(-1);
    const holds = !replacedOn && bill.status !== 'cancelled' && bill.status !== 'ended' && (!last || keepsToIt(last));
    // A period that was charged twice saved nothing.
    const alone = (charge: Payment): boolean =>
      !since.some(
        (other) =>
          other !== charge &&
          other.date >= addDays(charge.date, -slackOf(interval)) &&
          other.date <= addDays(charge.date, slackOf(interval)),
      );
    return [
      ...(holds ? [savingOf(claim, null)] : []),
      ...since.filter((one) => one.seenAtBank && keepsToIt(one) && alone(one)).map(({ date }) => savingOf(claim, date)),
    ];
  });
}

/** The savings that the evidence bears out today. */
export function provenSavings(savingCase: SavingCase): Saving[] {
  return [...fromCancelling(savingCase), ...fromAgreeing(savingCase)];
}
