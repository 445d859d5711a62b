import { currencyIn } from '../../formats/cells/currency-marks.js';
import { fitBalance, opensAndCloses, reconciles } from '../rows/running-balance.js';
import { FEE, SETTLED, CURRENCY, DESCRIPTION, PAYEE, ENGLISH_DATE } from '../words/header-words.js';
import type { Column } from './columns.js';
import { complement, namedChoices, unnamedChoices, valuesOf } from './money-choices.js';
import {
  asMoneyColumn,
  looksLikeMoney,
  looksLikeWholeMoney,
  moneyColumnsOf,
  type MoneyColumn,
  type MoneyRole,
} from './money-columns.js';
import type { NamedColumns } from './named-columns.js';

/** The column of fees that leave the account on top of the amounts, and are not already counted in them. */
function findFeeColumn(
  amountName: string,
  values: (number | null)[],
  balance: MoneyColumn | undefined,
  fees: MoneyColumn[],
): MoneyColumn | undefined {
  const without = balance ? fitBalance(values, balance.numbers).explained : 0;
  return fees.find(({ name, numbers }) => {
    const charged = values.map((value, index) => (value ?? 0) - Math.abs(numbers[index] ?? 0));
    const withFee = balance ? fitBalance(charged, balance.numbers).explained : 0;
    if (withFee !== without) return withFee > without;
    // An amount of nothing cannot hold a fee.
    if (/after fee|excl\w* fee/.test(amountName) || numbers.some((fee, index) => fee && !values[index])) return true;
    // The balance ties where the fee is on the oldest row. A plain "Fee" beside a plain amount is charged on top.
    return balance !== undefined && !name.includes(' ') && !SETTLED.test(amountName) && !/total|^net/.test(amountName);
  });
}

// How likely one column, or a pair, is to hold the row's money.

/** A column's own currency changes from row to row where it holds the amount before conversion. */
function isInChangingCurrency({ index }: MoneyColumn, all: Column[]): boolean {
  const beside = [all[index + 1], all[index - 1]].find(
    (column) => column?.kind === 'text' && CURRENCY.test(column.name),
  );
  return new Set(beside?.values.filter(Boolean)).size > 1;
}

/** A payment service's "Net" is what is left after its fee. Beside a tax and no fee, it is less than what was paid. */
function isBeforeTax({ name }: Column, all: Column[]): boolean {
  const isTax = (other: Column): boolean => /^(?:vat|tax|gst|mwst|ust|btw|tva|iva)\b/.test(other.name);
  return /^net(?:to)?\b/.test(name) && all.some(isTax) && !all.some((other) => FEE.test(other.name));
}

function nameScore(columns: MoneyColumn[], all: Column[]): number {
  const [first] = columns;
  if (!first || first.role === 'foreign') return -2;
  if (isBeforeTax(first, all)) return -1;
  const settled = SETTLED.test(first.name) ? 1.5 : Number(currencyIn(first.title) !== null);
  const vague = /total|value|gross|brutto/.test(first.name) ? 0.3 : 0;
  return settled + (columns.length === 2 ? 0.5 : 0) - vague - (isInChangingCurrency(first, all) ? 0.7 : 0);
}

/** Described rows of cents, some of them negative. */
function arePayments([column]: MoneyColumn[], all: Column[]): boolean {
  const isDescribed = all.some(({ name, kind }) => kind === 'text' && (DESCRIPTION.test(name) || PAYEE.test(name)));
  const hasCents = column?.values.every((value) => /\d[.,]\d\d\D*$/.test(value)) ?? false;
  return isDescribed && hasCents && (column?.numbers.some((number) => (number ?? 0) < 0) ?? false);
}

function hasDecimals({ values }: MoneyColumn): boolean {
  return values.some((value) => /[.,]\d/.test(value));
}

/** With no names to go by: two columns that take turns, cents, both signs, and the smaller numbers. */
function contentScore(columns: MoneyColumn[], values: (number | null)[]): number {
  const numbers = values.flatMap((value) => value ?? []);
  const negative = numbers.some((number) => number < 0);
  const mixed = negative && numbers.some((number) => number > 0);
  const fractions = columns.some(hasDecimals);
  const constant =
    (numbers.length > 1 || numbers[0] === 1) && new Set(numbers).size === 1 && Number.isInteger(numbers[0]);
  const size = Math.log10(1 + numbers.reduce((sum, number) => sum + Math.abs(number), 0) / numbers.length);
  return (
    (columns.length === 2 ? 1.5 : 0) +
    Number(fractions) * 1.2 +
    Number(negative) * 0.9 +
    Number(mixed) * 0.4 -
    Number(constant) * 2 -
    size * 0.3
  );
}

/** Where a row's money stands. */
export interface MoneyLayout {
  /** One column, or two of which a row fills one. */
  columns: MoneyColumn[];
  balance: MoneyColumn | undefined;
  /** A fee that leaves the account on top of the amount. */
  fee: MoneyColumn | undefined;
  /** Another column that is as likely to be the amount, and differs from it. */
  rival: MoneyColumn | undefined;
}

interface Candidate {
  columns: MoneyColumn[];
  values: (number | null)[];
  balance: MoneyColumn | undefined;
  score: number;
}

const MAX_UNNAMED = 8;

function rivalOf(best: Candidate, second: Candidate, isNamed: boolean, all: Column[]): MoneyColumn | undefined {
  const differs = second.values.some((value, index) => Math.abs(value ?? 0) !== Math.abs(best.values[index] ?? 0));
  // In a single row, only a sign or the last place tells a balance from an amount.
  const closesRow = ({ index }: Column): boolean => all.slice(index + 1).every(({ kind }) => kind === 'empty');
  const isLone =
    best.values.length === 1 &&
    (best.values[0] ?? 0) * (second.values[0] ?? 0) > 0 &&
    second.columns.every((column) => hasDecimals(column) && !closesRow(column));
  const isClose = best.score - second.score < (isNamed ? 0.01 : 0.35) || (isLone && !isNamed);
  if (!differs || !isClose) return undefined;
  return second.columns.find((column) => !best.columns.includes(column)) ?? best.columns[1];
}

/** The first row may be a line of opening and closing balance, which is no step. */
function follows({ numbers }: MoneyColumn, values: Candidate['values']): boolean {
  return opensAndCloses(values, numbers) || reconciles(fitBalance(values, numbers));
}

/** Weighs each way to read the amounts by the rows it covers, the running balance, and names or content. */
function weighChoices(all: Column[], money: MoneyColumn[]): MoneyLayout | null {
  const withRole = (role: MoneyRole): MoneyColumn[] => money.filter((column) => column.role === role);
  const written = withRole('unnamed').filter(looksLikeMoney);
  const unnamed = (written.length > 0 ? written : withRole('unnamed').filter(looksLikeWholeMoney)).slice(
    0,
    MAX_UNNAMED,
  );
  const halves = [...withRole('debit'), ...withRole('credit')];
  const partners = withRole('unnamed').filter(
    (column) => written.includes(column) || halves.some((half) => complement(column, half)),
  );
  const named = namedChoices(withRole, partners.slice(0, MAX_UNNAMED));
  const hasSides = named.some(
    (columns) =>
      columns.length === 2 && columns.every((column) => halves.includes(column)) && valuesOf(columns).some(Boolean),
  );
  const choices = named.length > 0 ? named : unnamedChoices(unnamed, withRole('unnamed'));

  const candidates = choices.map((columns): Candidate => {
    const values = valuesOf(columns);
    const balance = [...withRole('balance'), ...unnamed].find(
      (column) => !columns.includes(column) && follows(column, values),
    );
    const covered = values.filter((value) => value !== null).length + values.filter(Boolean).length;
    // The amount mostly stands to the left of the balance.
    const place = columns.some((column) => column === written.find(hasDecimals)) ? 0.6 : 0;
    // Beside debits and credits, an amount without signs says less than they do.
    const isMute = hasSides && columns.length === 1 && values.every((value) => (value ?? 0) >= 0);
    const merit = named.length > 0 ? nameScore(columns, all) - (isMute ? 4 : 0) : contentScore(columns, values) + place;
    return { columns, values, balance, score: (4 * covered) / values.length + (balance ? 4 : 0) + merit };
  });
  const [best, second] = candidates.toSorted((a, b) => b.score - a.score);
  if (!best || (best.values.length > 1 && !best.values.some(Boolean) && written.length > 0)) return null;
  // English names that mention no money belong to some other kind of table, unless the rows plainly are payments.
  const isPlain = best.columns.length === 2 ? best.columns.every(looksLikeMoney) : arePayments(best.columns, all);
  if (named.length === 0 && !best.balance && !isPlain && all.some(({ name }) => ENGLISH_DATE.test(name))) return null;

  const rival = second && rivalOf(best, second, named.length > 0, all);
  const balance = best.balance ?? withRole('balance')[0];
  const fee = findFeeColumn(best.columns[0]?.name ?? '', best.values, balance, withRole('fee'));
  return { columns: best.columns, balance, fee, rival };
}

function layoutAround(columns: MoneyColumn[], others: MoneyColumn[]): MoneyLayout {
  const values = valuesOf(columns);
  const balance =
    others.find((other) => ['balance', 'unnamed'].includes(other.role) && follows(other, values)) ??
    others.find(({ role }) => role === 'balance');
  const fees = others.filter(({ role }) => role === 'fee');
  return { columns, balance, fee: findFeeColumn(columns[0]?.name ?? '', values, balance, fees), rival: undefined };
}

export function findMoneyLayout(all: Column[], named: NamedColumns): MoneyLayout | null {
  const given = (role: 'amount' | 'debit' | 'credit' | 'balance'): MoneyColumn[] =>
    all.filter(({ index }) => named[role]?.includes(index)).map((column) => asMoneyColumn(column, role));
  const taken = new Set(Object.values(named).flat());
  const free = moneyColumnsOf(all)
    .filter(({ index }) => !taken.has(index))
    .slice(0, 30);
  const columns = [...given('amount'), ...given('debit'), ...given('credit')];
  const layout = columns.length > 0 ? layoutAround(columns, free) : weighChoices(all, free);
  return layout && named.balance ? { ...layout, balance: given('balance')[0] } : layout;
}
