import { decimalsOf } from '../../../values/money.js';
import { readAmount, type AmountText } from '../../formats/cells/amount-text.js';
import { currencyNamed } from '../../formats/cells/currency-names.js';
import { isSharedSign } from '../../formats/cells/currency-marks.js';
import { settleCurrency } from './currency.js';
import {
  decimalMarkOf,
  markOfDoubtful,
  minorUnits,
  roughValue,
  type DecimalMark,
} from '../../formats/cells/number-format.js';
import { mapInChunks } from '../../formats/chunks.js';
import { quoted, refusalAt } from '../../formats/line-refusal.js';
import type { FileContext } from '../file-context.js';
import { directedAmounts } from './directions.js';
import type { Entry, SortedRows } from '../rows/entries.js';
import { MINOR_UNITS } from '../words/header-words.js';
import { currencyOfLanguage } from './language-currency.js';
import type { Layout } from '../columns/layout.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';
import { currencyInTitles } from '../tables/titles.js';

/** Each entry's amount, negative for money out, and its currency. */
export interface TableMoney {
  amounts: number[];
  balances: (number | null)[];
  currencies: string[];
}

function marksOfCurrency(
  layout: Layout,
  { entries, asides }: SortedRows,
  titles: Row[],
  context: FileContext,
): (entry: Entry) => string | null {
  const first = entries[0]?.row;
  const inBalance = first && readAmount(cellAt(first, layout.money.balance?.index))?.currency;
  const inAmounts = new Set(entries.map(({ amount }) => amount.currency).filter(Boolean));
  const shared = [
    ...layout.namedCurrencies,
    inBalance,
    currencyInTitles(titles),
    currencyInTitles(asides.slice(-5)),
    ...(inAmounts.size === 1 ? inAmounts : []),
  ];
  const sign = shared.find(Boolean) ?? null;
  const stated =
    shared.find((mark) => mark && !isSharedSign(mark)) ??
    (layout.currencyColumn ? null : currencyOfLanguage(sign, layout, titles, entries, context));

  return ({ row, amount, side }: Entry): string | null => {
    const cell = cellAt(row, layout.currencyColumn?.index);
    const inColumn = currencyNamed(cell);
    if (cell && !inColumn) throw refusalAt(row.line, `${quoted(cell)} is not a currency.`);
    const own = [amount.currency, inColumn, layout.namedCurrencies[side]].find((mark) => mark && !isSharedSign(mark));
    return own ?? stated ?? inColumn ?? amount.currency ?? sign;
  };
}

/** The amounts' own spelling counts first, then that of the other numbers in the table. */
function settleDecimalMark(
  layout: Layout,
  entries: Entry[],
  balances: (AmountText | null)[],
  currency: string,
  context: FileContext,
): DecimalMark | null {
  const amounts = entries.map(({ amount }) => amount);
  const others = layout.columns.flatMap(({ kind, values }) => (kind === 'number' ? values.map(readAmount) : []));
  // A rate may be written in another manner, so it counts only where every amount could be cents padded with a zero.
  const endInZero = decimalsOf(currency) === 2 && amounts.every(({ digits }) => /[.,]\d\d0$/.test(digits));
  const mark =
    decimalMarkOf(amounts) ?? decimalMarkOf([...amounts, ...balances]) ?? (endInZero ? decimalMarkOf(others) : null);
  const [first] = entries;
  if (mark || !first) return mark;
  // Those who date with points write cents after a comma, and never thousands.
  if (endInZero && /^\d+\./.test(first.text) && amounts.every(({ digits }) => digits.includes(','))) return ',';
  const stated =
    context.flags.currency ??
    context.remembered.currency ??
    first.amount.currency ??
    layout.currencyColumn ??
    layout.namedCurrencies[0];
  // Pesos are written with "$" and grouped with points, and those who date with points group with them too.
  if (stated === '$' || (!stated && /^[\d ]+\./.test(first.text))) return null;
  return markOfDoubtful(entries, currency, Boolean(stated));
}

export async function readTableMoney(
  layout: Layout,
  sorted: SortedRows,
  titles: Row[],
  newestFirst: boolean | null,
  context: FileContext,
): Promise<TableMoney> {
  const { entries, asides } = sorted;
  const { balance, fee } = layout.money;
  const markOf = marksOfCurrency(layout, sorted, titles, context);
  const currencies = await mapInChunks(entries, (entry) => settleCurrency(markOf(entry), entry.line, context));
  const currencyAt = (index: number): string => currencies[index] ?? '';
  const balanceTexts = await mapInChunks(entries, ({ row }) => readAmount(cellAt(row, balance?.index)));
  const mark = settleDecimalMark(layout, entries, balanceTexts, currencyAt(0), context);
  const roughMinor = (amount: AmountText, index: number): number =>
    Math.round(roughValue(amount, mark) * 10 ** decimalsOf(currencyAt(index)));

  const inMinorUnits = layout.money.columns.every(({ name }) => MINOR_UNITS.test(name));
  const exactMinor = (amount: AmountText, index: number, line: number): number =>
    inMinorUnits && /^\d{1,15}$/.test(amount.digits)
      ? roughValue(amount, mark)
      : minorUnits(amount, mark, currencyAt(index), line);

  const values = await mapInChunks(entries, ({ amount, line }, index) => exactMinor(amount, index, line));
  const balances = await mapInChunks(balanceTexts, (text, index) => text && roughMinor(text, index));
  const balancesAside = [...titles, ...asides.slice(0, 3), ...asides.slice(-3)].flatMap(({ cells }) =>
    cells.flatMap((cell) => readAmount(cell) ?? []).map((amount) => roughMinor(amount, 0)),
  );
  const directed = directedAmounts({ layout, entries, values, balances, balancesAside, newestFirst }, context);
  const amounts = await mapInChunks(entries, ({ row, line, other }, index) => {
    const size = (amount: AmountText | null): number => (amount ? Math.abs(exactMinor(amount, index, line)) : 0);
    // Adding zero also turns a negative zero into a plain one.
    return (directed[index] ?? 0) + size(other) - size(readAmount(cellAt(row, fee?.index)));
  });
  return { amounts, balances, currencies };
}
