import { vendorByKey } from '../../values/catalogue/catalogue.js';
import type { RowEvidence } from '../evidence.js';
import { groupBy, medianOf } from '../lists.js';
import type { Point } from './chains.js';
import { nextPayee } from '../payee.js';
import { categoryInText, isStore } from '../payees/payee-kind.js';
import { daysApart } from '../timing.js';
import { stemOf } from '../vendor-groups.js';

/** A statement row with the key of its payee. */
export interface Line {
  row: RowEvidence;
  key: string;
  /** Where the payee is not what `payeeName` takes it for. */
  name?: string;
}

/** Money out on a statement. `amount` is positive. */
export interface Payment extends Point, Line {}

const PAYEES_BEHIND_A_WORDING = 15;
const LINES_SAMPLED = 80;

function isBankWording(key: string, lines: readonly Line[]): boolean {
  if (lines.length < 2 * PAYEES_BEHIND_A_WORDING || vendorByKey(key) || isStore(key)) return false;
  const step = Math.ceil(lines.length / LINES_SAMPLED);
  const sample = lines.filter((_, at) => at % step === 0).map(({ row }) => nextPayee(row.description).key);
  const behind = groupBy(sample, (next) => next);
  // Payees come back. A memo or a reference made of letters does not.
  const returning = [...behind.values()].filter((times) => times.length > 1);
  return behind.size >= PAYEES_BEHIND_A_WORDING && returning.length >= 3;
}

/** No vocabulary knows every bank. A "payee" that many different names follow is only its way to say "card payment". */
export function behindUnknownWording(lines: readonly Line[]): readonly Line[] {
  const byPayee = groupBy(lines, ({ key }) => key);
  const wordings = new Set([...byPayee].flatMap(([key, own]) => (isBankWording(key, own) ? key : [])));
  return lines.map((line) => (wordings.has(line.key) ? { row: line.row, ...nextPayee(line.row.description) } : line));
}

const DAYS_IN_TRANSIT = 3;
const RETURNS_OF_OWN_MONEY = 2;

/**
 * Round sums, as large as those sent, come back from a savings account or a partner. From a vendor only refunds do, and
 * from a flatmate who collects the rent only small ones.
 */
function sendsMoneyBack(lines: readonly Line[]): boolean {
  const received = lines.filter(({ row }) => row.amountMinor > 0 && row.amountMinor % 1000 === 0);
  if (received.length < RETURNS_OF_OWN_MONEY) return false;
  const usual = medianOf(lines.flatMap(({ row }) => (row.amountMinor < 0 ? -row.amountMinor : [])));
  const large = new Set(received.map(({ row }) => row.amountMinor).filter((amount) => amount >= usual / 2));
  if (large.size < RETURNS_OF_OWN_MONEY) return false;
  return lines.every(
    ({ row, key }) => row.amountMinor > 0 || !(vendorByKey(key) || isStore(key) || categoryInText(row.description)),
  );
}

/** Money out, except what arrives in another of the household's accounts under a like name, or goes to and fro. */
export function spendingAmong(lines: readonly Line[]): Line[] {
  const sumOf = ({ row, key }: Line): string =>
    `${stemOf(key)} ${Math.abs(row.amountMinor)} ${row.currency} ${row.isPrivate}`;
  const credits = groupBy(
    lines.filter(({ row }) => row.amountMinor > 0),
    sumOf,
  );
  const debits = lines.filter(({ row }) => row.amountMinor < 0);
  if (credits.size === 0) return debits;
  const arrives = (line: Line): boolean =>
    (credits.get(sumOf(line)) ?? []).some(
      ({ row }) => row.sourceId !== line.row.sourceId && daysApart(row.date, line.row.date) <= DAYS_IN_TRANSIT,
    );
  const partyOf = ({ row, key }: Line): string => `${key} ${row.memberId} ${row.isPrivate}`;
  const twoWay = new Set([...groupBy(lines, partyOf)].flatMap(([party, own]) => (sendsMoneyBack(own) ? party : [])));
  return debits.filter((line) => !arrives(line) && !twoWay.has(partyOf(line)));
}
