import { isOwnersAlone } from '../../bills/doubt.js';
import type { DecisionView } from '../../cards/decisions/decision-view.js';
import { personOf } from '../../cards/person.js';
import { billName, listBills } from '../../ledger/bills/bills.js';
import type { Ledger } from '../../ledger/ledger.js';
import { mailboxForBill } from '../../ledger/evidence/mailboxes.js';
import { listAdmins, memberById } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { priceBeingKept } from '../../policy/coming-price.js';
import type { FindingFacts } from '../../policy/finding.js';
import { addDays, type CalendarDate } from '../../values/dates.js';
import type { Money } from '../../values/money.js';
import { deputyFor } from './deciders.js';
import type { Decision } from './decision.js';
import { outcomeOf } from './outcome.js';

const DAYS_BEFORE_DEADLINE = 3;
const DAYS_WITH_NO_DEADLINE = 7;

/** The day on which a card comes back after Later. */
export function returnDay(actBy: CalendarDate | null, today: CalendarDate): CalendarDate {
  if (!actBy || actBy < today) return addDays(today, DAYS_WITH_NO_DEADLINE);
  const ahead = addDays(actBy, -DAYS_BEFORE_DEADLINE);
  return ahead > today ? ahead : addDays(today, 1);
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

/** Named when the card is drawn, and not stored, since any of them may turn private. */
async function alsoOnCard(ledger: Ledger, { bill, findings }: Decision): Promise<string[]> {
  const ids = findings.flatMap((facts) => (facts.kind === 'card_expiring' ? facts.otherBillIds : []));
  const viewer = bill.isPrivate ? { id: bill.ownerId } : 'channel';
  return ids.length > 0 ? (await listBills(ledger, viewer, { where: { id: { in: ids } } })).map(billName) : [];
}

export async function viewOf(ledger: Ledger, decision: Decision): Promise<DecisionView> {
  const { id, revision, bill, findings, choices, actBy, suggestedById } = decision;
  const owner = await memberById(ledger, bill.ownerId);
  const deputy = await deputyFor(ledger, bill, owner);
  const suggested = choices.find((choice) => choice === decision.suggestedChoice);
  return {
    id,
    revision,
    bill,
    findings,
    choices,
    actBy,
    alsoOnCard: await alsoOnCard(ledger, decision),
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
    returnsOn: returnDay(actBy, ledger.today),
    outcome: await outcomeOf(ledger, decision),
    today: ledger.today,
  };
}
