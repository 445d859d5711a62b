import { isCurrency } from '../../values/money.js';
import { Refusal } from '../../values/refusal.js';
import { checkLimit, MAX_STATEMENT_BYTES } from '../limits.js';
import { quoted } from '../formats/line-refusal.js';
import type { StatementFile, StatementOptions } from './statement-file.js';
import type { Row } from '../formats/sheets/rows.js';

export { MAX_STATEMENT_BYTES } from '../limits.js';
export type { ListedSubscription, StatementFile, StatementFlags } from './statement-file.js';

const EXPORT_AGAIN = 'Export CSV, xlsx or OFX from the bank.';

/** By their first four bytes. Excel 2, 3 and 4 each have their own, and some banks' programs still write them. */
const WORKBOOKS = new Map<string, 'xlsx' | 'xls'>([
  ['PK\x03\x04', 'xlsx'],
  ...['\xd0\xcf\x11\xe0', '\t\0\x04\0', '\t\x02\x06\0', '\t\x04\x06\0'].map((magic) => [magic, 'xls'] as const),
]);

async function readSheets(sheets: Row[][], format: string, options: StatementOptions): Promise<StatementFile> {
  const { findListColumns } = await import('./lists/list-columns.js');
  const lists = sheets.flatMap((rows) => {
    const columns = options.flags.columns ? null : findListColumns(rows);
    return columns ? [{ rows, columns }] : [];
  });
  if (lists.length === 0) return (await import('./tables/read-table.js')).readTables(sheets, format, options);
  const { readList } = await import('./lists/read-list.js');
  const read = lists.map(({ rows, columns }) => readList(rows, columns, format, options));
  return {
    kind: 'subscriptions',
    format: read[0]?.format ?? format,
    subscriptions: read.flatMap((list) => list.subscriptions),
  };
}

async function readText(text: string, options: StatementOptions): Promise<StatementFile> {
  const head = text.slice(0, 8000).trimStart();
  if (!text.trim()) throw new Refusal('The file is empty. Export it again.');
  if (/^OFXHEADER|<(?:\w{1,10}:)?OF[XC][\s>]/i.test(head))
    return (await import('./records/ofx.js')).readOfx(text, options);
  if (/^!(?:type|account|option|clear)/im.test(head) || [/^\^ *$/m, /^D/m, /^[TU]/m].every((line) => line.test(head))) {
    return (await import('./records/qif.js')).readQif(text, options);
  }
  if (/^\s*:25:/m.test(head) && /^\s*:(?:6[01]|34)[FM]?:/m.test(head))
    return (await import('./records/mt940.js')).readMt940(text, options);
  if (/^<[?!a-z]/i.test(head) && !/^<[^<>\n]{1,40}>[,;\t]/.test(head)) {
    if (/BkToCstmr/.test(head)) return (await import('./records/camt.js')).readCamt(text, options);
    if (/<(?:\w{1,30}:)?(?:tr|row)[\s>]/i.test(text) && /<(?:\w{1,30}:)?table[\s>]/i.test(text))
      return readSheets(
        await (await import('../formats/sheets/markup-tables.js')).readMarkupTables(text),
        'xls',
        options,
      );
    throw new Refusal(`This is a web page, or XML that is not a statement. ${EXPORT_AGAIN}`);
  }
  if (/^(?:(?:```|\/\/).*\n\s*)?(?:\{|\[\s*[[\]{"\d])/.test(head))
    return (await import('./lists/json-list.js')).readJsonList(text, options);
  if (/^Date:\s/m.test(head) && /^Amount:\s/m.test(head))
    return readSheets([(await import('./records/labelled-lines.js')).readLabelledLines(text)], 'text', options);
  const { readCsv } = await import('../formats/sheets/csv.js');
  return readSheets([await readCsv(text)], 'csv', options);
}

function withCheckedCurrency(options: StatementOptions): StatementOptions {
  const currency = options.flags.currency?.toUpperCase();
  if (currency === undefined) return options;
  if (!isCurrency(currency))
    throw new Refusal(`${quoted(currency)} is not a currency. Give --currency a code such as EUR.`);
  return { ...options, flags: { ...options.flags, currency } };
}

async function readBytes(bytes: Uint8Array, given: StatementOptions): Promise<StatementFile> {
  checkLimit(bytes.length / 1024 ** 2, MAX_STATEMENT_BYTES / 1024 ** 2, 'MB');
  const options = withCheckedCurrency(given);
  const magic = Buffer.from(bytes.subarray(0, 4)).toString('latin1');
  if (magic === '%PDF') return (await import('./pdf/read-pdf.js')).readPdf(bytes, options);
  const workbook = WORKBOOKS.get(magic);
  if (workbook) {
    const { readWorkbook } = await import('../formats/sheets/workbook.js');
    return readSheets(await readWorkbook(bytes, workbook), workbook, options);
  }
  const { decodeText } = await import('../formats/decode.js');
  const { text, guess: encoding } = await decodeText(
    bytes,
    options.flags.encoding,
    options.flags.currency ?? options.homeCurrency,
  );
  if (!encoding) return readText(text, options);
  // A wrong guess may be why the file is refused.
  const guess = `The text was read as ${encoding}`;
  const file = await readText(text, options).catch((error: unknown) => {
    if (!(error instanceof Refusal) || error.message.includes('Pass --')) throw error;
    throw new Refusal(`${error.message} ${guess}, which may be wrong. Pass --encoding to name another.`);
  });
  if (file.kind === 'statement') file.assumptions.push(`${guess}. --encoding says otherwise.`);
  return file;
}

/** What else the file would be refused for, once its date order is given. */
async function nextQuestion(bytes: Uint8Array, options: StatementOptions): Promise<string> {
  try {
    await readBytes(bytes, { ...options, flags: { ...options.flags, dateOrder: 'dmy' } });
    return '';
  } catch (error) {
    return error instanceof Refusal && /Pass --(?:charges|currency)/.test(error.message) ? ` ${error.message}` : '';
  }
}

/** Reads a bank's export or a list of subscriptions. The content decides the format, since extensions often lie. */
export async function readStatementFile(bytes: Uint8Array, options: StatementOptions): Promise<StatementFile> {
  try {
    return await readBytes(bytes, options);
  } catch (error) {
    if (!(error instanceof Refusal) || !error.message.includes('Pass --date-order')) throw error;
    throw new Refusal(error.message + (await nextQuestion(bytes, options)));
  }
}
