import { isOwnersAlone } from '../../bills/doubt.js';
import { priceText } from '../../cards/bills/bill-text.js';
import type { DecisionView } from '../../cards/decisions/decision-view.js';
import { personOf } from '../../cards/person.js';
import { billName, listBills } from '../../ledger/bills/bills.js';
import type { Ledger } from '../../ledger/ledger.js';
import { mailboxForBill } from '../../ledger/evidence/mailboxes.js';
import { listAdmins, memberById } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { priceBeingKept } from '../../policy/coming-price.js';
import type { FindingFacts } from '../../policy/finding.js';
import { addDays, daysBetween, type CalendarDate } from '../../values/dates.js';
import type { Money } from '../../values/money.js';
import { deputyFor } from './deciders.js';
import type { Decision } from './decision.js';
import { outcomeOf } from './outcome.js';

const DAYS_BEFORE_DEADLINE = 3;
const DAYS_WITH_NO_DEADLINE = 7;
const LONGEST_WAIT_DAYS = 30;

/** The day on which a card comes back after Later. A passport takes weeks to renew, so it returns while there is time. */
export function returnDay(
  actBy: CalendarDate | null,
  today: CalendarDate,
  findings: readonly { kind: string }[],
): CalendarDate {
  // An unknown notice period may run out any day.
  if (findings.some(({ kind }) => kind === 'notice_unknown') && !actBy) return addDays(today, DAYS_BEFORE_DEADLINE);
  if (!actBy || actBy < today) return addDays(today, DAYS_WITH_NO_DEADLINE);
  const left = daysBetween(today, actBy);
  const takesTime = findings.some(({ kind }) => kind === 'deadline' || kind === 'expiring');
  const wait = takesTime ? Math.max(DAYS_WITH_NO_DEADLINE, Math.ceil(left / 3)) : LONGEST_WAIT_DAYS;
  return addDays(today, Math.max(1, Math.min(wait, left - DAYS_BEFORE_DEADLINE)));
}

/** After a rise, the price to ask for is the old one. */
export function defaultTarget(findings: readonly FindingFacts[]): Money | null {
  const rise = findings.find((facts) => facts.kind === 'price_rise');
  return rise?.from ?? null;
}

export async function routeFor(ledger: Ledger, bill: BillSummary): Promise<DecisionView['route']> {
  if (!bill.contact || !(await mailboxForBill(ledger, bill))) return 'by_hand';
  return ledger.household.mode === 'act' ? 'mail' : 'draft';
}

/** Looked up when the card is drawn, and not stored, since any of them may turn private. */
async function otherBills(ledger: Ledger, bill: BillSummary, ids: string[]): Promise<BillSummary[]> {
  const viewer = bill.isPrivate ? { id: bill.ownerId } : 'channel';
  return ids.length > 0 ? listBills(ledger, viewer, { where: { id: { in: ids } } }) : [];
}

export async function viewOf(ledger: Ledger, decision: Decision): Promise<DecisionView> {
  const { id, revision, bill, findings, choices, actBy, suggestedById } = decision;
  const owner = await memberById(ledger, bill.ownerId);
  const deputy = await deputyFor(ledger, bill, owner);
  const suggested = choices.find((choice) => choice === decision.suggestedChoice);
  const onCard = findings.flatMap((facts) => (facts.kind === 'card_expiring' ? facts.otherBillIds : []));
  const repeated = findings.flatMap((facts) => (facts.kind === 'duplicate_service' ? facts.otherBillId : []));
  const [other] = await otherBills(ledger, bill, repeated);
  return {
    id,
    revision,
    bill,
    findings,
    choices,
    actBy,
    alsoOnCard: (await otherBills(ledger, bill, onCard)).map(billName),
    otherBill: other
      ? `${billName(other)}, ${priceText(other)}, paid by ${(await memberById(ledger, other.ownerId)).name}`
      : null,
    owner: personOf(owner),
    deputy: deputy && personOf(deputy),
    suggestion:
      suggested && suggestedById ? { by: personOf(await memberById(ledger, suggestedById)), choice: suggested } : null,
    nudged: decision.nudgedOn !== null,
    adminsMayDecide:
      decision.adminToldOn !== null &&
      !isOwnersAlone(bill) &&
      (await listAdmins(ledger)).some((admin) => admin.id !== bill.ownerId),
    route: await routeFor(ledger, bill),
    keptPrice: priceBeingKept(bill, findings).price,
    target: defaultTarget(findings),
    returnsOn: returnDay(actBy, ledger.today, findings),
    isPutOff: decision.state === 'snoozed',
    outcome: await outcomeOf(ledger, decision),
    today: ledger.today,
  };
}
