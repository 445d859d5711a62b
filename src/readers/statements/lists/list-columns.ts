import { readAmount } from '../../formats/cells/amount-text.js';
import { refusalAt } from '../../formats/line-refusal.js';
import { BALANCE, DATE } from '../words/header-words.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';
import { terms } from '../words/terms.js';
import { foldName } from '../../language/plain-words.js';
import { FIELD_NAMES, intervalNamed, type Field } from './list-words.js';
import { isOwnHeader, OWN_COLUMNS } from './own-columns.js';

export interface ListColumns {
  header: Row;
  at: Partial<Record<Field, number>>;
  /** Every column of prices: some lists have one for monthly and one for yearly bills. */
  prices: number[];
}

const MAX_TITLE_ROWS = 30;
const LIST_WORDS = terms('lists', 'listWords');
const PRICE_WORDS = terms('lists', 'priceWords');

function isField(key: string): key is Field {
  return key in FIELD_NAMES;
}

function fieldNamed(name: string): Field | undefined {
  const fields = Object.keys(FIELD_NAMES).filter(isField);
  const field = fields.find((key) => FIELD_NAMES[key].test(name));
  // "Next payment amount" is a price.
  return field === 'nextDate' && FIELD_NAMES.price.test(name) && !DATE.test(name) ? 'price' : field;
}

/** "Renewal" heads dates in one sheet, "Monthly" in the next and "Automatic" in Wallos. */
function renewalField(cell: string): Field {
  if (intervalNamed(cell)) return 'interval';
  return /\d/.test(cell) ? 'nextDate' : 'ignored';
}

function columnsOf(header: Row, below: Row[]): ListColumns | null {
  if (header.cells.some((cell) => readAmount(cell))) return null;
  const names = header.cells.map(foldName);
  const isOwn = isOwnHeader(header);
  const fields = names.map((name, index) =>
    isOwn && OWN_COLUMNS.includes(cellAt(header, index))
      ? 'ignored'
      : /^renew(?:al|s)$/.test(name)
        ? renewalField(below.map((row) => cellAt(row, index)).find(Boolean) ?? '')
        : fieldNamed(name),
  );
  const at: ListColumns['at'] = {};
  fields.forEach((field, index) => {
    if (field && (at[field] === undefined || (field === 'vendor' && names[at[field]] === 'description')))
      at[field] = index;
  });
  if (names.some((name) => BALANCE.test(name))) return null;
  if (at.vendor === undefined) {
    if (at.interval === undefined || at.nextDate === undefined || at.price === undefined) return null;
    throw refusalAt(Math.max(1, header.line), 'no column names the vendor. Call one "Vendor" or "Name".');
  }
  const prices = fields.flatMap((field, index) => (field === 'price' ? [index] : []));
  const saysList = LIST_WORDS.test(names[at.vendor] ?? '');
  const saysPrice = prices.some((index) => PRICE_WORDS.test(names[index] ?? ''));
  // A column that simply dates each row makes it a statement, unless the rest is plainly a list.
  const plainDate = names.findIndex((name, index) => DATE.test(name) && fields[index] === undefined);
  if (plainDate !== -1) {
    const isSigned = below.some((row) => /^-\D?\d/.test(cellAt(row, at.price)));
    if (at.interval === undefined || !(saysList || (saysPrice && !isSigned))) return null;
    at.nextDate ??= plainDate;
  }
  const recurs = at.interval !== undefined || prices.some((index) => intervalNamed(names[index] ?? ''));
  const renews =
    at.nextDate !== undefined && (saysList || saysPrice || !/payment date|billing date/.test(names[at.nextDate] ?? ''));
  return recurs || renews || (saysList && prices.length > 0) ? { header, at, prices } : null;
}

/** The header of a list of subscriptions, if the rows are one. */
export function findListColumns(rows: Row[]): ListColumns | null {
  for (const [index, row] of rows.slice(0, MAX_TITLE_ROWS).entries()) {
    const columns = columnsOf(row, rows.slice(index + 1, index + MAX_TITLE_ROWS));
    if (columns) return columns;
  }
  return null;
}
