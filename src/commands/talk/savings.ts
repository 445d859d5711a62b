import { homeTotal } from '../../bills/home-money.js';
import { groupBy } from '../../bills/lists.js';
import { note, plainCard, text } from '../../cards/blocks.js';
import { ratesNote, totalText } from '../../cards/total-text.js';
import { billFinder } from '../../ledger/bills/bill-finder.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { currentSavings } from '../../reports/savings/record-savings.js';
import { totalsOf } from '../../reports/savings/savings.js';
import { formatTotal } from '../../values/money.js';
import { periodText } from './period-costs.js';
import { billRows, type Answer, type PagedQuery, type Scope } from './scope.js';

export async function answerSaved(scope: Scope, query: PagedQuery, bills: BillSummary[]): Promise<Answer> {
  const { ledger, viewer, rates } = scope;
  const { from, to } = query;
  const all = await currentSavings(ledger);
  const billOf = await billFinder(
    ledger,
    viewer,
    all.map(({ billId }) => billId),
  );
  const wanted = new Set(bills.map(({ id }) => id));
  const savings = all.filter(({ billId, dueOn, claim }) => {
    const date = dueOn ?? claim.madeOn;
    return wanted.has(billOf(billId)?.id ?? '') && date >= (from ?? date) && date <= (to ?? date);
  });
  const title = from && to ? `Saved ${periodText(from, to)}` : 'Saved';
  if (savings.length === 0)
    return {
      card: plainCard(title, 'Nothing yet. A saving counts once a cancellation is confirmed or a lower price agreed.'),
      billIds: [],
    };
  const rows = [...groupBy(savings, ({ billId }) => billOf(billId))].flatMap(([bill, own]) => {
    const { expected, verified } = totalsOf(own);
    return bill ? { bill, cells: [`${formatTotal(expected)} a year`, `${formatTotal(verified)} verified`] } : [];
  });
  const totals = totalsOf(savings);
  const [expected, verified] = [homeTotal(totals.expected, rates), homeTotal(totals.verified, rates)];
  const { blocks, billIds } = billRows(scope, query, ['Expected', 'So far'], rows);
  const said = [
    text(
      'Expected: ',
      { strong: `${totalText(expected)} a year` },
      '. Verified so far: ',
      { strong: totalText(verified) },
      '.',
    ),
    ...blocks,
    ...ratesNote(expected, verified),
    note('A saving is verified for each due date that a statement covers with no charge, or with the agreed one.'),
  ];
  return { card: { title, blocks: said }, billIds };
}
