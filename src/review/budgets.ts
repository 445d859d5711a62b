import { budgetStandings } from '../ledger/budgets.js';
import { markBillStale } from '../ledger/evidence/stale-vendors.js';
import { factsOf, raiseRequest, withdrawFinding } from '../ledger/history/findings.js';
import type { Writing } from '../ledger/ledger.js';
import { loadRates } from '../ledger/rates.js';
import { parseStored } from '../ledger/stored.js';
import { countedIn, whatTookItOver, type Counted, type Standing } from '../policy/budget.js';
import type { Budget } from '../values/budget.js';

function keyOf({ category, amountMinor, currency, interval }: Budget): string {
  return `${category ?? ''} ${amountMinor} ${currency} ${interval}`;
}

/** An open card says what the bills cost now, and closes once they fit, the budget changes or its bill no longer counts. */
async function keepCardsTrue(writing: Writing, standings: readonly Standing[]): Promise<void> {
  for (const row of await writing.db.finding.findMany({ where: { state: 'open', kind: 'over_budget' } })) {
    const facts = factsOf(row);
    const standing = standings.find(({ budget }) => 'budget' in facts && keyOf(budget) === keyOf(facts.budget));
    const holds = standing?.isOver && standing.costs.some(({ bill }) => bill.id === row.billId);
    const now = holds ? JSON.stringify({ ...facts, total: standing.total }) : null;
    if (now === row.facts) continue;
    if (now) await writing.db.finding.update({ where: { id: row.id }, data: { facts: now } });
    else await withdrawFinding(writing, row);
    await markBillStale(writing, row.billId);
  }
}

async function reviewBudget(writing: Writing, standing: Standing): Promise<void> {
  const { budget, total } = standing;
  const where = { category: budget.category ?? '' };
  const row = await writing.db.budget.findUniqueOrThrow({ where });
  const counted = JSON.stringify(countedIn(standing));
  if (counted === row.counted) return;
  await writing.db.budget.update({ where, data: { counted } });
  const before = parseStored<Counted>(row.counted);
  const cause = whatTookItOver(standing, before, await loadRates(writing));
  if (!cause) return;
  const { bill, year } = cause;
  await raiseRequest(writing, bill.id, {
    facts: { kind: 'over_budget', budget, total, cause: before[bill.id] ? 'rise' : 'new' },
    // A bill that varies would else cross the line again with every winter.
    subject: `${keyOf(budget)} ${bill.variable ? 'variable' : year.amountMinor}`,
    actBy: null,
  });
}

/** Runs between rebuilding and judging, so that `over_budget` shares the card of the rise or the new bill. */
export async function reviewBudgets(writing: Writing): Promise<void> {
  const standings = await budgetStandings(writing);
  await keepCardsTrue(writing, standings);
  for (const standing of standings) await reviewBudget(writing, standing);
}
