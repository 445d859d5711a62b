import { readAmount } from '../../formats/cells/amount-text.js';
import { currencyMark } from '../../formats/cells/currency-marks.js';
import { readDate } from '../../formats/cells/date-text.js';
import { describe } from '../../formats/clean-text.js';
import { shareFilled, type Column } from './columns.js';
import { markedDirection } from '../money/direction-marks.js';
import * as words from '../words/header-words.js';
import { movesOwnMoney } from '../words/row-words.js';
import { cellAt, type Row } from '../../formats/sheets/rows.js';

/** The columns that say who was paid and for what. Names alone choose them, so overlapping exports read alike. */
export interface TextLayout {
  payees: number[];
  payers: number[];
  details: number[];
  memos: number[];
  notes: number[];
  types: number[];
  /** Where a row with none of the above may still have words. */
  rest: number[];
}

const IBAN = /^[A-Z]{2}\d{2}[A-Z\d ]{10,30}\d$/;
const MASKED_CARD = /^\d{4}[-*]{8,}\d{4}(?: +\w{1,2})?$/;

function groupOf({ name }: Column, names: string[]): keyof TextLayout | null {
  if (words.CURRENCY.test(name) || words.OWN_ACCOUNT.test(name)) return null;
  // It is the member's own bank, unless nothing else names anybody.
  if (/\binstitution\b/.test(name)) return 'rest';
  // New Zealand's three fields of free text.
  if (name === 'code' && names.includes('particulars')) return 'details';
  if (words.NOT_DESCRIPTION.test(name)) return /categor|kategor/.test(name) ? 'types' : null;
  // Beside "Description 1" a bare "Description" is the account's, and so is a bare "Name" beside a counterparty's.
  if (
    names.includes(`${name} 1`) ||
    (/^(?:name|naam|nom)$/.test(name) && names.some((other) => other.includes(name) && words.COUNTERPARTY.test(other)))
  )
    return null;
  if (words.TYPE.test(name) && !name.includes('verwendungszweck'))
    return name.endsWith('text') && !names.some((other) => words.DESCRIPTION.test(other)) ? 'details' : 'types';
  // "Message for the payee" names no party.
  if (words.MEMO.test(name.split(' ')[0] ?? '') && !name.endsWith(' name')) return 'memos';
  if (words.PAYER.test(name) && !words.PAYEE.test(name.replace(/\b(?:name|naam|namn|navn)\b/, ''))) return 'payers';
  if (words.PAYEE.test(name)) return 'payees';
  if (words.DESCRIPTION.test(name) && !words.DATE.test(name)) return 'details';
  if (words.NOTE.test(name)) return 'notes';
  if (words.MEMO.test(name)) return 'memos';
  return words.STATUS.test(name) || words.FOREIGN.test(name) || words.DATE.test(name) ? null : 'rest';
}

export function findTextLayout(columns: Column[], taken: ReadonlySet<number>): TextLayout {
  const layout: TextLayout = { payees: [], payers: [], details: [], memos: [], notes: [], types: [], rest: [] };
  const names = columns.map(({ name }) => name);
  for (const column of columns) {
    const group = taken.has(column.index) || column.kind === 'date' ? null : groupOf(column, names);
    if (group) layout[group].push(column.index);
  }
  // Details that run on under no name at the end of the header.
  const last = columns.findLast(({ name }) => name);
  if (last && layout.details.includes(last.index)) layout.details.push(...layout.rest.filter((at) => at > last.index));
  // Of "Sender/Payee" and "Payee/Sender", the one that leads with the payee is the other party.
  const leadsWithPayer = (index: number): number => Number(words.PAYER.test(names[index]?.split(' ')[0] ?? ''));
  // Beside the shop's, a bare "Name" may be the card holder's.
  const rank = (index: number): number => leadsWithPayer(index) + Number(names[index] === 'name') / 2;
  layout.payees.sort((a, b) => rank(a) - rank(b));
  return layout;
}

/** The kinds of row stay, since they tell of its direction. */
export function describedBy(details: number[], { types }: TextLayout): TextLayout {
  const others = types.filter((index) => !details.includes(index));
  return { payees: [], payers: [], details, memos: [], notes: [], types: others, rest: [] };
}

function isWording(cell: string): boolean {
  if (!/\p{L}{2}/u.test(cell) || IBAN.test(cell) || /^\d{1,2}:\d{2}/.test(cell)) return false;
  return !currencyMark(cell) && !readAmount(cell) && !readDate(cell);
}

/** Short codes such as POS or DEBIT say what kind of row it is, and give way to any other words. */
function isTelling(cell: string): boolean {
  return isWording(cell) && !markedDirection(cell) && !/^(?:[A-Z/]{2,3}-?|[Pp]osted)$/.test(cell);
}

export function descriptionOf(row: Row, layout: TextLayout, isMoneyOut: boolean, continued: string): string {
  const cells = (indexes: number[]): string[] => indexes.map((index) => cellAt(row, index)).filter(Boolean);
  // Such a row may repeat the name and the memo of the payment that it serves.
  const internal = cells([...layout.types, ...layout.details]).find(movesOwnMoney);
  if (internal) return describe([internal]);
  const payers = isMoneyOut ? [] : cells(layout.payers);
  const parties = payers.length > 0 ? payers : cells(layout.payees);
  const hasWords = (cell: string): boolean => /\p{L}/u.test(cell) && !IBAN.test(cell) && !MASKED_CARD.test(cell);
  const named = [
    ...parties.filter(hasWords).slice(0, 1),
    ...cells(layout.details)
      .filter((cell) => hasWords(cell) && !markedDirection(cell))
      .slice(0, 3),
  ];
  const memos = cells(layout.memos).filter(isTelling).slice(0, 1);
  if (named.length > 0) return describe([...named, continued, ...memos]);
  const found = [...memos, ...cells(layout.rest).filter(isTelling)].slice(0, 3);
  const lastResort = [
    ...cells(layout.notes),
    ...cells(layout.details),
    ...parties,
    ...cells([...layout.memos, ...layout.rest, ...layout.types]).filter(isWording),
  ];
  return describe([...(found.length > 0 ? found : lastResort.slice(0, 1)), continued]);
}

/** The column that names the member's own account on every row, unlike one that names the other party's. */
export function findAccountColumn(columns: Column[], layout: TextLayout): Column | undefined {
  const firstText = Math.min(...layout.payees, ...layout.details, ...layout.memos);
  const named = columns.filter((column) => words.OWN_ACCOUNT.test(column.name) && shareFilled(column) === 1);
  const namesOtherAccount = columns.some(({ name }) => /tegenrekening|gegenkonto|protiuct/.test(name));
  const byName = named.find(({ name }) => name === 'account name');
  const byNumber = named.find((column) => {
    const few = new Set(column.values).size <= Math.max(2, column.values.length / 5);
    return (
      column !== byName && (column.index === 0 || byName || (few && (column.index < firstText || namesOtherAccount)))
    );
  });
  return byNumber ?? byName;
}
