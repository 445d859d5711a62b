import { readNamedDate } from '../../formats/cells/date-text.js';
import { quoted, refusalAt } from '../../formats/line-refusal.js';
import { accountKindOf, type AccountKind } from './account-kind.js';
import { dateColumnsOf, describeColumns, sampleOf, type Column } from './columns.js';
import { findCurrencies, type CurrencyLayout } from './currency-layout.js';
import { directionReader } from '../money/direction-marks.js';
import * as words from '../words/header-words.js';
import { findMoneyLayout, type MoneyLayout } from './money-layout.js';
import { isBalanceLine, saysFailed, saysPending, saysPosted } from '../words/row-words.js';
import { type Section, refuseWideRow } from '../tables/table.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';
import { checkNamed, type NamedColumns } from './named-columns.js';
import { describedBy, findAccountColumn, findTextLayout, type TextLayout } from './text-layout.js';

/** What each column of a table means. */
export interface Layout extends CurrencyLayout {
  header: Row | null;
  columns: Column[];
  date: Column;
  otherDates: Column[];
  money: MoneyLayout;
  text: TextLayout;
  /** The columns whose words are about the row, and not about the account or its holder. */
  worded: number[];
  kind: AccountKind;
  /** Says debit or credit for each row. */
  direction: Column | undefined;
  statuses: Column[];
  account: Column | undefined;
}

function directionColumnOf(columns: Column[], amount: Column, balance: Column | undefined): Column | undefined {
  const hasPlus = amount.values.some((value) => value.startsWith('+'));
  const ranked = columns.flatMap((column) => {
    const { name, values } = column;
    const explicit = words.DIRECTION.test(name) || (words.DEBIT.test(name) && words.CREDIT.test(name));
    if (
      !explicit &&
      (words.STATUS.test(name) ||
        /card|account|method|mode|clear|reconcil|categor|desc|payee|memo|country|region|province|land/.test(name))
    )
      return [];
    // A written plus outranks a kind of row such as "Charge", which may go either way.
    if (hasPlus && !explicit && !values.some((value) => /^(?:\p{L}{1,2}|deb[ie]t)$/iu.test(value))) return [];
    const marks = values.filter(Boolean).map(directionReader(values, name));
    const known = marks.filter(Boolean).length;
    const kinds = new Set(marks.filter(Boolean)).size;
    // One lone letter or dash down a whole column may mean anything.
    const vague = kinds === 1 && !explicit && values.every((value) => value.length < 2 && value !== 'D');
    // Two unknown marks under a telling name are still the direction, and must not be passed over.
    if (known === 0 && explicit && values.every(Boolean) && new Set(values).size === 2) return [{ column, rank: 0 }];
    if (known === 0 || known < marks.length / 2 || vague) return [];
    return [{ column, rank: known / values.length + kinds + Number(explicit) }];
  });
  // A balance may have marks of its own.
  const own = ranked.length > 1 ? ranked.filter(({ column }) => column.index - 1 !== balance?.index) : ranked;
  return own.toSorted((a, b) => b.rank - a.rank)[0]?.column;
}

function statusColumnsOf(columns: Column[]): Column[] {
  return columns.filter(({ name, values }) => {
    const states = [...new Set(values)];
    // "Pending" beside "Posted" is a status under any name.
    if (
      states.length <= 4 &&
      states.every((state) => state.length < 25) &&
      states.some(saysPending) &&
      states.some(saysPosted)
    )
      return true;
    if (name)
      return (
        words.STATUS.test(name) &&
        !words.BALANCE.test(name.replace(/balance impact|auf guthaben/, '')) &&
        !/ info$|^info /.test(name)
      );
    return (
      values.some((value) => /^\p{L}+$/u.test(value) && (saysPending(value) || saysFailed(value))) && states.length <= 4
    );
  });
}

/** Null where the table has no dates or no money. */
export function findLayout({ header, rows, titles }: Section, named: NamedColumns): Layout | null {
  const sample = sampleOf(rows);
  const all = describeColumns(header, sample);
  checkNamed(named, all.length);
  const [firstDate] = named.date?.map((index) => all[index]) ?? dateColumnsOf(all);
  if (!firstDate) return null;
  // Footers and notes would blur what the columns hold.
  const dated = sample.filter((row) => readNamedDate(cellAt(row, firstDate.index)));
  const entries = dated.filter(({ cells }) => !cells.some(isBalanceLine));
  const columns = describeColumns(header, [entries, dated, sample].find((some) => some.length > 0) ?? []);
  const date = columns[firstDate.index];
  const money = findMoneyLayout(columns, named);
  const amount = money?.columns[0];
  if (!date || !money || !amount) return null;
  if (money.rival) {
    refuseWideRow(entries);
    const [a, b] = [amount, money.rival].map(({ title, index }) => (title ? quoted(title) : `column ${index + 1}`));
    throw refusalAt(
      header?.line ?? rows[0]?.line ?? 1,
      `either ${a} or ${b} could be the amount. Pass --columns amount=${amount.index + 1} or --columns amount=${money.rival.index + 1}.`,
    );
  }

  const direction = money.columns.length === 1 ? directionColumnOf(columns, amount, money.balance) : undefined;
  const statuses = statusColumnsOf(columns);
  const used = [date, ...money.columns, money.balance];
  const found = findTextLayout(columns, new Set(used.flatMap((column) => column?.index ?? [])));
  const text = named.description ? describedBy(named.description, found) : found;
  // Dates and bare values with no words beside them are some other series.
  if (
    Object.keys(named).length === 0 &&
    amount.name &&
    !/amount/.test(amount.name) &&
    !money.balance &&
    money.columns.length === 1 &&
    columns.every(({ kind, name }) => kind !== 'text' && !words.DESCRIPTION.test(name))
  )
    return null;
  return {
    header,
    columns,
    date,
    otherDates: columns.filter((column) => column.kind === 'date' && column !== date),
    money,
    text,
    worded: [text.types, text.payees, text.payers, text.details, text.memos, text.notes, text.rest]
      .flat()
      .filter((index) => columns[index]?.kind === 'text'),
    kind: accountKindOf(columns, titles, date),
    direction,
    statuses,
    account: findAccountColumn(columns, text),
    ...findCurrencies(columns, money, amount, named),
  };
}

/** A layout in the terms in which a person names columns. */
export function columnsOf({ date, money, text, currencyColumn, columns }: Layout): NamedColumns {
  const [first, second] = money.columns;
  const worded = [[...text.payees, ...text.details, ...text.memos], text.rest, text.notes, text.types]
    .map((group) => group.filter((index) => columns[index]?.kind === 'text'))
    .find((group) => group.length > 0);
  const placeOf = (column: Column | undefined): number[] => (column ? [column.index] : []);
  return {
    date: [date.index],
    ...(worded && { description: worded }),
    ...(second ? { debit: placeOf(first), credit: [second.index] } : { amount: placeOf(first) }),
    balance: placeOf(money.balance),
    currency: placeOf(currencyColumn),
  };
}
