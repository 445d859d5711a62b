import { SUMMARY_COLUMNS, summaryOf } from '../../ledger/bills/bills.js';
import { factsOf } from '../../ledger/history/findings.js';
import type { Ledger } from '../../ledger/ledger.js';
import { visibleTo, type Viewer } from '../../ledger/members/viewer.js';
import type { Prisma, Rows } from '../../platform/database/database.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { choicesFor } from '../../policy/choices.js';
import type { Choice, FindingFacts } from '../../policy/finding.js';
import { earliest, type CalendarDate } from '../../values/dates.js';

/** A decision with its bill and what is on its card. */
export interface Decision extends Rows.Decision {
  bill: BillSummary;
  findingRows: Rows.Finding[];
  findings: FindingFacts[];
  choices: Choice[];
  actBy: CalendarDate | null;
}

/** What waits on the owner leads the card, and a new vendor or a proposal comes last. */
const CARD_ORDER = [
  'counter_offer',
  'manual_step',
  'charge_after_cancel',
  'double_charge',
  'lapsed',
  'payment_failed',
  'trial_converting',
  'price_rise',
];

function rank({ kind }: Rows.Finding): number {
  if (kind === 'new_vendor' || kind === 'proposal') return CARD_ORDER.length + 1;
  return CARD_ORDER.includes(kind) ? CARD_ORDER.indexOf(kind) : CARD_ORDER.length;
}

export async function loadDecisions(
  ledger: Ledger,
  viewer: Viewer,
  where: Prisma.DecisionWhereInput,
): Promise<Decision[]> {
  const rows = await ledger.db.decision.findMany({
    where: { AND: [where, { bill: visibleTo(viewer) }] },
    include: { findings: { orderBy: { subject: 'asc' } }, bill: { select: SUMMARY_COLUMNS } },
    orderBy: [{ openedAt: 'asc' }, { id: 'asc' }],
  });
  return rows.map(({ findings: all, bill: stored, ...row }) => {
    const standing = all.filter(({ state }) => state === (row.liveBillId ? 'open' : 'answered'));
    const findingRows = (standing.length > 0 || row.liveBillId ? standing : all).toSorted((a, b) => rank(a) - rank(b));
    const bill = summaryOf(stored);
    const findings = findingRows.map(factsOf);
    const dates = findingRows.map(({ actBy }) => actBy);
    const actBy = earliest(dates.filter((date) => date !== null && date >= ledger.today)) ?? earliest(dates);
    return { ...row, bill, findingRows, findings, choices: choicesFor(bill, findings), actBy };
  });
}

export async function decisionById(ledger: Ledger, viewer: Viewer, id: string): Promise<Decision | null> {
  return (await loadDecisions(ledger, viewer, { id }))[0] ?? null;
}

/** Open, or put off until later. */
export async function liveDecision(ledger: Ledger, billId: string): Promise<Decision | null> {
  return (await loadDecisions(ledger, 'system', { liveBillId: billId }))[0] ?? null;
}

export function openDecisions(ledger: Ledger, viewer: Viewer): Promise<Decision[]> {
  return loadDecisions(ledger, viewer, { state: 'open' });
}
