import { billFinder } from '../../ledger/bills/bill-finder.js';
import { homeTotal, sumOf, type HomeTotal } from '../../bills/home-money.js';
import { loadRates } from '../../ledger/rates.js';
import { billName } from '../../ledger/bills/bills.js';
import type { Ledger } from '../../ledger/ledger.js';
import { totalsOf, type RecordedSaving } from '../../reports/savings/savings.js';
import { groupBy } from '../../bills/lists.js';
import type { Money } from '../../values/money.js';

export interface BillSavings {
  billId: string;
  name: string;
  expected: Money[];
  verified: Money[];
}

/** What was saved on bills that have since been merged counts for the one that they became. */
export async function savingsByBill(ledger: Ledger, savings: RecordedSaving[]): Promise<BillSavings[]> {
  const billOf = await billFinder(
    ledger,
    'system',
    savings.map(({ billId }) => billId),
  );
  return [...groupBy(savings, ({ billId }) => billOf(billId))].flatMap(([bill, ofBill]) =>
    bill ? [{ billId: bill.id, name: billName(bill), ...totalsOf(ofBill) }] : [],
  );
}

/** In the home currency, each at the rate that its bill's bank last used where that is known. */
export async function savingsAtHome(
  ledger: Ledger,
  savings: RecordedSaving[],
): Promise<Record<RecordedSaving['stage'], HomeTotal>> {
  const billOf = await billFinder(
    ledger,
    'system',
    savings.map(({ billId }) => billId),
  );
  const rates = await loadRates(ledger);
  const total = (wanted: RecordedSaving['stage']): HomeTotal =>
    homeTotal(
      savings.flatMap(({ billId, stage, amount }) =>
        stage === wanted ? sumOf(billOf(billId) ?? { lastExchange: null }, amount) : [],
      ),
      rates,
    );
  return { expected: total('expected'), verified: total('verified') };
}
