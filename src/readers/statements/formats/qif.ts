import { Refusal } from '../../../values/refusal.js';
import { isNegative, readAmount, type AmountText } from '../cells/amount-text.js';
import { settleCurrency } from '../cells/currency.js';
import { dateUnder, settleDateOrder, type DateCell } from '../cells/date-order.js';
import { readNamedDate, rememberingDates, type DateReadings } from '../cells/date-text.js';
import { decimalMarkOf, markOfDoubtful, minorUnits, roughValue, type DecimalMark } from '../cells/number-format.js';
import { mapInChunks } from '../chunks.js';
import { quoted, refusalAt } from '../line-refusal.js';
import { finishReading, newFileContext, type FileContext } from '../reading.js';
import type { Statement, StatementOptions } from '../statement-file.js';
import { sampleOf } from '../table/columns.js';
import { cueOf } from '../table/direction-words.js';
import { settleCharges } from '../table/orientation.js';
import { isBalanceLine } from '../table/row-words.js';
import { describe } from '../text/description.js';
import { fold } from '../text/terms.js';
import { readQifRecords, type QifRecord } from './qif-records.js';

interface QifEntry extends DateCell {
  record: QifRecord;
  amount: AmountText;
}

function entryOf(record: QifRecord, dateOf: (text: string) => DateReadings | null): QifEntry {
  const { line, fields } = record;
  // Quicken pads with spaces and marks years after 1999 with an apostrophe: ` 1/ 5' 4`.
  const text = (fields.D ?? '').replace(/(?<=[/'.-]) /g, '').replace(/'(\d)$/, "'0$1");
  const readings = dateOf(text);
  if (!readings) throw refusalAt(line, text ? `${quoted(text)} is not a date.` : 'the transaction has no date.');
  const written = fields.T || fields.U || '';
  const amount = readAmount(written);
  if (!amount)
    throw refusalAt(line, written ? `${quoted(written)} is not an amount.` : 'the transaction has no amount.');
  return { line, text, readings, amount, record };
}

/** The format makes charges negative, but some card issuers do not. Mostly positive rows, or a negative repayment, give them away. */
function hasPositiveCharges(
  entries: QifEntry[],
  kind: string,
  mark: DecimalMark | null,
  reading: FileContext,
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
  if (!isDoubted) return reading.flags.charges === 'positive';
  const line = entries[0]?.line ?? 1;
  return settleCharges({ rows, positives, negatives, kind: 'card', line }, reading) === 'positive';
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
  const reading = newFileContext(`qif:${kind}:${shape.slice(0, 12)}`, options);

  const dateOf = rememberingDates(readNamedDate);
  const entries = await mapInChunks(records, (record) => entryOf(record, dateOf));
  const order = settleDateOrder({ cells: entries }, reading);
  const stated = reading.flags.currency ?? reading.remembered.currency;
  const mark =
    decimalMarkOf(entries.map(({ amount }) => amount)) ??
    markOfDoubtful(entries, stated ?? reading.home?.code ?? '', stated !== undefined);
  const booked = entries.filter(({ record }) => !isBalanceLine(record.fields.P ?? record.fields.M ?? ''));
  const inverted = hasPositiveCharges(booked, kind, mark, reading);
  const parts = await mapInChunks(booked, (entry) => {
    const { accountId, fields } = entry.record;
    const currency = settleCurrency(entry.amount.currency, entry.line, reading);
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
  return finishReading('qif', reading, parts);
}
