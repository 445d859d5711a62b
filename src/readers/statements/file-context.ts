import type { CalendarDate } from '../../values/dates.js';
import type { Transaction } from '../../values/transaction.js';
import type { Statement, StatementAccount, StatementFlags, StatementOptions, TakenCurrency } from './statement-file.js';

export type Period = NonNullable<StatementAccount['covers']>;

/** What is known and what has been worked out while one file is read. */
export interface FileContext {
  layoutKey: string;
  home: TakenCurrency | null;
  taken: TakenCurrency | null;
  flags: StatementFlags;
  remembered: StatementFlags;
  settled: StatementFlags;
  applied: Statement['applied'];
  assumptions: Set<string>;
}

/** Rows of one account, with the period that the file says they cover. An account may come in several parts. */
export interface AccountPart {
  accountId: string | null;
  period: Period | null;
  transactions: Transaction[];
}

export function newFileContext(layoutKey: string, options: StatementOptions): FileContext {
  const { homeCurrency: code, isHomeGuessed, flags, remembered } = options;
  const home: FileContext['home'] = code === null ? null : { code, from: isHomeGuessed ? 'machine' : 'household' };
  const earlier = remembered?.(layoutKey) ?? {};
  return { layoutKey, home, taken: null, flags, remembered: earlier, settled: {}, applied: {}, assumptions: new Set() };
}

export function periodOf(from: CalendarDate | null, to: CalendarDate | null): Period | null {
  return from !== null && to !== null && from <= to ? { from, to } : null;
}

function widen(period: Period | null, from: CalendarDate, to: CalendarDate): Period {
  if (!period) return { from, to };
  return { from: from < period.from ? from : period.from, to: to > period.to ? to : period.to };
}

export function statementOf(format: string, context: FileContext, parts: AccountPart[]): Statement {
  const accounts = new Map<string | null, StatementAccount>();
  for (const { accountId, period, transactions } of parts) {
    const account = accounts.get(accountId) ?? { accountId, covers: null, transactions: [] };
    accounts.set(accountId, account);
    if (period) account.covers = widen(account.covers, period.from, period.to);
    for (const transaction of transactions) {
      // A row of nothing is a card being checked, or a fee that was waived.
      if (transaction.amountMinor !== 0) account.transactions.push(transaction);
      account.covers = widen(account.covers, transaction.date, transaction.date);
    }
  }
  const { layoutKey, settled, applied, assumptions } = context;
  return {
    kind: 'statement',
    format,
    layoutKey,
    settled,
    applied,
    assumptions: [...assumptions],
    takenCurrency: context.taken,
    accounts: [...accounts.values()],
  };
}
