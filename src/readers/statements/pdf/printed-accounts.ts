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

/** An empty account may follow another that ends empty. */
function isCarriedOver({ figures }: PrintedLine, before: PrintedLine | undefined): boolean {
  const digits = figures.at(-1)?.amount.digits ?? '';
  return /[1-9]/.test(digits) && digits === before?.figures.at(-1)?.amount.digits;
}

/**
 * A combined statement prints one account after another. Each begins with a number of its own and an opening
 * balance that is not just carried over from the page before.
 */
export function accountsPrintedIn(lines: readonly PrintedLine[]): PrintedAccount[] {
  const firstNamed = accountsNamedIn(lines.slice(0, lines.findIndex(isRow)))[0] ?? null;
  const starts: { accountId: string | null; at: number }[] = [];
  const withRows = new Set<string | null | undefined>();
  let lastSum = -1;
  for (const [at, line] of lines.entries()) {
    if (line.figures.length === 0) continue;
    const opens = balanceKindOf(line) === 'opening' && !isCarriedOver(line, lines[lastSum]);
    // A page's heading may repeat an earlier account's number.
    const isNext = (id: string): boolean => !withRows.has(id) && id !== starts.at(-1)?.accountId;
    const accountId = accountsNamedIn(opens ? lines.slice(lastSum + 1, at) : []).findLast(isNext);
    if (accountId) starts.push({ accountId, at: starts.length > 0 ? lastSum + 1 : 0 });
    if (isRow(line) && starts.length === 0) starts.push({ accountId: firstNamed, at: 0 });
    if (isRow(line)) withRows.add(starts.at(-1)?.accountId);
    lastSum = at;
  }
  if (starts.length < 2) return [{ accountId: firstNamed, lines }];
  return starts.map(({ accountId, at }, place) => ({ accountId, lines: lines.slice(at, starts[place + 1]?.at) }));
}
