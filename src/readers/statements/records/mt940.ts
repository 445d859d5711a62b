import { bestOf } from '../../../bills/lists.js';
import { daysApart } from '../../../bills/timing.js';
import { dateFromParts, partsOf, type CalendarDate } from '../../../values/dates.js';
import { formatMoney } from '../../../values/money.js';
import type { Transaction } from '../../../values/transaction.js';
import { currencyMark } from '../../formats/cells/currency-marks.js';
import { readDate } from '../../formats/cells/date-text.js';
import { minorUnits } from '../../formats/cells/number-format.js';
import { eachInChunks } from '../../formats/chunks.js';
import { describe } from '../../formats/clean-text.js';
import { quoted, refusalAt } from '../../formats/line-refusal.js';
import { checkLimit, checkRowCount, MAX_ROWS } from '../../limits.js';
import { newFileContext, periodOf, statementOf, type AccountPart, type FileContext } from '../file-context.js';
import { settleCurrency } from '../money/currency.js';
import type { Statement, StatementOptions } from '../statement-file.js';
import { saysDirectDebit } from '../words/row-words.js';
import { describeDetails } from './mt940-details.js';

interface Field {
  tag: string;
  line: number;
  lines: string[];
}

/** One statement of a file, which may hold one for every day. */
interface Message {
  fields: Map<string, Field>;
  rows: { entry: Field; details: string[] }[];
}

interface Balance {
  date: CalendarDate | null;
  currency: string;
  amountMinor: number;
}

const TAG = /^(?:.*\{4:|\p{Cc}*\s*):(\d\d|NS)[A-Z]?:(.*)$/u;
// The day of value and that of booking, the side, the currency's last letter, the amount, the kind of row, references.
const ENTRY = /^(\d{6})(\d{4}| {4})?(R?[DC]|E[DC])[A-Z]? ?(\d{1,15}(?:[,.]\d*)?)([A-Z].{0,3})?(.*)$/;
const BALANCE = /^([DC])(\d{6})([A-Z]{3})(\d{1,15}(?:[,.]\d*)?)\s*$/;
const REFERENCE_LENGTH = 16;

async function fieldsOf(text: string): Promise<Field[]> {
  const fields: Field[] = [];
  let open: Field | undefined;
  await eachInChunks(text.matchAll(/^.*$/gm), ([content], index) => {
    checkLimit(index, 8 * MAX_ROWS, 'lines');
    const [, tag, value = ''] = TAG.exec(content) ?? [];
    // A time that was cut after its hour also starts a line with two digits between colons.
    if (tag && /^(?:13|2[0158]|34|6[0-5]|86|90|NS)$/.test(tag))
      fields.push((open = { tag, line: index + 1, lines: [value] }));
    else if (/^-(?:\}|\p{Cc}*\s*$|XXX)/u.test(content)) open = undefined;
    else open?.lines.push(content);
  });
  return fields;
}

function messagesOf(fields: readonly Field[]): Message[] {
  const messages: Message[] = [];
  for (const field of fields) {
    let message = messages.at(-1);
    if (!message || field.tag === '20' || (field.tag === '60' && message.fields.has('62'))) {
      const account = field.tag === '60' ? message?.fields.get('25') : undefined;
      messages.push((message = { fields: new Map(account && [['25', account]]), rows: [] }));
    }
    const row = message.fields.has('62') ? undefined : message.rows.at(-1);
    if (field.tag === '61') message.rows.push({ entry: field, details: [] });
    else if (field.tag === '86') row?.details.push(...field.lines.slice(0, 50));
    // Of a bank's own numbered lines, these hold the other party.
    else if (field.tag === 'NS')
      row?.details.push(...field.lines.flatMap((line) => /^1[56](.*)/.exec(line)?.[1] ?? []));
    else message.fields.set(field.tag, field);
  }
  return messages;
}

function amountOf(digits: string, isOut: boolean, currency: string, line: number): number {
  const written = digits.replace('.', ',').replace(/,$/, '');
  return minorUnits({ digits: written, sign: isOut ? 'minus' : null, currency: null }, ',', currency, line);
}

function balanceOf(field: Field | undefined, context: FileContext): Balance | null {
  if (!field) return null;
  const [text = ''] = field.lines;
  const [, side, day, code = '', digits] = BALANCE.exec(text) ?? [];
  if (!digits) throw refusalAt(field.line, `${quoted(text)} is not a balance.`);
  const currency = settleCurrency(currencyMark(code), field.line, context);
  return {
    date: readDate(`20${day}`)?.ymd ?? null,
    currency,
    amountMinor: amountOf(digits, side === 'D', currency, field.line),
  };
}

/** The day of booking has no year, and takes the one that brings it nearest to the day of value. */
function dateOf(valued: string, booked: string): CalendarDate | null {
  // For interest, every month has thirty days.
  const value = (readDate(`20${valued}`) ?? readDate(`20${valued.replace(/02(?:29|30)$/, '0228')}`))?.ymd;
  if (!value) return null;
  const { year } = partsOf(value);
  const days = [year - 1, year, year + 1].flatMap(
    (one) => dateFromParts(one, Number(booked.slice(0, 2)), Number(booked.slice(2))) ?? [],
  );
  return bestOf(days, (day) => -daysApart(day, value)) ?? value;
}

function transactionOf({ entry: { line, lines }, details }: Message['rows'][number], currency: string): Transaction {
  const [text = '', ...more] = lines;
  const [, valued = '', booked = '', side, digits, kind = '', references = ''] = ENTRY.exec(text) ?? [];
  const date = dateOf(valued, booked);
  if (!digits || !date) throw refusalAt(line, `${quoted(text)} is not a date, a side and an amount.`);
  // To reverse a credit is to take money out.
  const amountMinor = amountOf(digits, side === 'D' || side === 'RC' || side === 'ED', currency, line);
  const name = references.includes('//') ? '' : references.slice(REFERENCE_LENGTH).trim();
  const description =
    describe([/^\p{L}[^\d]{3}/u.test(name) ? name : '', describeDetails(details)]) || describe([...more, references]);
  const isDirectDebit = amountMinor < 0 && (kind === 'NDDT' || saysDirectDebit(details[0] ?? ''));
  return { date, description, amountMinor, currency, ...(isDirectDebit && { isDirectDebit }) };
}

function partOf({ fields, rows }: Message, context: FileContext): AccountPart {
  const [opening, closing] = ['60', '62'].map((tag) => balanceOf(fields.get(tag), context));
  const line = fields.get('62')?.line ?? rows.at(-1)?.entry.line ?? fields.get('60')?.line ?? 1;
  // An interim report, MT942, has no balances.
  const interim = fields.get('34')?.lines[0];
  if (!closing && interim === undefined)
    throw refusalAt(line, 'the statement ends before its closing balance. Download it again.');
  const currency =
    (opening ?? closing)?.currency ?? settleCurrency(currencyMark(interim?.slice(0, 3) ?? ''), line, context);
  const transactions = rows.map((row) => transactionOf(row, currency));
  const listed = transactions.reduce((sum, { amountMinor }) => sum + amountMinor, 0);
  const isWhole = !opening || !closing || opening.amountMinor + listed === closing.amountMinor;
  if (!isWhole && context.assumptions.size < 3) {
    const [moved, sum] = [closing.amountMinor - opening.amountMinor, listed].map((amountMinor) =>
      formatMoney({ amountMinor, currency }),
    );
    context.assumptions.add(
      `Line ${line}: the balance moves by ${moved}, and the rows by ${sum}. Rows are missing from the file, or an amount in it is wrong.`,
    );
  }
  const accountId =
    fields
      .get('25')
      ?.lines[0]?.replace(/\s/g, '')
      .replace(/(?<=\d)\/?[A-Z]{3}$/, '') || null;
  return { accountId, period: isWhole ? periodOf(opening?.date ?? null, closing?.date ?? null) : null, transactions };
}

/** SWIFT statements, and the interim reports (MT942) that share their rows. */
export async function readMt940(text: string, options: StatementOptions): Promise<Statement> {
  const context = newFileContext('mt940', options);
  const fields = await fieldsOf(text);
  checkRowCount(fields.filter(({ tag }) => tag === '61').length);
  const parts: AccountPart[] = [];
  await eachInChunks(messagesOf(fields), (message) => parts.push(partOf(message, context)), 50);
  return statementOf('mt940', context, parts);
}
