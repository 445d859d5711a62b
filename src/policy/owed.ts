import type { Bill } from '../bills/bill.js';
import type { CalendarDate } from '../values/dates.js';
import { sumByCurrency, type Money } from '../values/money.js';
import type { FindingFacts } from './finding.js';
import { wasStaleWhenConnected } from './timing.js';

export type OwedFacts = Extract<FindingFacts, { kind: 'double_charge' | 'charge_after_cancel' }>;

/** It stays open until the money is refunded or written off. */
export function isOwed(facts: FindingFacts): facts is OwedFacts {
  return facts.kind === 'double_charge' || facts.kind === 'charge_after_cancel';
}

/** Whether a charge of this day was already past disputing when any source of the bill was connected. */
export function isHistory({ notices, rows }: Bill, date: CalendarDate, today: CalendarDate): boolean {
  const connected = new Set([...notices, ...rows].map(({ sourceAddedOn }) => sourceAddedOn));
  return [...connected].every((sourceAddedOn) => wasStaleWhenConnected({ date, sourceAddedOn }, today));
}

/** What the vendor should pay back, in each currency. */
export function totalOwed(findings: readonly FindingFacts[]): Money[] {
  const parts = findings.filter(isOwed).flatMap((facts) => {
    if (!facts.price) return [];
    const times = facts.kind === 'double_charge' ? facts.dates.length - 1 : 1;
    return { ...facts.price, amountMinor: times * facts.price.amountMinor - (facts.refundedMinor ?? 0) };
  });
  return sumByCurrency(parts).filter(({ amountMinor }) => amountMinor > 0);
}

/** The findings that one letter can dispute: every charge after cancelling that has the best proof, or one double charge. */
export function disputedTogether(findings: readonly FindingFacts[]): OwedFacts[] {
  const afterCancel = findings.filter((facts) => facts.kind === 'charge_after_cancel');
  if (afterCancel.length === 0) return findings.filter(isOwed).slice(0, 1);
  const proven = afterCancel.filter(({ proof }) => proof === 'statement');
  return proven.length > 0 ? proven : afterCancel;
}
