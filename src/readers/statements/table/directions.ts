import type { FileContext } from '../reading.js';
import { cardsOftenInvert } from './account-kind.js';
import { wordsOf, type Amounts } from './amounts.js';
import { sampleOf } from './columns.js';
import type { Direction } from './direction-words.js';
import { settleCharges } from './orientation.js';
import { fitBalance, withSignsOfBalance, type BalanceFit } from './running-balance.js';
import { sidesFromColumn, sidesFromMarks, sidesFromType } from './sides.js';
import { fromUnsigned, movesOf } from './unsigned.js';

/** Each side has its usual sign, and a row with the other sign is a reversal. */
function bySide(values: number[], sides: Direction[]): number[] {
  const usualSign = (side: Direction): number => {
    const lean = values.reduce((sum, value, index) => sum + (sides[index] === side ? Math.sign(value) : 0), 0);
    return lean < 0 ? -1 : 1;
  };
  const [out, into] = [usualSign(-1), usualSign(1)];
  return values.map((value, index) => (sides[index] === -1 ? -value * out : value * into));
}

function fromSigned(amounts: Amounts, values: number[], fit: BalanceFit | null, reading: FileContext): number[] {
  const { entries, layout } = amounts;
  const sampled = sampleOf(values);
  const marks = layout.direction ? sampleOf(sidesFromColumn(amounts, layout.direction.index)) : [];
  // Within one day, a debt listed newest first cannot be told from the balance before each row.
  const isUndated = amounts.newestFirst === null && fit !== null && fit.against > fit.along;
  const charges = settleCharges(
    {
      rows: sampleOf(entries).map((entry, index) => ({
        value: sampled[index] ?? 0,
        words: wordsOf(entry, layout),
        marked: marks[index],
      })),
      positives: values.filter((value) => value > 0).length,
      negatives: values.filter((value) => value < 0).length,
      balance: isUndated ? null : fit,
      hasNegativeBalance: amounts.balances.every((balance) => (balance ?? 0) <= 0),
      kind: layout.kind,
      isOftenInverted: cardsOftenInvert(layout.date.name),
      isGuessed:
        layout.header !== null && layout.money.columns.length === 2 && entries.every(({ amount }) => !amount.sign),
      hasPlusSigns:
        entries.every(({ amount }) => amount.sign === 'plus' || amount.sign === 'minus') &&
        entries.some(({ amount }) => amount.sign === 'plus'),
      isNamedDebit: layout.money.columns.every(({ role }) => role === 'debit'),
      line: (entries.find((_, index) => (values[index] ?? 0) > 0) ?? entries[0])?.line ?? 1,
    },
    reading,
  );
  return charges === 'positive' ? values.map((value) => -value) : values;
}

/** Each row's amount, negative for money out. */
export function directedAmounts(amounts: Amounts, reading: FileContext): number[] {
  const { layout, entries, values, balances, newestFirst } = amounts;
  const { columns, balance } = layout.money;
  const fitOf = (signed: number[]): BalanceFit | null => (balance ? fitBalance(signed, balances, newestFirst) : null);
  const unsigned = values.every((value) => value >= 0);
  const isNamed = columns.some(({ role }) => role === 'debit' || role === 'credit');
  // Two columns are the two directions, unless they are two currencies.
  if (columns.length === 2 && layout.namedCurrencies[0] === layout.namedCurrencies[1]) {
    const sided = bySide(
      values,
      entries.map(({ side }) => (side === 0 ? -1 : 1)),
    );
    if (isNamed) {
      // A minus under "Credit" is one bank's habit and another's reversal, and only the balance knows which.
      const moved = balance ? withSignsOfBalance(sided, balances, newestFirst) : sided;
      return sided.map((value, index) => ((values[index] ?? 0) < 0 ? (moved[index] ?? value) : value));
    }
    return unsigned
      ? fromSigned(amounts, sided, fitOf(sided), reading)
      : fromSigned(amounts, values, fitOf(values), reading);
  }

  const marked = sidesFromMarks(amounts);
  if (marked) return values.map((value, index) => Math.abs(value) * (marked[index] ?? 0));
  const fit = fitOf(values);
  const sides = layout.direction
    ? sidesFromColumn(amounts, layout.direction.index)
    : unsigned && entries.some(({ amount }) => amount.sign !== 'plus')
      ? sidesFromType(amounts)
      : [];
  const moves = unsigned ? movesOf(amounts, fit) : [];
  if (unsigned && (sides.length > 0 || (!isNamed && moves.includes(-1))))
    return fromUnsigned(amounts, sides, moves, reading);
  if (sides.every(Boolean) && sides.includes(1) && sides.includes(-1)) {
    const outs = values.filter((_, index) => sides[index] === -1);
    // Amounts that are signed already need no help from a column that only names the kind of row.
    return outs.filter((value) => value < 0).length * 2 >= outs.length ? values : bySide(values, sides);
  }
  // One column with both signs is a signed amount, whichever side its name favours.
  const oneSided = unsigned || values.every((value) => value <= 0);
  if (isNamed && oneSided) return values.map((value) => (columns[0]?.role === 'debit' ? -Math.abs(value) : value));
  return fromSigned(amounts, values, fit, reading);
}
