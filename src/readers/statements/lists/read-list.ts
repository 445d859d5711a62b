import type { Interval } from '../../../values/cadence.js';
import type { CalendarDate } from '../../../values/dates.js';
import { isBlankAmount, readAmount, type AmountText } from '../../formats/cells/amount-text.js';
import { currencyIn, currencyMark, isSharedSign } from '../../formats/cells/currency-marks.js';
import { settleCurrency } from '../money/currency.js';
import { dateUnder, settleDateOrder, type DateCell } from '../rows/date-order.js';
import { readNamedDate, type PartOrder } from '../../formats/cells/date-text.js';
import { decimalMarkOf, minorUnits, type DecimalMark } from '../../formats/cells/number-format.js';
import { checkLimit, MAX_SUBSCRIPTIONS } from '../../limits.js';
import { quoted, refusalAt } from '../../formats/line-refusal.js';
import { newFileContext, type FileContext } from '../file-context.js';
import type { ListedSubscription, StatementOptions, SubscriptionList } from '../statement-file.js';
import { cellAt, filledCells, type Row } from '../../formats/sheets/rows.js';
import { cleanText, decodeEntities } from '../../formats/clean-text.js';
import { fold, foldName } from '../../language/plain-words.js';
import type { ListColumns } from './list-columns.js';
import { intervalNamed, ONE_TIME, statusNamed, YES, type Field } from './list-words.js';
import { isOwnHeader, ownFactsIn } from './own-columns.js';

interface List extends ListColumns {
  context: FileContext;
  isWallos: boolean;
  order: PartOrder;
  mark: DecimalMark | null;
}

interface PriceCell {
  amount: AmountText;
  title: string;
  /** From "9.99/month", or from a column named "Monthly cost". */
  interval: Interval | null;
}

const TOTAL =
  /^(?:(?:grand|sub|monthly|yearly|annual) ?)?(?:totals?|sum|summe|gesamt)(?: (?:per|a|cost|monthly|yearly|annual)\b.*)?$/;
const UNKNOWN = /^(?:\?+|tbd|tbc|unknown|varies|variable|never)$/i;

function valueOf(row: Row, index: number | undefined): string {
  const cell = cellAt(row, index);
  return isBlankAmount(cell) || UNKNOWN.test(cell) ? '' : cell;
}

function priceCellOf(row: Row, { prices, header, at }: ListColumns): PriceCell | null {
  const stated = intervalNamed(cellAt(row, at.interval));
  const cadenceAt = (index: number): Interval | null => intervalNamed(foldName(cellAt(header, index)));
  const filled = prices.filter((index) => valueOf(row, index));
  // Beside the price itself, sheets often work out its cost by the month or year.
  const index =
    filled.find((one) => cadenceAt(one) === null) ?? filled.find((one) => cadenceAt(one) === stated) ?? filled[0];
  if (index === undefined) return null;
  const [text = '', per = ''] = cellAt(row, index).split(/\/| per | an? /, 2);
  const amount = readAmount(/^free$/i.test(text) ? '0' : text.trim());
  if (!amount || (per && !intervalNamed(per)))
    throw refusalAt(row.line, `${quoted(cellAt(row, index))} is not a price.`);
  const interval = intervalNamed(per) ?? cadenceAt(index);
  if (stated && interval && stated !== interval) {
    throw refusalAt(
      row.line,
      `the price is not for the period that the bill is paid by, ${quoted(cellAt(row, at.interval))}. Add a column "Price" with what each payment costs.`,
    );
  }
  return { amount, title: cellAt(header, index), interval };
}

function priceOf(
  row: Row,
  { amount, title }: PriceCell,
  list: List,
): Pick<ListedSubscription, 'price' | 'currencyFrom'> {
  const { at, mark } = list;
  // Each price of a list has a currency of its own.
  const context = { ...list.context };
  const cell = valueOf(row, at.currency);
  if (cell && !currencyMark(cell)) throw refusalAt(row.line, `${quoted(cell)} is not a currency.`);
  const marks = [amount.currency, currencyMark(cell), currencyIn(title)].filter((one) => one !== null);
  const currency = settleCurrency(marks.find((one) => !isSharedSign(one)) ?? marks[0] ?? null, row.line, context);
  const price = { amountMinor: Math.abs(minorUnits(amount, mark, currency, row.line)), currency };
  return context.taken ? { price, currencyFrom: context.taken.from } : { price };
}

function dateCellOf(row: Row, index: number | undefined): DateCell | null {
  const text = valueOf(row, index);
  if (!text) return null;
  const byOrder = readNamedDate(text);
  if (!byOrder) throw refusalAt(row.line, `${quoted(text)} is not a date with a day, a month and a year.`);
  return { line: row.line, text, byOrder };
}

function subscriptionOf(row: Row, list: List): ListedSubscription {
  const text = (field: Field): string | null => {
    const cell = cellAt(row, list.at[field]).slice(0, 200);
    return cleanText(list.isWallos ? decodeEntities(cell) : cell) || null;
  };
  const date = (field: Field): CalendarDate | null => {
    const cell = dateCellOf(row, list.at[field]);
    return cell && dateUnder(list.order, cell);
  };
  const length = (field: Field): Interval | null => {
    // A spreadsheet may write thirty as 30.0.
    const cell = valueOf(row, list.at[field]).replace(/^(\d+)[.,]0{1,2}$/, '$1');
    if (!cell || cell === '0' || ONE_TIME.test(fold(cell))) return null;
    // A bare number takes its unit from the column's name: "Notice (days)".
    const interval = intervalNamed(/^\d+$/.test(cell) ? `${cell} ${cellAt(list.header, list.at[field])}` : cell);
    if (interval) return interval;
    throw refusalAt(row.line, `${quoted(cell)} is not a period. Write it as "monthly" or "3 months".`);
  };
  const vendor = text('vendor');
  if (!vendor) throw refusalAt(row.line, 'the subscription has no name.');
  const price = priceCellOf(row, list);
  const isOneTime = ONE_TIME.test(fold(cellAt(row, list.at.interval)));
  return {
    vendor,
    plan: text('plan'),
    ...(price ? priceOf(row, price, list) : { price: null }),
    interval: length('interval') ?? price?.interval ?? null,
    nextDate: date('nextDate'),
    noticePeriod: length('noticePeriod'),
    termEnd: date('termEnd'),
    category: /^no category$/i.test(text('category') ?? '') ? null : text('category'),
    owner: text('owner')?.replace(/(?<=\p{L}{2})\.$/u, '') ?? null,
    status: isOneTime ? 'ended' : statusNamed(text('status') ?? ''),
    isPrivate: YES.test(fold(text('isPrivate') ?? '')),
    ...(isOwnHeader(list.header) && { own: ownFactsIn(row, list.header) }),
  };
}

/** Headings, totals and rows of units are no subscriptions. */
function isListed(row: Row, columns: ListColumns): boolean {
  const vendor = cellAt(row, columns.at.vendor);
  if (row.line <= columns.header.line || row.cells.join() === columns.header.cells.join()) return false;
  const saysTotal = TOTAL.test(fold(filledCells(row)[0] ?? '')) || TOTAL.test(fold(vendor));
  if (saysTotal && !cellAt(row, columns.at.nextDate) && !cellAt(row, columns.at.status)) return false;
  return filledCells(row).length > 1 && (vendor !== '' || filledCells(row).length > columns.prices.length + 1);
}

export function readList(
  rows: Row[],
  columns: ListColumns,
  format: string,
  options: StatementOptions,
): SubscriptionList {
  const listed = rows.filter((row) => isListed(row, columns));
  checkLimit(listed.length, MAX_SUBSCRIPTIONS, 'subscriptions');
  if (listed.length === 0) throw refusalAt(columns.header.line, 'there are no subscriptions under these column names.');
  // Wallos escapes its text for HTML. Its exports differ by version, and people trim them.
  const isWallos = ['Payment Cycle', 'Next Payment', 'Paid By', 'Cancellation Date'].some((name) =>
    columns.header.cells.some((cell) => fold(cell) === fold(name)),
  );
  const context = newFileContext('list', { ...options, remembered: undefined });
  const cells = listed.flatMap((row) =>
    [columns.at.nextDate, columns.at.termEnd].flatMap((index) => dateCellOf(row, index) ?? []),
  );
  const order = settleDateOrder({ cells }, context);
  const mark = decimalMarkOf(listed.map((row) => priceCellOf(row, columns)?.amount ?? null));
  const list: List = { ...columns, context, isWallos, order, mark };
  return {
    kind: 'subscriptions',
    format: isWallos ? 'wallos' : format,
    subscriptions: listed.map((row) => subscriptionOf(row, list)),
  };
}
