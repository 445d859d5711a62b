/** How often a balance moves by the amounts beside it. */
export interface BalanceFit {
  /** The steps from one balance to the next, and those that the amounts explain in any way. */
  steps: number;
  explained: number;
  /** Steps by the amount as signed, and by its opposite. */
  along: number;
  against: number;
  /** For each row whose step is its amount, the sign of that step. Else 0. */
  moves: number[];
}

/** From one balance to the next, which stands on the row at `index`: how far it moved, and the amounts between. */
export interface BalanceStep {
  index: number;
  step: number;
  sum: number;
}

type Values = readonly (number | null)[];

function isSame(a: number, b: number): boolean {
  return Math.abs(a - b) < 0.0005;
}

/** Oldest row first. Some banks give a balance once a day, so amounts add up until the next one. */
export function stepsOf(amounts: Values, balances: Values): BalanceStep[] {
  const steps: BalanceStep[] = [];
  let previous: number | null = null;
  let sum = 0;
  balances.forEach((balance, index) => {
    sum += amounts[index] ?? 0;
    if (balance === null) return;
    if (previous !== null && !(isSame(sum, 0) && isSame(balance, previous)))
      steps.push({ index, step: balance - previous, sum });
    [previous, sum] = [balance, 0];
  });
  return steps;
}

function fitInOrder(amounts: Values, balances: Values): BalanceFit {
  const steps = stepsOf(amounts, balances);
  const fit: BalanceFit = { steps: steps.length, explained: 0, along: 0, against: 0, moves: amounts.map(() => 0) };
  for (const { index, step, sum } of steps) {
    const amount = amounts[index] ?? 0;
    if (isSame(step, sum)) fit.along += 1;
    else if (isSame(step, -sum)) fit.against += 1;
    if (amount !== 0 && isSame(Math.abs(step), Math.abs(amount))) fit.moves[index] = Math.sign(step);
  }
  fit.explained = fit.along + fit.against;
  return fit;
}

/** Tries both orders of the rows. `newestFirst` is the order of their dates, where they have one. */
export function fitBalance(amounts: Values, balances: Values, newestFirst: boolean | null = null): BalanceFit {
  const forward = fitInOrder(amounts, balances);
  const backward = fitInOrder(amounts.toReversed(), balances.toReversed());
  backward.moves.reverse();
  const [expected, other] = newestFirst ? [backward, forward] : [forward, backward];
  if (expected.explained >= other.explained) return expected;
  if (newestFirst === null || other.along > 0) return other;
  // Running backwards against both the dates and the signs, it is the balance before each row.
  return { ...other, along: other.against, against: 0, moves: other.moves.map((move) => 0 - move) };
}

/** Whether the other rows, in either order, begin at the first row's amount and end at its balance. */
export function opensAndCloses(amounts: Values, balances: Values): boolean {
  const [opening, closing] = [amounts[0] ?? 0, balances[0]];
  const spans = (oldest: number, newest: number): boolean =>
    isSame(opening + (amounts.at(oldest) ?? NaN), balances.at(oldest) ?? NaN) &&
    isSame(closing || NaN, balances.at(newest) ?? NaN);
  return amounts.length > 1 && (spans(1, -1) || spans(-1, 1));
}

export function reconciles({ steps, explained }: BalanceFit): boolean {
  return explained > 0 && explained >= steps * 0.6;
}

/** The amounts as the balance signs them, where it moves by every one. Most rows say whether it is a credit or a debt. */
export function withSignsOfBalance(amounts: number[], balances: Values, newestFirst: boolean | null): number[] {
  if (balances.includes(null)) return amounts;
  const { steps, explained, along, against, moves } = fitBalance(amounts, balances, newestFirst);
  if (explained < steps || Math.max(along, against) < 2 * Math.min(along, against)) return amounts;
  const rising = along >= against ? 1 : -1;
  return amounts.map((amount, index) => (amount * (moves[index] ?? 0) * rising < 0 ? -amount : amount));
}
