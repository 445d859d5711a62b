import { Refusal } from '../../../values/refusal.js';
import { currencyMark } from '../cells/currency-marks.js';
import { dateOfSerial } from '../cells/date-text.js';
import { storedNumber } from '../cells/number-format.js';
import { eachInChunks } from '../chunks.js';
import { checkLimit, checkRowCount, MAX_CELLS, MAX_COLUMNS } from '../../limits.js';
import type { Row } from './rows.js';
import { nodesAt, parseSlice, refuseEntities, slicesNamed, textAt, type XmlSlice } from '../xml.js';
import { attributeOf, storedCells, type StoredCell } from './xlsx-cells.js';
import { spreadMergedDates } from './xlsx-merges.js';
import { unzip } from './zip.js';

interface Workbook {
  strings: string[];
  /** By style number: whether it shows a date, and any currency that it shows. */
  styles: { isDate: boolean; currency: string }[];
  from1904: boolean;
}

const PARTS =
  /^xl\/(?:workbook\.xml|_rels\/workbook\.xml\.rels|sharedstrings\.xml|styles\.xml|sheet\d*\.xml|worksheets\/[^/]+\.xml)$/;
const BUILT_IN_DATES = /^(?:1[4-7]|22|2[7-9]|3[0146]|5[0-8])$/;
const MAX_SERIAL = 110_000;

function elements(xml: string, name: string): unknown[] {
  return Array.from(slicesNamed(xml, name), parseSlice);
}

function currencyShownBy(code: string): string {
  const shown = /[€£₹₩₽₺₪]|(?<=\[\$|" ?)(?:[A-Z]{3}|zł|Kč|R\$)(?=[-\]]| ?")/.exec(code)?.[0] ?? '';
  return currencyMark(shown) ? shown : '';
}

function stylesOf(xml: string): Workbook['styles'] {
  const codes = new Map(
    nodesAt(elements(xml, 'numFmts')[0], 'numFmt').map((format) => [
      textAt(format, '@numFmtId'),
      textAt(format, '@formatCode'),
    ]),
  );
  return nodesAt(elements(xml, 'cellXfs')[0], 'xf').map((style) => {
    const id = textAt(style, '@numFmtId');
    const code = codes.get(id)?.slice(0, 255) ?? '';
    const bare = code.replace(/"[^"]*"|\[[^\]]*\]|\\.|(?<=s)\.0+/g, '');
    return {
      isDate: code ? /[dy]/i.test(bare) && !/[#0]/.test(bare) : BUILT_IN_DATES.test(id),
      currency: currencyShownBy(code),
    };
  });
}

function cellText({ type, value, style: styleNumber }: StoredCell, { strings, styles, from1904 }: Workbook): string {
  if (type === 's') return strings[Number(value)] ?? '';
  if (type === 'b') return value === '1' ? 'true' : 'false';
  const number = Number(value);
  if ((type && type !== 'n') || !value.trim() || !Number.isFinite(number)) return value;
  const style = styles[styleNumber];
  if (style?.isDate && number >= 1 && number < MAX_SERIAL) return dateOfSerial(number, from1904);
  const plain = storedNumber(number);
  return style?.currency ? `${plain} ${style.currency}` : plain;
}

function rowOf({ source }: XmlSlice, position: number, workbook: Workbook): Row {
  const cells: string[] = [];
  for (const cell of storedCells(source)) {
    const { column } = cell;
    const text = cellText(cell, workbook).trim();
    if (!text) continue;
    checkLimit(column + 1, MAX_COLUMNS, 'columns');
    while (cells.length < column) cells.push('');
    cells[column] = text;
  }
  // A copy holds no spare room, which adds up over many rows.
  return { line: Number(attributeOf(source.slice(0, source.indexOf('>')), 'r')) || position + 1, cells: [...cells] };
}

/** The rows of each visible sheet, with dates as ISO text and numbers with a decimal point. */
export async function readXlsx(bytes: Uint8Array): Promise<Row[][]> {
  const members = await unzip(bytes, PARTS);
  const takePart = (name: string): string => {
    const xml = members.get(name)?.toString('utf8') ?? '';
    members.delete(name);
    refuseEntities(xml);
    return xml;
  };
  const book = takePart('xl/workbook.xml');
  if (!book) throw new Refusal('This zip is not an xlsx workbook. Unpack it, or save the sheet as xlsx or CSV.');
  const from1904 = /^(?:1|true)$/.test(textAt(elements(book, 'workbookPr')[0], '@date1904'));
  const workbook: Workbook = { strings: [], styles: stylesOf(takePart('xl/styles.xml')), from1904 };
  await eachInChunks(slicesNamed(takePart('xl/sharedstrings.xml'), 'si'), (slice) => {
    const [text] = storedCells(slice.source);
    checkLimit(workbook.strings.push(text?.value ?? ''), MAX_CELLS, 'cells');
  });

  const links = elements(takePart('xl/_rels/workbook.xml.rels'), 'Relationship');
  const targets = new Map(links.map((link) => [textAt(link, '@Id'), textAt(link, '@Target').toLowerCase()]));
  const sheets: Row[][] = [];
  let [rowCount, cellCount] = [0, 0];
  for (const sheet of elements(book, 'sheet')) {
    if (/hidden/i.test(textAt(sheet, '@state'))) continue;
    const xml = takePart(`xl/${targets.get(textAt(sheet, '@id'))?.replace(/^\/?(?:xl\/)?/, '')}`);
    const rows: Row[] = [];
    const addRow = (slice: XmlSlice, position: number): void => {
      const row = rowOf(slice, position, workbook);
      // Formatting can leave a million rows that hold nothing.
      if (row.cells.length === 0) return;
      checkRowCount((rowCount += 1));
      checkLimit((cellCount += row.cells.length), MAX_CELLS, 'cells');
      rows.push(row);
    };
    await eachInChunks(slicesNamed(xml, 'row'), addRow, 1000);
    spreadMergedDates(xml, rows);
    if (rows.length > 0) sheets.push(rows);
  }
  return sheets;
}
