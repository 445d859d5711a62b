import { setImmediate as nextTurn } from 'node:timers/promises';
import { Parser } from 'htmlparser2';
import { Refusal } from '../../../values/refusal.js';
import { storedNumber } from '../cells/number-format.js';
import { checkLimit, checkRowCount, MAX_CELLS, MAX_COLUMNS, MAX_MARKUP_NESTING } from '../../limits.js';
import type { Row } from './rows.js';
import { cleanText } from '../clean-text.js';

// Many a bank's ".xls" is a web page or an XML spreadsheet. Rows are numbered as a spreadsheet would show them.

const SLICE_LENGTH = 64 * 1024;
const ROW = /^(?:tr|row)$/;
const CELL = /^(?:td|th|cell)$/;
const BLOCK = /^(?:p|div|br|h\d|li|caption|table)$/;
const UNSEEN = /^(?:script|style|title|xml|comment|documentproperties|excelworkbook|worksheetoptions|styles)$/;

type Attributes = Partial<Record<string, string>>;

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(':') + 1).toLowerCase();
}

function countIn(text: string | undefined): number {
  return Math.max(0, Number.parseInt(text ?? '', 10) || 0);
}

class Sheets {
  readonly all: Row[][] = [[]];
  #cells: string[] = [];
  #text = '';
  #line = 1;
  #cell: { span: number; height: number; isNumber: boolean } | null = null;
  /** By column, the last row that a cell from above reaches into. */
  #covered: number[] = [];
  #counts = { rows: 0, cells: 0 };

  addText(text: string): void {
    this.#text += text;
  }

  open(name: string, attributes: Attributes): void {
    if (name === 'worksheet') this.#startSheet();
    else if (ROW.test(name)) this.endRow();
    else if (CELL.test(name)) this.#startCell(attributes);
    else if (name === 'data' && this.#cell) this.#cell.isNumber = attributes['ss:type'] === 'Number';
    else if (BLOCK.test(name)) this.#break();
    if (name === 'row') this.#line = countIn(attributes['ss:index']) || this.#line;
  }

  close(name: string): void {
    if (CELL.test(name)) this.#endCell();
    else if (ROW.test(name)) this.endRow(true);
    else if (BLOCK.test(name)) this.#break();
  }

  endRow(countsIfEmpty: boolean = false): void {
    this.#endCell();
    const cells = this.#cells.splice(0);
    if (cells.some(Boolean)) {
      checkRowCount((this.#counts.rows += 1));
      checkLimit((this.#counts.cells += cells.length), MAX_CELLS, 'cells');
      this.all.at(-1)?.push({ line: this.#line, cells });
    }
    if (countsIfEmpty || cells.some(Boolean)) this.#line += 1;
  }

  #startSheet(): void {
    this.endRow();
    checkRowCount(this.all.push([]));
    [this.#line, this.#covered] = [1, []];
  }

  #break(): void {
    if (this.#cell) this.#text += ' ';
    else if (this.#cells.length === 0) this.endRow();
  }

  #padTo(length: number): void {
    checkLimit(length, MAX_COLUMNS, 'columns');
    while (this.#cells.length < length) this.#cells.push('');
  }

  #startCell(attributes: Attributes): void {
    this.#endCell();
    this.#padTo(countIn(attributes['ss:index']) - 1);
    while ((this.#covered[this.#cells.length] ?? 0) >= this.#line) this.#cells.push('');
    const span = countIn(attributes.colspan) || 1 + countIn(attributes['ss:mergeacross']);
    this.#cell = { span, height: countIn(attributes.rowspan) || 1, isNumber: false };
  }

  /** Text outside any cell is a title, and gets a cell of its own. */
  #endCell(): void {
    const [cell, text, at] = [this.#cell, cleanText(this.#text), this.#cells.length];
    [this.#cell, this.#text] = [null, ''];
    if (!cell && (!text || at > 0)) return;
    this.#cells.push(cell?.isNumber && text && Number.isFinite(Number(text)) ? storedNumber(Number(text)) : text);
    // A title's span is often a round number, far wider than the table.
    this.#padTo(at === 0 ? Math.min(cell?.span ?? 1, MAX_COLUMNS) : at + (cell?.span ?? 1));
    for (let column = at; column < this.#cells.length; column += 1)
      this.#covered[column] = this.#line + (cell?.height ?? 1) - 1;
  }
}

/** The rows of a web page's tables as one sheet, or the sheets of an XML spreadsheet. */
export async function readMarkupTables(text: string): Promise<Row[][]> {
  if (/<!ENTITY/i.test(text)) throw new Refusal('The file declares XML entities, which no statement does.');
  const xmlMode = /<(?:\w+:)?Workbook[\s>]/.test(text.slice(0, 8000));
  const sheets = new Sheets();
  let [depth, unseen] = [0, 0];
  const parser = new Parser(
    {
      onopentag(name: string, attributes: Attributes): void {
        checkLimit((depth += 1), MAX_MARKUP_NESTING, 'levels of nesting');
        if (UNSEEN.test(withoutPrefix(name))) unseen += 1;
        else if (unseen === 0) sheets.open(withoutPrefix(name), attributes);
      },
      onclosetag(name: string): void {
        depth -= 1;
        if (UNSEEN.test(withoutPrefix(name))) unseen -= 1;
        else if (unseen === 0) sheets.close(withoutPrefix(name));
      },
      ontext(words: string): void {
        if (unseen === 0) sheets.addText(words);
      },
    },
    { xmlMode, lowerCaseAttributeNames: true },
  );
  for (let start = 0; start < text.length; start += SLICE_LENGTH) {
    parser.write(text.slice(start, start + SLICE_LENGTH));
    await nextTurn();
  }
  parser.end();
  sheets.endRow();
  // The parser closes what the file leaves open, so a cut would go unnoticed.
  const afterLastRow = text.slice(text.lastIndexOf(text.match(/<(?:\w+:)?(?:tr|row)\b/i)?.[0] ?? ''));
  if (!/<\/(?:\w+:)?table\s*>/i.test(afterLastRow))
    throw new Refusal('The file ends inside its table. Download it again.');
  return sheets.all.filter((rows) => rows.length > 0);
}
