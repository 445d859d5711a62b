import type { Bill } from '../../bills/bill.js';
import { addInterval, approximateDays, type Interval } from '../../values/cadence.js';
import { addDays, daysBetween, type CalendarDate } from '../../values/dates.js';
import { moneyOf, type Money } from '../../values/money.js';
import { comingPrice } from '../coming-price.js';
import type { JudgeContext } from '../context.js';
import type { Judgement } from '../finding.js';
import { escalated } from '../tiers.js';
import { cycleOf, isStale, unlessPassed } from '../timing.js';

const REMINDER_DAYS = 7;

interface Payment {
  dueOn: CalendarDate;
  price: Money | null;
  /** A charge from this day on pays it. */
  payableFrom: CalendarDate;
}

/** Dates that pass unless a person acts: a passport's expiry, or a bill that is paid by hand. */
export function judgeDueDate(bill: Bill, { today }: JudgeContext): Judgement[] {
  if (bill.lead !== null) return judgeDeadline(bill, bill.lead, today);
  if (!bill.paidByHand || bill.status !== 'active') return [];
  const payment = [invoiced(bill, today), scheduled(bill, today)].find(
    (each) => each && !isSettled(bill, each.dueOn) && !bill.charges.some(({ date }) => date >= each.payableFrom),
  );
  if (!payment) return [];
  const { dueOn, price } = payment;
  const actBy = unlessPassed(dueOn, today);
  const facts = { kind: 'payment_due', dueOn, price, isOverdue: actBy === null || undefined } as const;
  return [escalated({ facts, subject: cycleOf(dueOn, bill.interval), actBy })];
}

function judgeDeadline(bill: Bill, lead: Interval, today: CalendarDate): Judgement[] {
  const dueOn = bill.nextDate;
  if (dueOn === null || today < addInterval(dueOn, lead, -1)) return [];
  if (isStale(dueOn, today) || isSettled(bill, dueOn)) return [];
  const actBy = unlessPassed(dueOn, today);
  const facts = { kind: 'deadline', dueOn, price: comingPrice(bill), isOverdue: actBy === null || undefined } as const;
  return [escalated({ facts, subject: dueOn, actBy })];
}

function invoiced(bill: Bill, today: CalendarDate): Payment | null {
  const invoice = bill.notices.findLast(({ kind }) => kind === 'bill');
  if (!invoice) return null;
  const dueOn = invoice.nextDate ?? invoice.date;
  if (dueOn < today && isStale(invoice.date, today)) return null;
  return { dueOn, price: moneyOf(invoice), payableFrom: invoice.date };
}

function scheduled(bill: Bill, today: CalendarDate): Payment | null {
  const dueOn = bill.nextDate;
  const halfCycle = halfCycleDays(bill);
  if (dueOn === null || isStale(dueOn, today)) return null;
  if (daysBetween(today, dueOn) > Math.min(REMINDER_DAYS, halfCycle)) return null;
  return { dueOn, price: bill.variable ? null : comingPrice(bill), payableFrom: addDays(dueOn, -halfCycle) };
}

export function isSettled(bill: Bill, dueOn: CalendarDate): boolean {
  const slack = Math.min(REMINDER_DAYS, halfCycleDays(bill));
  return bill.instructions.some(
    (instruction) => instruction.kind === 'settled' && Math.abs(daysBetween(instruction.dueOn, dueOn)) <= slack,
  );
}

function halfCycleDays({ interval }: Bill): number {
  return Math.floor(approximateDays(interval ?? 'P1M') / 2);
}
