import type { CalendarDate } from '../../../values/dates.js';
import { Refusal } from '../../../values/refusal.js';
import type { Transaction } from '../../../values/transaction.js';
import { readAmount } from '../../formats/cells/amount-text.js';
import { currencyMark } from '../../formats/cells/currency-marks.js';
import { settleCurrency } from '../money/currency.js';
import { readDate } from '../../formats/cells/date-text.js';
import { minorUnits } from '../../formats/cells/number-format.js';
import { eachInChunks } from '../../formats/chunks.js';
import { checkLimit, checkRowCount } from '../../limits.js';
import { quoted, refusalAt } from '../../formats/line-refusal.js';
import { statementOf, periodOf, newFileContext, type AccountPart, type FileContext } from '../file-context.js';
import type { Statement, StatementOptions } from '../statement-file.js';
import { describe } from '../../formats/clean-text.js';
import {
  nodesAt,
  parseSlice,
  refuseEntities,
  slicesNamed,
  textAt,
  textOf,
  withoutComments,
  type XmlSlice,
} from '../../formats/xml.js';

const MAX_STATEMENTS = 20_000;
const OTHER_DATES = ['TxDtTm', 'AccptncDtTm', 'IntrBkSttlmDt'].map((name) => `NtryDtls/TxDtls/RltdDts/${name}`);

function dateOf(text: string): CalendarDate | null {
  return readDate(text.slice(0, 10))?.ymd ?? null;
}

/** A batch stays one row, as on the account, and none of its many parties speaks for it. */
function descriptionOf(entry: unknown, isDebit: boolean): string {
  const details = ['NtryDtls/TxDtls', 'TxDtls'].flatMap((path) => nodesAt(entry, path));
  const note = textAt(entry, 'AddtlNtryInf');
  if (details.length > 1 && note) return describe([note]);
  const [detail] = details;
  const reversed = /^(?:true|1)$/.test(textAt(entry, 'RvslInd'));
  const role = isDebit === reversed ? 'Dbtr' : 'Cdtr';
  const names = [role, `Ultmt${role}`].flatMap((party) => [`RltdPties/${party}/Nm`, `RltdPties/${party}/Pty/Nm`]);
  const party = textAt(detail, ...names);
  const memo =
    nodesAt(detail, 'RmtInf/Ustrd').map(textOf).join(' ') || textAt(detail, 'RmtInf/Strd/AddtlRmtInf', 'AddtlTxInf');
  return (
    describe([party || note, memo || note]) ||
    describe([textAt(entry, 'BkTxCd/Prtry/Cd', 'BkTxCd/Domn/Fmly/SubFmlyCd')])
  );
}

function transactionOf(slice: XmlSlice, accountCurrency: string, context: FileContext): Transaction | null {
  const { line } = slice;
  if (/<(?:\w+:)?Ntry[\s>]/.test(slice.source.slice(1))) throw refusalAt(line, 'this entry is never closed.');
  const entry = parseSlice(slice);
  if (/^(?:PDNG|INFO|FUTR)$/i.test(textAt(entry, 'Sts/Cd', 'Sts'))) return null;
  const dateText = textAt(entry, 'BookgDt/Dt', 'BookgDt/DtTm', 'ValDt/Dt', 'ValDt/DtTm', ...OTHER_DATES);
  const date = dateOf(dateText);
  if (!date) throw refusalAt(line, dateText ? `${quoted(dateText)} is not a date.` : 'the entry has no date.');
  const amount = readAmount(textAt(entry, 'Amt'));
  if (!amount) throw refusalAt(line, `the entry's amount, ${quoted(textAt(entry, 'Amt'))}, is not a number.`);
  const direction = textAt(entry, 'CdtDbtInd').toUpperCase();
  if (direction !== 'DBIT' && direction !== 'CRDT') throw refusalAt(line, 'the entry is neither a debit nor a credit.');
  const currency = settleCurrency(currencyMark(textAt(entry, 'Amt/@Ccy') || accountCurrency), line, context);
  const size = Math.abs(minorUnits(amount, '.', currency, line));
  const isDebit = direction === 'DBIT';
  const transaction = {
    date,
    description: descriptionOf(entry, isDebit),
    amountMinor: isDebit ? 0 - size : size,
    currency,
  };
  // The standard's family of received direct debits, or a mandate.
  const isCollected = textAt(entry, 'BkTxCd/Domn/Fmly/Cd') === 'RDDT' || textAt(entry, 'NtryDtls/TxDtls/Refs/MndtId');
  return isDebit && isCollected ? { ...transaction, isDirectDebit: true } : transaction;
}

function firstNamed({ source, line }: XmlSlice, name: string): unknown {
  const [slice] = slicesNamed(source, name, line);
  return slice && parseSlice(slice);
}

/** ISO 20022 statements (camt.053), and the reports and notifications (052, 054) that share their entries. */
export async function readCamt(text: string, options: StatementOptions): Promise<Statement> {
  refuseEntities(text);
  const xml = withoutComments(text);
  const context = newFileContext('camt', options);
  const parts: AccountPart[] = [];
  let count = 0;
  for (const statement of slicesNamed(xml, 'Stmt|Rpt|Ntfctn')) {
    const account = firstNamed(statement, 'Acct');
    const dates = firstNamed(statement, 'FrToDt');
    const transactions: Transaction[] = [];
    const addEntry = (entry: XmlSlice): void => {
      checkRowCount((count += 1));
      const transaction = transactionOf(entry, textAt(account, 'Ccy'), context);
      if (transaction) transactions.push(transaction);
    };
    await eachInChunks(slicesNamed(statement.source, 'Ntry', statement.line), addEntry, 200);
    const stated = periodOf(dateOf(textAt(dates, 'FrDtTm')), dateOf(textAt(dates, 'ToDtTm')));
    // A period that misses the statement's own rows is not to be trusted with the days between.
    const period = stated && transactions.every(({ date }) => date >= stated.from && date <= stated.to) ? stated : null;
    parts.push({ accountId: textAt(account, 'Id/IBAN', 'Id/Othr/Id') || null, period, transactions });
    checkLimit(parts.length, MAX_STATEMENTS, 'statements');
  }
  if (parts.length === 0) throw new Refusal('The CAMT file holds no statement. Download it again.');
  if (!/<\/(?:[\w.-]+:)?BkToCstmr/.test(xml)) throw new Refusal('The CAMT file is cut short. Download it again.');
  return statementOf('camt', context, parts);
}
