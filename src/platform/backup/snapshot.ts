/** Jobs and their leases mean nothing in another ledger, and a sweep finds the unfinished work again. */
const LEFT_OUT = ['Job', 'JobFailure', 'Lease'];

/** The same from both databases: an instant is ISO text in UTC, and a BigInt is its digits. */
export type Cell = string | number | boolean | null;

export interface TableRows {
  name: string;
  columns: string[];
  rows: Iterable<Cell[]> | AsyncIterable<Cell[]>;
}

/** A ledger at one moment, whatever is written to it meanwhile. */
export interface Snapshot {
  /** The names of those that it has had, in order. Empty where there is no ledger yet. */
  migrations: string[];
  tables: TableRows[];
  close(): Promise<void>;
}

export function isBackedUp(table: string): boolean {
  return !LEFT_OUT.includes(table) && !/^(_|sqlite_)/.test(table);
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
