import type { Ledger } from '../../ledger/ledger.js';
import type { Statement, StatementFlags, TableHead } from '../../readers/statements/statement-file.js';
import { Refusal } from '../../values/refusal.js';
import type { Transaction } from '../../values/transaction.js';
import { openStatement } from './open-statement.js';

const ROWS_SHOWN = 5;

/** How a statement is read, for a person to check. */
export interface Preview extends Pick<Statement, 'applied'> {
  /** Null for a format without columns. */
  table: TableHead | null;
  transactions: Transaction[];
  /** The file leaves its currency open. */
  takesCurrency: boolean;
  refusal: string | null;
}

/** Stores nothing. Null for a list of subscriptions, and for a refused file with no table to show. */
export async function previewStatement(
  ledger: Ledger,
  fileName: string,
  bytes: Uint8Array,
  flags: StatementFlags,
): Promise<Preview | null> {
  const heads: TableHead[] = [];
  try {
    const read = await openStatement(ledger, fileName, bytes, flags, (head) => heads.push(head));
    if (read.kind !== 'statement') return null;
    const transactions = read.accounts
      .flatMap((account) => account.transactions.slice(0, ROWS_SHOWN))
      .slice(0, ROWS_SHOWN);
    const takesCurrency = read.takenCurrency !== null && read.takenCurrency.from !== 'file';
    return { table: heads.at(-1) ?? null, transactions, applied: read.applied, takesCurrency, refusal: null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const table = heads.at(-1);
    return table ? { table, transactions: [], applied: {}, takesCurrency: true, refusal: error.message } : null;
  }
}
