import { decodeEntities } from '../clean-text.js';

/** A cell as the sheet stores it. */
export interface StoredCell {
  column: number;
  type: string;
  style: number;
  value: string;
}

// Scanned and not parsed: building a tree for each row made a long sheet several times slower.
const TAG = /<(\/?)(?:\w{1,30}:)?(c|v|t|rPh)(\s[^<>]*|\/)?>(?:<!\[CDATA\[([^]*?)(?:\]\]>|$)|([^<]*))/g;
const ATTRIBUTE = { r: /\sr=["'](\w*)/, t: /\st=["'](\w*)/, s: /\ss=["'](\d*)/ };

function unescape(text: string): string {
  if (!/[&_]/.test(text)) return text;
  return decodeEntities(text).replace(/_x([\dA-F]{4})_/g, (_: string, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}

export function attributeOf(tag: string, name: keyof typeof ATTRIBUTE): string {
  return ATTRIBUTE[name].exec(tag)?.[1] ?? '';
}

/** The cells of a `<row>` that hold something. A shared string, which has no cell around it, comes as one cell. */
export function* storedCells(xml: string): Generator<StoredCell> {
  let cell = { column: -1, type: '', style: 0, value: '' };
  let isPhonetic = false;
  for (const [, closing, name, attributes = '', literal, text = ''] of xml.matchAll(TAG)) {
    if (name === 'rPh') isPhonetic = !closing && !attributes.endsWith('/');
    if (closing || name === 'rPh') continue;
    if (name === 'c') {
      if (cell.value) yield cell;
      // A cell without a reference follows the one before it.
      const column = columnNumber(attributeOf(attributes, 'r')) ?? cell.column + 1;
      cell = { column, type: attributeOf(attributes, 't'), style: Number(attributeOf(attributes, 's')), value: '' };
    } else if (!isPhonetic && !attributes.endsWith('/')) {
      cell.value += literal ?? unescape(text);
    }
  }
  if (cell.value) yield cell;
}

export function columnNumber(reference: string): number | null {
  const letters = /^[A-Z]{1,3}/.exec(reference)?.[0];
  return letters ? letters.split('').reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0) - 1 : null;
}
