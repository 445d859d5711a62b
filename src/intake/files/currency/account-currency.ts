import type { Ledger, Writing } from '../../../ledger/ledger.js';
import type { Rows } from '../../../platform/database/database.js';
import { shareASign } from '../../../readers/formats/cells/currency-marks.js';
import type { TakenCurrency } from '../../../readers/statements/statement-file.js';
import { bestOf } from '../../../bills/lists.js';
import { sameFigureIn } from '../../../values/money.js';
import { Refusal } from '../../../values/refusal.js';
import { correctImport } from './correct-currency.js';
import { figureOf, type Line } from '../accounts/same-lines.js';
import { linesOf, statementImports, type Overlap } from '../accounts/stored-imports.js';
import { undoubleAccount } from '../accounts/undouble.js';

/** Of two imports that give one account different currencies, the heavier is right, and of equals the later. */
const WEIGHTS: Record<string, number> = {
  file: 5,
  flag: 4,
  sign: 3,
  account: 3,
  household: 2,
  language: 1,
  layout: 1,
  machine: 1,
  unrecorded: 0,
} satisfies Record<TakenCurrency['from'] | 'unrecorded', number>;

export interface Held {
  stored: Rows.Import;
  code: string;
  /** `unrecorded`: dollars, which 0.1.0 may have assumed. */
  from: string;
}

export function weightOf({ from }: { from: string }): number {
  return WEIGHTS[from] ?? 0;
}

/** The currency of each of an account's imports. One that holds several named them itself, and is left out. */
export async function currenciesOf(ledger: Ledger, sourceId: string): Promise<Held[]> {
  const held: Held[] = [];
  for (const stored of await statementImports(ledger, { sourceId })) {
    if (stored.currencyFrom) {
      if (stored.currency) held.push({ stored, code: stored.currency, from: stored.currencyFrom });
      continue;
    }
    const [only, ...more] = await ledger.db.statementRow.groupBy({ by: ['currency'], where: { importId: stored.id } });
    if (!only || more.length > 0) continue;
    const guessed = only.currency === 'USD' ? 'unrecorded' : 'account';
    held.push({ stored, code: only.currency, from: /\.(?:ofx|qfx|xml)$/i.test(stored.fileName) ? 'file' : guessed });
  }
  return held;
}

function overlapOf(overlaps: readonly Overlap[], { stored }: Held): Overlap | undefined {
  return overlaps.find((overlap) => overlap.stored.id === stored.id);
}

/** What the account is known to be in comes before a guess. */
export function currencyFor(
  { household }: Ledger,
  read: TakenCurrency,
  lines: readonly Line[],
  held: readonly Held[],
  overlaps: readonly Overlap[],
): TakenCurrency {
  const fits = (code: string): boolean =>
    (read.from !== 'sign' || shareASign(read.code, code)) &&
    lines.every((line) => line.currency !== read.code || sameFigureIn(line, code));
  if (read.from === 'file' || read.from === 'flag') return read;
  const surer = held.filter((one) => weightOf(one) > weightOf(read) && !overlapOf(overlaps, one)?.differs);
  const known = bestOf(surer.toReversed(), (one) => weightOf(one) + (overlapOf(overlaps, one)?.isWithin ? 10 : 0));
  if (known && fits(known.code)) return { code: known.code, from: 'account' };
  // The answer for another account of this layout says less than the household does.
  const own = held.filter((one) => !overlapOf(overlaps, one)?.differs);
  const { currency: code, currencyFrom: from } = household;
  const isAnothers = read.from === 'layout' && !own.some((one) => one.code === read.code);
  const isSaid = from === 'household' || (from === 'machine' && own.length > 0);
  return isAnothers && isSaid && fits(code) ? { code, from } : read;
}

const paymentOf = (line: Line): string => `${line.vendorKey} ${figureOf(line)}`;

/**
 * Corrects the account's earlier imports that a file shows to be in `taken`: those that hold its lines, and those that
 * pay the same sums to the same payees as they do. Returns the currencies that were wrong.
 */
export async function correctEarlier(
  writing: Writing,
  sourceId: string,
  { taken, lines }: { taken: TakenCurrency; lines: readonly Line[] },
  held: readonly Held[],
  overlaps: readonly Overlap[],
): Promise<string[]> {
  const doubtful = held.filter((one) => {
    if (one.from === 'file' || overlapOf(overlaps, one)?.differs) return false;
    return one.code === taken.code ? weightOf(one) < weightOf(taken) : weightOf(one) <= weightOf(taken);
  });
  const matched = doubtful.filter((one) => overlapOf(overlaps, one)?.isWithin);
  const wrong = new Set<string>();
  const correct = async ({ stored, code }: Held): Promise<void> => {
    if ((await correctImport(writing, stored, code, taken)) && code !== taken.code) wrong.add(code);
  };
  for (const one of matched) await correct(one);

  // Without a match, rows of 0.1.0 wait for their owner's word.
  const rest = doubtful.filter(
    (one) => !matched.includes(one) && one.code !== taken.code && (one.stored.currencyFrom || wrong.has(one.code)),
  );
  if (rest.length > 0) {
    const paid = new Set(lines.map(paymentOf));
    for (const { stored } of matched) for (const line of await linesOf(writing, stored.id)) paid.add(paymentOf(line));
    for (const one of rest)
      if ((await linesOf(writing, one.stored.id)).some((line) => paid.has(paymentOf(line)))) await correct(one);
  }
  if (wrong.size > 0) await undoubleAccount(writing, sourceId);
  return [...wrong];
}

/** Its owner's word settles every import of an account whose file did not. */
export async function confirmCurrency(writing: Writing, sourceId: string, code: string): Promise<void> {
  const open = (await currenciesOf(writing, sourceId)).filter(({ from }) => from !== 'file');
  if (open.length === 0) throw new Refusal("This account's statements name their currency themselves.");
  for (const { stored, code: was } of open) {
    if (!(await correctImport(writing, stored, was, { code, from: 'flag' })))
      throw new Refusal(`The amounts in ${stored.fileName} have more decimals than ${code} has.`);
  }
  await undoubleAccount(writing, sourceId);
}
