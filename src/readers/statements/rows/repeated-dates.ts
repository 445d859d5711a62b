import { readAmount } from '../../formats/cells/amount-text.js';
import { readNamedDate } from '../../formats/cells/date-text.js';
import { decimalMarkOf, roughValue } from '../../formats/cells/number-format.js';
import type { Layout } from '../columns/layout.js';
import { isBalanceLine } from '../words/row-words.js';
import { fitBalance } from './running-balance.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';

/**
 * Some banks write each date once, on the day's first row. A row that has lost its date looks the same,
 * so it takes the date above only where the running balance needs every such row.
 */
export function withRepeatedDates(rows: Row[], { date, money }: Layout): Row[] {
  const { balance, columns } = money;
  const isUndated = (row: Row): boolean =>
    row.cells[date.index] === '' && columns.some(({ index }) => readAmount(cellAt(row, index)));
  if (!balance || !rows.some(isUndated)) return rows;

  let day = '';
  const dated = rows.map((row) => {
    const cell = cellAt(row, date.index);
    if (readNamedDate(cell)) day = cell;
    const repeats = day && isUndated(row) && !row.cells.some((text) => isBalanceLine(text) || /^total/i.test(text));
    return repeats ? { line: row.line, cells: row.cells.with(date.index, day) } : row;
  });
  const entries = dated.filter((row) => readNamedDate(cellAt(row, date.index)));
  const [out = [], into, balances] = [columns[0], columns[1], balance].map((column) => {
    const amounts = column && entries.map((row) => readAmount(cellAt(row, column.index)));
    const mark = decimalMarkOf(amounts ?? []);
    return amounts?.map((amount) => amount && roughValue(amount, mark));
  });
  const amounts = into ? out.map((value, index) => Math.abs(into[index] ?? 0) - Math.abs(value ?? 0)) : out;
  const { steps, explained } = fitBalance(amounts, balances ?? []);
  const isClosed = typeof balances?.at(-1) === 'number';
  return isClosed && steps > 0 && explained === steps ? dated : rows;
}
