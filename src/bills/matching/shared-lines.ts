import { moneyOf } from '../../values/money.js';
import { isListedPlusTax } from '../amounts.js';
import type { Line } from '../discovery/lines.js';
import type { NoticeEvidence } from '../evidence.js';
import { bestOf } from '../lists.js';
import { isPaidReceipt } from '../notice-facts.js';
import { periodsAfter } from '../timing.js';
import { addRows, mayTake, type Draft } from './draft.js';
import { amountMatch, isBookedFor, namesOf, namingOf } from './expected.js';

interface Part {
  draft: Draft;
  receipt: NoticeEvidence;
}

const MOST_PARTS = 6;

function combinations(parts: readonly Part[]): Part[][] {
  return parts
    .slice(0, MOST_PARTS)
    .reduce((sets: Part[][], part) => [...sets, ...sets.map((set) => [...set, part])], [[]])
    .filter((set) => set.length > 1);
}

function partsPaidBy({ row }: Line, due: readonly Part[]): Part[] | undefined {
  return bestOf(combinations(due), (set) => {
    const sum = set.reduce((total, { receipt }) => total + (receipt.amountMinor ?? 0), 0);
    // Tax could make almost any sum fit, so it is allowed only on the items of one day's receipts.
    const isOneOrder = set.every(({ receipt }) => receipt.date === set[0]?.receipt.date);
    return sum === -row.amountMinor || (isOneOrder && isListedPlusTax(sum, -row.amountMinor)) ? sum : null;
  });
}

/** Gives each line that pays several bills at once to all of them, and returns the other lines. */
export function shareLines(drafts: readonly Draft[], lines: readonly Line[]): readonly Line[] {
  if (drafts.length < 2) return lines;
  const named = drafts.map((draft) => ({ draft, names: namesOf(draft.notices) }));
  const draftsAt = new Map<string, Draft[]>();
  const dueAt = ({ row, key }: Line): Part[] => {
    const candidates = draftsAt.get(key) ?? named.filter(({ names }) => namingOf(names, key)).map(({ draft }) => draft);
    draftsAt.set(key, candidates);
    return (candidates.length < 2 ? [] : candidates).flatMap((draft) => {
      const receipt = draft.notices.find(
        (one) => isPaidReceipt(one) && one.currency === row.currency && isBookedFor(one, row),
      );
      return receipt && mayTake(draft, row) ? { draft, receipt } : [];
    });
  };
  const dues = lines.map((line) => ({ line, due: line.row.amountMinor < 0 ? dueAt(line) : [] }));
  const paysAlone = ({ row }: Line, { receipt }: Part): boolean => amountMatch(receipt, row) === 'exact';
  const paid = new Set(
    dues.flatMap(({ line, due }) => due.filter((part) => paysAlone(line, part)).map(({ receipt }) => receipt)),
  );
  const shared = dues.flatMap(({ line, due }) => {
    if (due.length < 2 || due.some((part) => paysAlone(line, part))) return [];
    const parts = partsPaidBy(
      line,
      due.filter(({ receipt }) => !paid.has(receipt)),
    );
    return parts ? { line, parts } : [];
  });

  return lines.filter((line) => {
    const { row, key } = line;
    // The same sum on the same schedule pays the same bills, also in months whose receipt is missing.
    const model =
      shared.find((one) => one.line === line) ??
      shared.find(
        ({ line: other, parts }) =>
          other.key === key &&
          other.row.amountMinor === row.amountMinor &&
          other.row.sourceId === row.sourceId &&
          periodsAfter(other.row.date, row.date, parts[0]?.receipt.interval ?? 'P1M') !== null,
      );
    for (const { draft, receipt } of model?.parts ?? [])
      addRows(draft, [{ ...row, part: moneyOf(receipt) ?? undefined }]);
    return !model;
  });
}
