import type { CalendarDate } from '../../../values/dates.js';
import { decimalsOf } from '../../../values/money.js';
import { Refusal } from '../../../values/refusal.js';
import type { Transaction } from '../../../values/transaction.js';
import { readAmount } from '../../formats/cells/amount-text.js';
import { currencyMark } from '../../formats/cells/currency-marks.js';
import { settleCurrency } from '../money/currency.js';
import { dateUnder, settleDateOrder, type DateCell } from '../rows/date-order.js';
import { readDate, type DateByOrder } from '../../formats/cells/date-text.js';
import { decimalMarkOf, minorUnits, type DecimalMark } from '../../formats/cells/number-format.js';
import { mapInChunks } from '../../formats/chunks.js';
import { quoted, refusalAt } from '../../formats/line-refusal.js';
import { statementOf, periodOf, newFileContext, type AccountPart, type FileContext } from '../file-context.js';
import type { Statement, StatementOptions } from '../statement-file.js';
import { isBalanceLine } from '../words/row-words.js';
import { describe } from '../../formats/clean-text.js';
import { readOfxBlocks, type OfxBlock, type OfxStatement } from './ofx-blocks.js';
import { mendSigns } from './ofx-signs.js';

/** The standard's `20260314120000[-5:EST]`, the year in two digits, or whatever the bank writes elsewhere. */
function dateByOrder(text: string = ''): DateByOrder | null {
  return readDate(/^\d{6}$/.test(text) ? `20${text}` : (/^\d{8}/.exec(text)?.[0] ?? text));
}

function certainDate(text: string | undefined): CalendarDate | null {
  const byOrder = dateByOrder(text);
  return byOrder?.dmy === byOrder?.mdy ? (byOrder?.dmy ?? null) : null;
}

function dateCellOf({ line, fields }: OfxBlock): DateCell {
  const text = [fields.DTPOSTED, fields.DTUSER].find((date) => /[1-9]/.test(date ?? '')) ?? '';
  const byOrder = dateByOrder(text);
  if (byOrder) return { line, text, byOrder };
  throw refusalAt(line, text ? `${quoted(text)} is not a date.` : 'the transaction has no date.');
}

function transactionOf(
  { line, fields }: OfxBlock,
  date: CalendarDate,
  currency: string,
  mark: DecimalMark,
): Transaction {
  const amount = readAmount(fields.TRNAMT ?? '');
  if (!amount)
    throw refusalAt(
      line,
      fields.TRNAMT ? `${quoted(fields.TRNAMT)} is not an amount.` : 'the transaction has no amount.',
    );
  // CURRENCY says that the amount is in that currency; ORIGCURRENCY, that it has been converted already.
  const own = ('CURRENCY' in fields && currencyMark(fields.CURSYM ?? '')) || currency;
  const description =
    describe([fields.NAME ?? '', fields.EXTDNAME ?? '', fields.MEMO ?? '']) || describe([fields.TRNTYPE ?? '']);
  // Brokers' cash accounts carry fractions of a cent.
  const digits = /^\d+\.\d{4,}$/.test(amount.digits) ? Number(amount.digits).toFixed(decimalsOf(own)) : amount.digits;
  const transaction = {
    date,
    description,
    amountMinor: minorUnits({ ...amount, digits }, mark, own, line),
    currency: own,
  };
  return /^DIRECTDEBIT$/i.test(fields.TRNTYPE ?? '') ? { ...transaction, isDirectDebit: true } : transaction;
}

/** Some banks list holds, each day's balance, or one empty transaction where there are none. */
function isBooked({ fields }: OfxBlock): boolean {
  if (!Object.values(fields).some(Boolean) || /^HOLD$/i.test(fields.TRNTYPE ?? '')) return false;
  return !isBalanceLine(fields.NAME || fields.MEMO || '');
}

async function partOf({ line, fields, blocks: all }: OfxStatement, context: FileContext): Promise<AccountPart> {
  const blocks = all.filter(isBooked);
  const named = fields.CURDEF || blocks[0]?.fields.CURSYM || '';
  const currency = settleCurrency(currencyMark(named), line, context);
  const amounts = await mapInChunks(blocks, (block) => readAmount(block.fields.TRNAMT ?? ''));
  const mark = decimalMarkOf(amounts) ?? '.';
  const dated = await mapInChunks(blocks, (block) => ({ ...dateCellOf(block), block }));
  const order = settleDateOrder({ cells: dated }, context);
  const transactions = await mapInChunks(dated, (cell) =>
    transactionOf(cell.block, dateUnder(order, cell), currency, mark),
  );
  mendSigns(blocks, transactions, context);
  // A period asked for may end after the day on which the file was made.
  const [end, made] = [certainDate(fields.DTEND), certainDate(fields.DTSERVER)];
  const period = periodOf(certainDate(fields.DTSTART), end && made && made < end ? made : end);
  return { accountId: fields.ACCTID || null, period, transactions };
}

export async function readOfx(text: string, options: StatementOptions): Promise<Statement> {
  const statements = await readOfxBlocks(text);
  const [first] = statements;
  if (!first) throw new Refusal('The OFX file holds no bank or card statement. Download it again.');
  const bank = (first.fields.BANKID || first.fields.ORG || '').slice(0, 40);
  const context = newFileContext(`ofx:${bank}`, options);
  const parts: AccountPart[] = [];
  for (const statement of statements) parts.push(await partOf(statement, context));
  return statementOf('ofx', context, parts);
}
