import { Refusal } from '../../../values/refusal.js';
import { readAmount, isNegative, type AmountText } from '../../formats/cells/amount-text.js';
import { readNamedDate, rememberingDates, type DateByOrder } from '../../formats/cells/date-text.js';
import {
  decimalMarkOf,
  markOfDoubtful,
  minorUnits,
  roughValue,
  type DecimalMark,
} from '../../formats/cells/number-format.js';
import { eachInChunks, mapInChunks } from '../../formats/chunks.js';
import { describe } from '../../formats/clean-text.js';
import { lineCounter, refusalAt, quoted } from '../../formats/line-refusal.js';
import { fold } from '../../language/plain-words.js';
import { checkRowCount } from '../../limits.js';
import { sampleOf } from '../columns/columns.js';
import { statementOf, newFileContext, type FileContext } from '../file-context.js';
import { settleCurrency } from '../money/currency.js';
import { settleCharges } from '../money/orientation.js';
import { dateUnder, settleDateOrder, type DateCell } from '../rows/date-order.js';
import type { Statement, StatementOptions } from '../statement-file.js';
import { cueOf } from '../words/direction-words.js';
import { isBalanceLine } from '../words/row-words.js';

export interface QifRecord {
  line: number;
  accountId: string | null;
  fields: Partial<Record<string, string>>;
}

// Lists of categories, classes, prices and memorised payees, and investment accounts, hold no bank rows.
const OTHER_SECTION =
  /^!?type:\s*(?:cat|class|memorized|invst|port|prices|security|tag|invitem|template|budget|payee)/i;

/** A memo may run on to a line that happens to start with D or T. */
function isField(code: string, value: string, open: QifRecord | undefined): boolean {
  if (!open?.fields[code] || open.fields.M === undefined) return /[DTUPML]/.test(code);
  return code === 'T' ? readAmount(value) !== null : code === 'D' && /^ ?\d/.test(value);
}

async function readQifRecords(text: string): Promise<QifRecord[]> {
  const records: QifRecord[] = [];
  const lineAt = lineCounter(text);
  let section: 'rows' | 'account' | 'other' = 'rows';
  let accountId: string | null = null;
  let open: QifRecord | undefined;
  await eachInChunks(text.matchAll(/\S[^\n]*/g), ({ 0: content, index }) => {
    const [code, value] = [content.charAt(0), content.slice(1).trim()];
    const followsGap = code === 'D' && open?.fields.D && text.startsWith('\n\n', index - 2);
    if (code === '^' || code === '!' || followsGap) open = undefined;
    if (/^!account/i.test(content)) section = 'account';
    else if (/^!type|^type:/i.test(content)) section = OTHER_SECTION.test(content) ? 'other' : 'rows';
    else if (section === 'account' && code === 'N') accountId = value;
    else if (section === 'rows' && isField(code, value, open)) {
      if (!open) checkRowCount(records.push((open = { line: lineAt(index), accountId, fields: {} })));
      if (/[DT]/.test(code) && open.fields[code] && open.fields[code] !== value) {
        throw refusalAt(lineAt(index), 'a new transaction starts before the last one ended with "^".');
      }
      open.fields[code] ??= value;
    }
  });
  return records;
}

interface QifEntry extends DateCell {
  record: QifRecord;
  amount: AmountText;
}

function entryOf(record: QifRecord, dateOf: (text: string) => DateByOrder | null): QifEntry {
  const { line, fields } = record;
  // Quicken pads with spaces and marks years after 1999 with an apostrophe: ` 1/ 5' 4`.
  const text = (fields.D ?? '').replace(/(?<=[/'.-]) /g, '').replace(/'(\d)$/, "'0$1");
  const byOrder = dateOf(text);
  if (!byOrder) throw refusalAt(line, text ? `${quoted(text)} is not a date.` : 'the transaction has no date.');
  const written = fields.T || fields.U || '';
  const amount = readAmount(written);
  if (!amount)
    throw refusalAt(line, written ? `${quoted(written)} is not an amount.` : 'the transaction has no amount.');
  return { line, text, byOrder, amount, record };
}

/** The format makes charges negative, but some card issuers do not. Mostly positive rows, or a negative repayment, give them away. */
function hasPositiveCharges(
  entries: QifEntry[],
  kind: string,
  mark: DecimalMark | null,
  context: FileContext,
): boolean {
  const negatives = entries.filter(({ amount }) => isNegative(amount)).length;
  const positives = entries.length - negatives;
  const rows = sampleOf(entries).map(({ amount, record: { fields } }) => ({
    value: roughValue(amount, mark),
    words: fold(`${fields.P ?? ''} ${fields.M ?? ''}`),
  }));
  const isRepaid =
    positives >= negatives && rows.some(({ value, words }) => value < 0 && cueOf(words)?.kind === 'repayment');
  const isDoubted = isRepaid || (kind === 'ccard' && positives > Math.max(2, 2 * negatives));
  if (!isDoubted) return context.flags.charges === 'positive';
  const line = entries[0]?.line ?? 1;
  return settleCharges({ rows, positives, negatives, kind: 'card', line }, context) === 'positive';
}

export async function readQif(text: string, options: StatementOptions): Promise<Statement> {
  const records = await readQifRecords(text);
  if (records.length === 0) throw new Refusal('The QIF file holds no bank or card transactions.');
  // QIF names no bank. Its kind of account, fields and way of writing dates are all that tell two apart.
  const kind = /^!type:\s*(\w{1,10})/im.exec(text)?.[1]?.toLowerCase() ?? '';
  const shape = (records[0]?.fields.D ?? '')
    .replace(/\d{4}/, 'y')
    .replace(/ ?\d+/g, 'n')
    .replace(/[a-z]{3,}/i, 'm');
  const context = newFileContext(`qif:${kind}:${shape.slice(0, 12)}`, options);

  const dateOf = rememberingDates(readNamedDate);
  const entries = await mapInChunks(records, (record) => entryOf(record, dateOf));
  const order = settleDateOrder({ cells: entries }, context);
  const stated = context.flags.currency ?? context.remembered.currency;
  const mark =
    decimalMarkOf(entries.map(({ amount }) => amount)) ??
    markOfDoubtful(entries, stated ?? context.home?.code ?? '', stated !== undefined);
  const booked = entries.filter(({ record }) => !isBalanceLine(record.fields.P ?? record.fields.M ?? ''));
  const inverted = hasPositiveCharges(booked, kind, mark, context);
  context.applied.charges = inverted ? 'positive' : 'negative';
  const parts = await mapInChunks(booked, (entry) => {
    const { accountId, fields } = entry.record;
    const currency = settleCurrency(entry.amount.currency, entry.line, context);
    const minor = minorUnits(entry.amount, mark, currency, entry.line);
    const description = describe([fields.P ?? '', fields.M ?? '']) || describe([fields.L ?? '']);
    const transaction = {
      date: dateUnder(order, entry),
      description,
      amountMinor: inverted ? 0 - minor : minor,
      currency,
    };
    return { accountId, period: null, transactions: [transaction] };
  });
  return statementOf('qif', context, parts);
}
