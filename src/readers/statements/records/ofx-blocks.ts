import { Refusal } from '../../../values/refusal.js';
import { eachInChunks } from '../../formats/chunks.js';
import { checkRowCount } from '../../limits.js';
import { lineCounter, refusalAt } from '../../formats/line-refusal.js';
import { decodeEntities } from '../../formats/clean-text.js';

/** The tags of one transaction or statement, flattened: the first of each name. */
export interface OfxBlock {
  line: number;
  fields: Partial<Record<string, string>>;
}

export interface OfxStatement extends OfxBlock {
  blocks: OfxBlock[];
}

// OFX 1 is SGML, whose leaves are never closed, and banks mix it freely with XML. So tags are scanned, not parsed.
const TAG =
  /<!--[^]*?(?:-->|$)|<(\/?)(?:\w{1,10}:)?([A-Za-z][\w.]{0,40})(?:\s[^<>]{0,200})?>\s*(?:<!\[CDATA\[([^]*?)(?:\]\]>|$)|([^<]*))/g;
const STATEMENT = /^(?:CC|INV|LOAN)?STMTRS$/;
const KEPT = new Set(
  'TRNTYPE DTPOSTED DTUSER TRNAMT NAME EXTDNAME MEMO CURRENCY CURSYM CURDEF ACCTID BANKID DTSTART DTEND'.split(' '),
);

export async function readOfxBlocks(text: string): Promise<OfxStatement[]> {
  if (/<!ENTITY/i.test(text)) throw new Refusal('The file declares XML entities, which no statement does.');
  const statements: OfxStatement[] = [];
  const signOn: OfxBlock['fields'] = {};
  const lineAt = lineCounter(text);
  let block: OfxBlock | undefined;
  let count = 0;
  let unclosed = false;

  const openStatement = (line: number): OfxStatement => {
    const statement = { line, fields: { ...signOn }, blocks: [] };
    checkRowCount(statements.push(statement));
    return statement;
  };
  await eachInChunks(text.matchAll(TAG), (match) => {
    const [, closing, tag = '', literal, escaped = ''] = match;
    const name = tag.toUpperCase();
    if (closing) {
      if (name === 'STMTTRN' || name === 'BANKTRANLIST') block = undefined;
      if (name === 'OFX' || name.endsWith('TRANLIST') || STATEMENT.test(name)) unclosed = false;
    } else if (STATEMENT.test(name)) {
      block = undefined;
      openStatement(lineAt(match.index));
    } else if (name === 'STMTTRN') {
      block = { line: lineAt(match.index), fields: {} };
      (statements.at(-1) ?? openStatement(block.line)).blocks.push(block);
      unclosed = true;
      checkRowCount((count += 1));
    } else if (name === 'ORG' || name === 'DTSERVER') {
      signOn[name] = escaped.trim();
    } else if (KEPT.has(name)) {
      const owner = block ?? statements.at(-1);
      if (owner) owner.fields[name] ??= (literal ?? decodeEntities(escaped)).trim();
    }
  });
  if (unclosed) throw refusalAt(lineAt(text.length), 'the file ends among its transactions. Download it again.');
  return statements;
}
