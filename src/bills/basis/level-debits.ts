import type { BillRow, NoticeEvidence } from '../evidence.js';
import { shareOf } from '../lists.js';
import { settledAgainst } from './payment-plans.js';

const FEWEST_DEBITS = 3;

function tellsOfUse({ kind, amountMinor }: NoticeEvidence): boolean {
  return (kind === 'bill' || kind === 'receipt') && amountMinor !== null;
}

/** Whether the bank takes one sum month after month, while the mail of those months names ever other ones. */
export function isLevelDebit(notices: readonly NoticeEvidence[], rows: readonly BillRow[]): boolean {
  const debits = rows.filter(({ amountMinor, cadence }) => amountMinor < 0 && cadence);
  const levels = new Set<number | null>(debits.map(({ amountMinor }) => -amountMinor));
  const [first] = debits;
  if (!first || debits.length < FEWEST_DEBITS || levels.size > debits.length / FEWEST_DEBITS) return false;
  const during = notices.filter((one) => tellsOfUse(one) && one.date >= first.date && one.currency === first.currency);
  const varies =
    during.some(({ metered }) => metered) || new Set(during.map((one) => one.amountMinor)).size >= FEWEST_DEBITS;
  return varies && shareOf(during, ({ amountMinor }) => levels.has(amountMinor)) < 0.25;
}

export function withUseSettled(notices: NoticeEvidence[], rows: readonly BillRow[]): NoticeEvidence[] {
  if (!isLevelDebit(notices, rows)) return notices;
  return notices.map((notice) => (tellsOfUse(notice) ? settledAgainst(notice, undefined) : notice));
}
