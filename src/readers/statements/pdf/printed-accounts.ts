import { accountInTitles } from '../tables/titles.js';
import type { PrintedLine } from './printed-lines.js';
import { balanceKindOf } from './printed-rows.js';

/** The lines of a PDF that are about one account. */
export interface PrintedAccount {
  accountId: string | null;
  lines: readonly PrintedLine[];
}

function accountsNamedIn(titles: readonly PrintedLine[]): string[] {
  return titles.flatMap(
    ({ number, cells }) => accountInTitles([{ line: number, cells: [cells.map(({ text }) => text).join('  ')] }]) ?? [],
  );
}

function isRow(line: PrintedLine): boolean {
  return line.date !== null && line.figures.length > 0 && balanceKindOf(line) === null;
}

/**
 * A combined statement prints one account after another. The next begins with a number of its own and an opening
 * balance that is not just carried over from the page before.
 */
export function accountsPrintedIn(lines: readonly PrintedLine[]): PrintedAccount[] {
  const firstRow = lines.findIndex(isRow);
  const starts = [{ accountId: accountsNamedIn(lines.slice(0, firstRow))[0] ?? null, at: 0 }];
  let lastSum = firstRow;
  for (const [at, line] of lines.entries()) {
    if (at <= firstRow || line.figures.length === 0) continue;
    const isCarried = line.figures.at(-1)?.amount.digits === lines[lastSum]?.figures.at(-1)?.amount.digits;
    const titles = balanceKindOf(line) === 'opening' && !isCarried ? lines.slice(lastSum + 1, at) : [];
    // A page's heading may repeat the first account's number.
    const accountId = accountsNamedIn(titles).findLast((id) => starts.every((start) => start.accountId !== id));
    if (accountId) starts.push({ accountId, at: lastSum + 1 });
    lastSum = at;
  }
  return starts.map(({ accountId, at }, place) => ({ accountId, lines: lines.slice(at, starts[place + 1]?.at) }));
}
