import { currencyNamed } from '../../formats/cells/currency-names.js';
import { currencyIn, currencyMark, isSharedSign } from '../../formats/cells/currency-marks.js';
import type { Column } from './columns.js';
import * as words from '../words/header-words.js';
import { moneyColumnsOf, type MoneyColumn } from './money-columns.js';
import type { MoneyLayout } from './money-layout.js';
import type { NamedColumns } from './named-columns.js';

export interface CurrencyLayout {
  currencyColumn: Column | undefined;
  /** For each money column, the currency in its name, or else in the other's or the balance's. */
  namedCurrencies: (string | null)[];
}

function currencyColumnOf(columns: Column[], amount: Column): Column | undefined {
  const used = amount.values.map(Boolean);
  const isConverted = moneyColumnsOf(columns).some(
    ({ role, index, numbers }) => role === 'foreign' && index !== amount.index && numbers.some(Boolean),
  );
  const candidates = columns.filter(({ name, values, kind }) => {
    // Banks translate "currency" badly. One code on every row, with no amount of its own, is the account's.
    const isForeign = words.FOREIGN.test(name) && (isConverted || new Set(values).size > 1);
    if (kind !== 'text' || isForeign || words.FEE.test(name)) return false;
    const marks = values
      .filter((value) => value.length !== 1 || /\p{Sc}/u.test(value))
      .filter((value) => currencyMark(value));
    // Codes that are not known must be refused, or the rows would be taken for the home currency.
    if (words.CURRENCY.test(name) && values.every((value) => /^[A-Z]{3,4}$/.test(value) || currencyNamed(value)))
      return true;
    const plausible = words.CURRENCY.test(name) || marks.every((mark) => /^[A-Z]{3}$|\p{Sc}/u.test(mark));
    const rows = used.filter(Boolean).length;
    // A column of codes with a few shifted rows is still the currency. One with gaps is the foreign currency.
    return plausible && marks.length > 0 && marks.length >= rows * (values.every(Boolean) ? 0.6 : 0.9);
  });
  const distance = ({ index, name }: Column): number =>
    Math.abs(index - amount.index - 0.4) +
    (words.FOREIGN.test(name) ? 200 : 0) -
    (words.SETTLED.test(name) && words.SETTLED.test(amount.name) ? 100 : 0);
  return candidates.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** A column that changes just where an amount was converted names the shop's currency. Its other rows name the account's. */
function currencyOfUnconverted(currency: Column, amount: MoneyColumn, columns: Column[]): string | null {
  const foreign = moneyColumnsOf(columns).find(({ role, index }) => role === 'foreign' && index !== amount.index);
  const isConverted = (index: number): boolean =>
    Boolean(foreign?.numbers[index]) && Math.abs(foreign?.numbers[index] ?? 0) !== Math.abs(amount.numbers[index] ?? 0);
  const [own, ...more] = new Set(currency.values.filter((_, index) => !isConverted(index)));
  const others = currency.values.filter((_, index) => isConverted(index));
  return own && more.length === 0 && others.length > 0 && !others.includes(own) ? currencyNamed(own) : null;
}

export function findCurrencies(
  columns: Column[],
  money: MoneyLayout,
  amount: MoneyColumn,
  named: NamedColumns,
): CurrencyLayout {
  const column = named.currency ? columns[named.currency[0] ?? -1] : currencyColumnOf(columns, amount);
  if (named.currency && column) return { currencyColumn: column, namedCurrencies: money.columns.map(() => null) };
  const shared =
    money.columns.map(({ title }) => currencyIn(title)).find(Boolean) ??
    (column ? currencyOfUnconverted(column, amount, columns) : null);
  const besideBalance = column || !money.balance ? null : currencyIn(money.balance.title);
  return {
    currencyColumn: shared && !isSharedSign(shared) ? undefined : column,
    namedCurrencies: money.columns.map(({ title }) => currencyIn(title) ?? shared ?? besideBalance),
  };
}
