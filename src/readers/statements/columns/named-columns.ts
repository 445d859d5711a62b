import { Refusal } from '../../../values/refusal.js';
import { quoted } from '../../formats/line-refusal.js';
import { MAX_COLUMNS } from '../../limits.js';

export const COLUMN_ROLES = ['date', 'description', 'amount', 'debit', 'credit', 'balance', 'currency'] as const;

export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** The columns that hold each thing, counted from 0. Only a description has several. A role that is left out is found. */
export type NamedColumns = Partial<Record<ColumnRole, number[]>>;

const EXAMPLE = 'Write it as --columns date=1,description=3,amount=5.';

function indexesOf(role: ColumnRole, numbers: string): number[] {
  if (numbers === 'none' && (role === 'balance' || role === 'currency')) return [];
  const places = numbers.split('+').map(Number);
  const isPlace = (place: number): boolean => Number.isInteger(place) && place >= 1 && place <= MAX_COLUMNS;
  if (places.every(isPlace) && (places.length === 1 || role === 'description')) return places.map((place) => place - 1);
  throw new Refusal(`${quoted(numbers)} is not the number of a column, counted from 1. ${EXAMPLE}`);
}

/** From `date=1,description=3+4,amount=5,balance=none`. */
export function parseColumns(text: string): NamedColumns {
  const named: NamedColumns = {};
  for (const pair of text
    .toLowerCase()
    .replace(/\s*([=+])\s*/g, '$1')
    .split(/[,;\s]+/)
    .filter(Boolean)) {
    const [, name = '', numbers = ''] = /^([^=]*)=?(.*)$/.exec(pair) ?? [];
    const role = COLUMN_ROLES.find((one) => one === name);
    if (!role) throw new Refusal(`${quoted(name)} is none of ${COLUMN_ROLES.join(', ')}. ${EXAMPLE}`);
    if (named[role]) throw new Refusal(`The ${role} is named twice.`);
    named[role] = indexesOf(role, numbers);
  }
  const all = Object.values(named).flat();
  const shared = all.find((index, at) => all.indexOf(index) !== at);
  if (shared !== undefined) throw new Refusal(`Column ${shared + 1} is named for two things.`);
  if (named.amount && (named.debit ?? named.credit))
    throw new Refusal('Name either one column of amounts, or those of debits and credits.');
  return named;
}

export function formatColumn(indexes: readonly number[]): string {
  return indexes.map((index) => index + 1).join('+') || 'none';
}

export function checkNamed(named: NamedColumns, width: number): void {
  const beyond = Object.values(named)
    .flat()
    .find((index) => index >= width);
  if (beyond !== undefined)
    throw new Refusal(`There is no column ${beyond + 1}: the table has ${width}. Pass --columns with another.`);
}
