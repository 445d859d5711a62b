import type { Field } from '../../../ports/card.js';
import { COLUMN_ROLES, formatColumn, type ColumnRole } from '../../../readers/statements/columns/named-columns.js';
import type { TableHead } from '../../../readers/statements/statement-file.js';
import { STATEMENT_FIELDS } from '../../../commands/files/statement-flags.js';
import type { KeptStatement } from './kept-statement.js';

// The form under a preview, and the flags that its answers come to.

const LABELS: Record<ColumnRole, string> = {
  date: 'Column of dates',
  description: 'Column of descriptions',
  amount: 'Column of amounts',
  debit: 'Or column of money out',
  credit: 'And column of money in',
  balance: 'Column of balances',
  currency: 'Column of currencies',
};
const MONEY: readonly ColumnRole[] = ['amount', 'debit', 'credit'];
const NONE = 'none';

export function columnTitle({ names }: TableHead, index: number): string {
  return names[index] ? `${index + 1}. ${names[index]}` : `Column ${index + 1}`;
}

function fieldName(role: ColumnRole): string {
  return `${role}Column`;
}

function columnField(role: ColumnRole, table: TableHead, taken: number[] | undefined): Field {
  const choices = [...(taken && taken.length > 1 ? [taken] : []), ...table.names.map((_, index) => [index])];
  const options = choices.map((indexes) => ({
    value: formatColumn(indexes),
    label: indexes.map((index) => columnTitle(table, index)).join(' and '),
  }));
  if (role !== 'date' && role !== 'description') options.unshift({ value: NONE, label: 'None' });
  return { name: fieldName(role), label: LABELS[role], type: 'select', options, value: taken && formatColumn(taken) };
}

/** Each holds what was taken. What the file itself spells out, such as a date like 2026-03-14, has none. */
export function previewFields({ preview, flags }: KeptStatement): Field[] {
  const { table, applied, transactions, takesCurrency, refusal } = preview;
  const taken = applied.columns ? { amount: [], debit: [], credit: [], ...applied.columns } : table?.named;
  const columns = table ? COLUMN_ROLES.map((role) => columnField(role, table, taken?.[role])) : [];
  const values: Partial<Record<string, string>> = {
    currency: takesCurrency ? (transactions[0]?.currency ?? flags.currency ?? '') : undefined,
    dateOrder: applied.dateOrder ?? (refusal ? (flags.dateOrder ?? '') : undefined),
    charges: applied.charges ?? (refusal ? (flags.charges ?? '') : undefined),
    encoding: flags.encoding ?? '',
  };
  const others = STATEMENT_FIELDS.filter(({ name }) => values[name] !== undefined);
  return [...columns, ...others.map((field) => ({ ...field, value: values[field.name] }))];
}

/** Only what was changed becomes a flag, so that the rest is still worked out from the file. */
export function changesIn(sent: URLSearchParams, kept: KeptStatement): URLSearchParams {
  const changed = previewFields(kept)
    .filter(({ name, value = '' }) => sent.get(name)?.trim() && sent.get(name) !== value)
    .map(({ name }) => name);
  const changes = new URLSearchParams([...sent].filter(([name]) => changed.includes(name) && !name.endsWith('Column')));
  const isChanged = (role: ColumnRole): boolean => changed.includes(fieldName(role));
  const chosen = (role: ColumnRole): string => sent.get(fieldName(role)) ?? '';
  // Picking one column of amounts gives up the two that were taken, and the other way round.
  const picked = MONEY.find((role) => isChanged(role) && chosen(role) !== NONE);
  const isWanted = (role: ColumnRole): boolean => {
    if (!MONEY.includes(role)) return isChanged(role) || kept.preview.table?.named[role] !== undefined;
    const isGivenUp = picked !== undefined && (picked === 'amount') !== (role === 'amount');
    const isNamed = MONEY.some((one) => isChanged(one) || kept.preview.table?.named[one]);
    return isNamed && !isGivenUp && chosen(role) !== NONE;
  };
  const named = COLUMN_ROLES.filter((role) => chosen(role) && isWanted(role));
  if (COLUMN_ROLES.some(isChanged)) changes.set('columns', named.map((role) => `${role}=${chosen(role)}`).join(','));
  return changes;
}
