import type { AmountText } from '../../formats/cells/amount-text.js';
import type { Direction } from '../words/direction-words.js';
import type { PrintedLine } from './printed-lines.js';
import { balanceKindOf, directionSaidBy, isTotal, type PrintedRow } from './printed-rows.js';

/** What a statement says of itself, in minor units. */
export interface Stated {
  openings: number[];
  closings: number[];
  /** Balances that are not said to be either. */
  balances: number[];
  totals: number[];
}

/** Rows that add up. */
export interface Proof {
  rows: PrintedRow[];
  amounts: number[];
  /** Money out is negative. Otherwise the amounts are signed as they move the balance, which may be a debt. */
  isDirected: boolean;
}

/** Negative where it has a minus or is marked as a debit. */
export type ToMinor = (amount: AmountText) => number;

/** Beyond so many unsigned rows between two balances, some choice of signs would fit by chance. */
const MOST_UNSIGNED = 8;

export function sumOf(amounts: readonly number[]): number {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}

export function statedIn(lines: readonly PrintedLine[], rows: readonly PrintedRow[], minor: ToMinor): Stated {
  const stated: Stated = { openings: [], closings: [], balances: [], totals: [] };
  const taken = new Set(rows.map(({ line }) => line.number));
  for (const [at, line] of lines.entries()) {
    if (taken.has(line.number)) continue;
    // A summary may set its labels in one line, and its figures under them.
    const above = lines[at - 1];
    const labels =
      !line.words && above?.figures.length === 0 && above.cells.length === line.figures.length ? above.cells : null;
    for (const [index, { amount }] of line.figures.entries()) {
      const labelled = { ...line, words: labels?.[index]?.text ?? line.words };
      const kind = balanceKindOf(labelled);
      if (kind) stated[kind === 'other' ? 'balances' : (`${kind}s` as const)].push(minor(amount));
      else if (isTotal(labelled) || directionSaidBy(labelled)) stated.totals.push(minor(amount));
    }
  }
  return stated;
}

/** What each row's column, mark or heading says, where they say it of every row. */
function directionsOf(rows: readonly PrintedRow[], bySection: boolean): Direction[] | null {
  const marks = new Set(rows.map(({ amount }) => amount.amount.sign));
  const unmarked = marks.has('minus') || marks.has('credit') === marks.has('debit') ? 0 : marks.has('credit') ? -1 : 1;
  const directions = rows.map(({ amount: { role, amount }, section }): Direction => {
    if (role === 'debit' || role === 'credit') return role === 'debit' ? -1 : 1;
    if (amount.sign === 'debit' || amount.sign === 'credit') return amount.sign === 'debit' ? -1 : 1;
    return bySection ? section : unmarked;
  });
  return directions.every(Boolean) ? directions : null;
}

/** The one choice of signs that makes these sizes add up to a step. */
function signedToFit(sizes: readonly number[], step: number): number[] | null {
  if (sizes.length > MOST_UNSIGNED) return null;
  const choices = Array.from({ length: 2 ** sizes.length }, (_, bits) =>
    sizes.map((size, at) => ((bits >> at) & 1 ? -size : size)),
  );
  const [fitting, rival] = choices.filter((amounts) => sumOf(amounts) === step);
  return rival ? null : (fitting ?? null);
}

/** The rows in runs that each end at a balance. Oldest first. */
function runsOf(
  rows: readonly PrintedRow[],
  amounts: readonly number[],
  minor: ToMinor,
): { amounts: number[]; balance: number | null }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const [at, { balance }] of rows.entries()) {
    let run = runs.at(-1);
    if (run?.balance !== null) runs.push((run = { amounts: [], balance: null }));
    run.amounts.push(amounts[at] ?? 0);
    run.balance = balance ? minor(balance.amount) : null;
  }
  return runs;
}

/**
 * The amounts, if every balance follows from the one before. `fit` gives a run's amounts for a step, or null. The first
 * run starts from a stated balance or an empty account, and is taken on trust only if none is stated and its signs are known.
 */
function followBalances(
  runs: ReturnType<typeof runsOf>,
  { openings, closings, balances }: Stated,
  fit: (amounts: number[], step: number) => number[] | null,
  isSigned: boolean,
): number[] | null {
  const last = runs.at(-1)?.balance;
  if (
    runs.every(({ balance }) => balance === null) ||
    (typeof last === 'number' && closings.length > 0 && !closings.includes(last))
  )
    return null;
  const fitted = runs.map(({ amounts, balance }, at) => {
    const starts = at === 0 ? [...(openings.length > 0 ? openings : [0]), ...balances] : [runs[at - 1]?.balance ?? 0];
    const ends = balance === null ? [...closings, ...balances] : [balance];
    const found = starts.flatMap((start) => ends.map((end) => fit(amounts, end - start))).find(Boolean);
    return found ?? (at === 0 && isSigned && openings.length === 0 && runs.length > 2 ? amounts : null);
  });
  return fitted.includes(null) ? null : fitted.flatMap((amounts) => amounts ?? []);
}

function byRunningBalance(
  rows: PrintedRow[],
  amounts: number[] | null,
  stated: Stated,
  minor: ToMinor,
): number[] | null {
  const given = amounts ?? rows.map(({ amount }) => Math.abs(minor(amount.amount)));
  const asGiven = (sign: number) => (run: number[], step: number) => (sign * sumOf(run) === step ? run : null);
  for (const fit of amounts ? [asGiven(1), asGiven(-1)] : [signedToFit]) {
    const forward = followBalances(runsOf(rows, given, minor), stated, fit, amounts !== null);
    const backward = followBalances(
      runsOf(rows.toReversed(), given.toReversed(), minor),
      stated,
      fit,
      amounts !== null,
    );
    if (forward ?? backward) return forward ?? backward?.toReversed() ?? null;
  }
  return null;
}

/** From the opening balance to the closing one, or else to the totals of money out and of money in. */
function addsUp(amounts: readonly number[], { openings, closings, balances, totals }: Stated): boolean {
  const net = Math.abs(sumOf(amounts));
  const ends = closings.length > 0 ? [...closings, ...balances] : [...balances, ...totals];
  const spans = [...openings, ...balances].some((start) =>
    ends.some((end) => Math.abs(end - start) === net && (net > 0 || openings.includes(start))),
  );
  if (spans || (openings.length > 0 && closings.length > 0)) return spans;
  const sides = [1, -1].map((sign) => Math.abs(sumOf(amounts.filter((amount) => amount * sign > 0))));
  return sides.every((side) => side === 0 || totals.some((total) => Math.abs(total) === side));
}

/** The rows with their signs, if they add up in any way that the page allows. */
export function prove(rows: PrintedRow[], stated: Stated, minor: ToMinor): Proof | null {
  const written = rows.map(({ amount }) => minor(amount.amount));
  const directed = (bySection: boolean): number[] | undefined =>
    directionsOf(rows, bySection)?.map((direction, at) => direction * Math.abs(written[at] ?? 0));
  const [marked, sectioned] = [directed(false), directed(true)];
  const hasBalances = rows.some(({ balance }) => balance);
  const isSigned = written.some((amount) => amount < 0);
  // A heading counts only beside one for the other direction, since any line may happen to say "payments".
  const isTwoWay = sectioned?.some((amount) => amount > 0) && sectioned.some((amount) => amount < 0);
  for (const amounts of [marked, isTwoWay ? sectioned : undefined, isSigned || !hasBalances ? written : undefined]) {
    if (amounts && (hasBalances ? byRunningBalance(rows, amounts, stated, minor) : addsUp(amounts, stated)))
      return { rows, amounts, isDirected: amounts !== written };
  }
  const amounts = hasBalances && !isSigned && !marked ? byRunningBalance(rows, null, stated, minor) : null;
  return amounts && { rows, amounts, isDirected: false };
}
