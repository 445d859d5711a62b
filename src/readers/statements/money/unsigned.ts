import { quoted, refusalAt } from '../../formats/line-refusal.js';
import type { FileContext } from '../file-context.js';
import { wordsOf, type Amounts } from '../rows/entries.js';
import { suggestedDirection, type Direction } from '../words/direction-words.js';
import { reconciles, type BalanceFit } from '../rows/running-balance.js';
import { cellAt } from '../../formats/sheets/rows.js';

/** Which way each row moved the balance. The oldest row is held against an opening balance, or an empty account. */
export function movesOf({ values, balances, balancesAside, newestFirst }: Amounts, fit: BalanceFit | null): number[] {
  if (!fit || !reconciles(fit)) return [];
  const oldest = newestFirst ? values.length - 1 : 0;
  const [value = 0, balance] = [values[oldest], balances[oldest]];
  if (fit.moves[oldest] || typeof balance !== 'number') return fit.moves;
  const fromOpening = [1, -1].find((side) => balancesAside.includes(balance - side * value));
  return fit.moves.with(oldest, fromOpening ?? Number(balance === value));
}

/** Unsigned amounts, with the direction from a column, the running balance, or else the row's words. */
export function fromUnsigned(amounts: Amounts, sides: Direction[], moves: number[], context: FileContext): number[] {
  const { entries, values, layout } = amounts;
  // A card's balance is a debt, which rises with each charge.
  const agreement = entries.reduce(
    (sum, entry, index) =>
      sum + (moves[index] ? moves[index] * (sides[index] || suggestedDirection(wordsOf(entry, layout))) : 0),
    0,
  );
  const rising = agreement < 0 ? -1 : 1;
  return entries.map((entry, index) => {
    const value = values[index] ?? 0;
    const known =
      sides[index] ||
      (moves[index] ?? 0) * rising ||
      (moves.length > 0 ? suggestedDirection(wordsOf(entry, layout)) : 0);
    if (known || value === 0) return value * known;
    const mark = cellAt(entry.row, layout.direction?.index);
    if (mark && moves.length === 0 && !sides.some(Boolean)) {
      throw refusalAt(
        entry.line,
        `${quoted(mark)} is not a known mark for money out or in. Replace the marks with "debit" and "credit".`,
      );
    }
    const charges = context.flags.charges ?? context.remembered.charges;
    if (context.flags.charges) context.settled.charges = context.flags.charges;
    context.applied.charges = charges;
    if (charges) return charges === 'positive' ? -value : value;
    throw refusalAt(
      entry.line,
      `nothing says whether this row${mark ? `, of type ${quoted(mark)},` : ''} is money out or money in. ` +
        'Pass --charges positive if it is money out, or else --charges negative.',
    );
  });
}
