import type { Bill } from '../../bills/bill.js';
import { daysBetween } from '../../values/dates.js';
import type { BillSummary } from '../bill-summary.js';
import type { JudgeContext } from '../context.js';
import type { Judgement } from '../finding.js';
import { escalated } from '../tiers.js';
import { isStale, unlessPassed } from '../timing.js';

const DAYS_AHEAD = 45;

/** Every vendor warns of the same card, and one card for all of them is enough. */
export function judgeCardExpiry(bill: Bill, { today, others, warnedCards }: JudgeContext): Judgement[] {
  const { card, cardExpiresOn: expiresOn } = bill;
  if (!expiresOn || daysBetween(today, expiresOn) > DAYS_AHEAD || isStale(expiresOn, today)) return [];
  const subject = `${card ?? 'unknown'} ${expiresOn.slice(0, 7)}`;
  const isOnCard = (other: BillSummary): boolean =>
    card !== null && other.card === card && other.ownerId === bill.ownerId && other.id !== bill.id;
  const alike = others.filter((other) => isOnCard(other) && (other.status === 'active' || other.status === 'trial'));
  // A shared bill's card names no private one, so a private bill may need a card of its own.
  const mayName = (holder: BillSummary, named: BillSummary): boolean => holder.isPrivate || !named.isPrivate;
  const isToldElsewhere = warnedCards.some(
    ({ billId, card: warned }) => warned === card && alike.some((other) => other.id === billId && mayName(other, bill)),
  );
  if (isToldElsewhere && !warnedCards.some(({ billId }) => billId === bill.id)) return [];
  const otherBillIds = alike.filter((other) => mayName(bill, other)).map(({ id }) => id);
  const facts = { kind: 'card_expiring', card, expiresOn, otherBillIds } as const;
  return [escalated({ facts, subject, actBy: unlessPassed(expiresOn, today) })];
}
