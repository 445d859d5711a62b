import { bestOf, splitBy } from '../../../bills/lists.js';
import { formatMoney, type Money } from '../../../values/money.js';
import { refusalAt } from '../../formats/line-refusal.js';
import type { FileContext } from '../file-context.js';
import { stepsOf, type BalanceStep } from './running-balance.js';

export interface BalancedRow extends Money {
  line: number;
  accountId: string | null;
  balance: number | null;
}

/** A step that the amounts do not explain. `step` is signed as they are. */
interface Break extends BalanceStep {
  row: BalancedRow;
}

const SLIPS_OF_SCALE = [10, 100, 1000];

/** `sign` is -1 for a debt, which rises with each charge. */
function breaksIn(rows: readonly BalancedRow[], sign: number): { breaks: Break[]; steps: number } {
  const balances = rows.map(({ balance }) => balance && sign * balance);
  const steps = stepsOf(
    rows.map(({ amountMinor }) => amountMinor),
    balances,
  );
  const breaks = steps.flatMap((one) => {
    const row = rows[one.index];
    return row && one.step !== one.sum ? { ...one, row } : [];
  });
  // Banks list one day's rows in any order. Then each still starts from some row's balance, except the oldest.
  const known = new Set(balances);
  const isLoose = ({ balance, amountMinor }: BalancedRow): boolean =>
    balance === null || !known.has(sign * balance - amountMinor);
  const isShuffled = breaks.length > 0 && rows.filter(isLoose).length <= 1;
  const isSparse = known.has(null);
  return { breaks: isShuffled ? [] : breaks.filter(({ row }) => isSparse || isLoose(row)), steps: steps.length };
}

/** The balance moved by this row's very figures, with the other sign or the point elsewhere. */
function isMisread({ step, sum }: Break): boolean {
  return sum !== 0 && (step === -sum || SLIPS_OF_SCALE.some((scale) => step * scale === sum || sum * scale === step));
}

function describeBreak({ step, sum, row: { currency } }: Break): string {
  const [moved, listed] = [step, sum].map((amountMinor) => formatMoney({ amountMinor, currency }));
  return `the balance moves by ${moved}, and the rows by ${listed}.`;
}

function checkAccount(rows: BalancedRow[], context: FileContext): void {
  const readings = [rows, rows.toReversed()].flatMap((ordered) => [1, -1].map((sign) => breaksIn(ordered, sign)));
  const { breaks = [], steps = 0 } = bestOf(readings, (reading) => -reading.breaks.length) ?? {};
  const [first] = breaks;
  if (!first) return;
  const misread = breaks.find(isMisread);
  if (misread && breaks.length * 2 <= steps) {
    const cause = `${describeBreak(misread)} Mend the row. Pass --columns balance=none to take it as it is.`;
    throw refusalAt(misread.row.line, cause);
  }
  const others = breaks.length > 1 ? ` It fails to add up in ${breaks.length} places.` : '';
  context.assumptions.add(
    `Line ${first.row.line}: ${describeBreak(first)}${others} Rows are missing from the file, or an amount in it is wrong.`,
  );
}

/** Refuses a row that its balance shows to be misread, and tells of any other gap: a filtered export has many. */
export function checkBalances(rows: readonly BalancedRow[], context: FileContext): void {
  for (const own of splitBy(rows, [({ accountId }) => accountId, ({ currency }) => currency]))
    checkAccount(own, context);
}
