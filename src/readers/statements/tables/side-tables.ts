import { readAmount } from '../../formats/cells/amount-text.js';
import { readNamedDate } from '../../formats/cells/date-text.js';
import { refusalAt } from '../../formats/line-refusal.js';
import { terms } from '../words/terms.js';
import { fold, foldName } from '../../language/plain-words.js';
import { BALANCE, DESCRIPTION, isMoneyName, MEMO, PAYEE } from '../words/header-words.js';
import type { Layout } from '../columns/layout.js';
import { isWrittenAsMoney, looksLikeTransaction } from './row-kinds.js';
import { SUMMARY } from '../words/row-words.js';
import type { Section } from './table.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';

// Exports set summaries and lists of balances beside their entries. Those are left out, and nothing else may be.

const OF_THE_STATEMENT = terms('titles', 'ofTheStatement');

function transactionsIn({ rows }: Section): Row[] {
  return rows.slice(0, 20).filter(({ cells }) => looksLikeTransaction(cells));
}

/** From 0, for a table that says nothing of what was paid for, to 2 for a full list of transactions. */
function rankOf(section: Section): number {
  const names = (section.header?.cells ?? []).filter(Boolean).map(foldName);
  const describes = (name: string): boolean =>
    DESCRIPTION.test(name) || MEMO.test(name) || (PAYEE.test(name) && !/name|^to\b/.test(name));
  const isDescribed = names.some(describes);
  const isLong = section.rows.length > 10 && names.some(isMoneyName);
  if (!isDescribed && !isLong && names.some((name) => OF_THE_STATEMENT.test(name))) return 0;
  if (names.some(isMoneyName)) return names.length >= 3 ? 2 : 1;
  // Under names that are not known, the money is whatever is not a balance. One row is as likely to be a summary.
  const balances = names.filter((name) => BALANCE.test(name) || SUMMARY.test(name)).length;
  const rows = transactionsIn(section).filter(({ cells }) => cells.filter(isWrittenAsMoney).length > balances);
  return rows.length > (isDescribed ? 0 : 1) ? 2 : 0;
}

/** The titles of the first table pass to the first that is kept. A table in doubt is left out with a remark. */
export function withoutSideTables(sections: Section[], remarks: string[]): Section[] {
  // The pages of one table stand or fall together.
  const byNames = new Map<string | undefined, number>();
  for (const section of sections.filter(({ rows }) => rows.length > 0)) {
    const names = section.header?.cells.join();
    byNames.set(names, Math.max(byNames.get(names) ?? 0, rankOf(section)));
  }
  const ranks = sections.map(({ header, rows }) => (rows.length > 0 ? (byNames.get(header?.cells.join()) ?? 0) : -1));
  const best = Math.max(...ranks);
  const kept = sections.filter((_, index) => ranks[index] === best);
  const [doubtful] = sections.filter((_, index) => ranks[index] !== best).flatMap(transactionsIn);
  if (doubtful) remarks.push(`The table around line ${doubtful.line} was taken for a summary, and left out.`);
  const [opening, first] = [sections[0], kept[0]];
  if (opening && first && first !== opening) first.titles = [...opening.titles, ...first.titles];
  return kept;
}

/** Two rows alike are a table, which must not be lost among titles or on a sheet that is not understood. */
export function refuseLostRows(rows: Row[], cause: string): void {
  const head = rows.slice(0, 200);
  const shapes = head.map(({ cells }) =>
    looksLikeTransaction(cells) ? `${cells.findIndex((cell) => readNamedDate(cell))} ${cells.length}` : null,
  );
  const lost = head.find((_, index) => shapes[index] && shapes[index] === shapes[index + 1]);
  if (lost) throw refusalAt(lost.line, cause);
}

/** Entries above the header, as after sorting a whole sheet, would otherwise pass for titles. */
export function checkTitles({ titles, header }: Section, { date, money }: Layout): void {
  if (!header) return;
  const cause = `this row stands above the column names, which are on line ${header.line}. Move it below them, or remove it.`;
  const stray = titles.find(
    (row) =>
      row.cells.length >= header.cells.length - 1 &&
      readNamedDate(cellAt(row, date.index)) &&
      money.columns.some(({ index }) => readAmount(cellAt(row, index))) &&
      row.cells.some((cell) => /\p{L}{4}/u.test(cell)) &&
      !row.cells.some((cell) => SUMMARY.test(fold(cell))),
  );
  if (stray) throw refusalAt(stray.line, cause);
  refuseLostRows(titles, cause);
}
