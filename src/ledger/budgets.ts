import { standingOf, type Standing } from '../policy/budget.js';
import type { Budget } from '../values/budget.js';
import type { Rows } from '../platform/database/database.js';
import { listBills } from './bills/bills.js';
import type { Ledger } from './ledger.js';
import { loadRates } from './rates.js';

function budgetOf({ category, amountMinor, currency, interval }: Rows.Budget): Budget {
  return { category: category || null, amountMinor: Number(amountMinor), currency, interval };
}

/** Where each budget stands, the overall one first. It is the same for every member. */
export async function budgetStandings(ledger: Ledger): Promise<Standing[]> {
  const rows = await ledger.db.budget.findMany({ orderBy: { category: 'asc' } });
  if (rows.length === 0) return [];
  const bills = await listBills(ledger, 'channel');
  const rates = await loadRates(ledger);
  return rows.map((row) => standingOf(budgetOf(row), bills, rates));
}
