import { XMLParser } from 'fast-xml-parser';
import { Refusal } from '../../values/refusal.js';
import { MAX_NESTING, MAX_RECORD_LENGTH } from '../limits.js';
import { lineCounter, refusalAt } from './line-refusal.js';
import { decodeEntities } from './clean-text.js';

/** The source of one element. Long documents are parsed an element at a time, never as one tree. */
export interface XmlSlice {
  source: string;
  line: number;
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  removeNSPrefix: true,
  parseTagValue: false,
  trimValues: false,
  processEntities: false,
  maxNestedTags: MAX_NESTING,
});

export function refuseEntities(xml: string): void {
  if (!/<!(?:DOCTYPE|ENTITY)/i.test(xml)) return;
  throw new Refusal('The XML declares a document type or entities, which no statement does. Export it again.');
}

/** Blanks comments and keeps their line ends, so that what they hold is not found and lines still count. */
export function withoutComments(xml: string): string {
  return xml.replace(/<!--[^]*?(?:-->|$)/g, (comment) => comment.replace(/[^\n]+/g, ''));
}

function closingOf(xml: string, name: string, from: number): number {
  let at = xml.indexOf(`</${name}`, from);
  while (at !== -1 && !/[\s>]/.test(xml.charAt(at + name.length + 2))) at = xml.indexOf(`</${name}`, at + 2);
  return at;
}

/** Every element of one of these names, in any namespace. They must not nest. */
export function* slicesNamed(xml: string, names: string, firstLine: number = 1): Generator<XmlSlice> {
  const opening = new RegExp(`<((?:[\\w.-]{1,30}:)?(?:${names}))(?:\\s[^<>]*)?/?>`, 'g');
  const lineAt = lineCounter(xml);
  for (let match = opening.exec(xml); match; match = opening.exec(xml)) {
    const line = firstLine - 1 + lineAt(match.index);
    if (!match[0].endsWith('/>')) {
      const closing = closingOf(xml, match[1] ?? '', opening.lastIndex);
      if (closing === -1) throw refusalAt(line, `<${match[1]}> is never closed. The file is cut short or damaged.`);
      opening.lastIndex = xml.indexOf('>', closing) + 1;
    }
    yield { source: xml.slice(match.index, opening.lastIndex), line };
  }
}

function isRecord(node: unknown): node is Record<string, unknown> {
  return typeof node === 'object' && node !== null;
}

/** The element's content: children by name, attributes by `@name`. */
export function parseSlice({ source, line }: XmlSlice): unknown {
  if (source.length > 5 * MAX_RECORD_LENGTH) throw refusalAt(line, 'this element is over 5 MB, which is the limit.');
  try {
    const tree: unknown = parser.parse(source);
    return isRecord(tree) ? Object.values(tree)[0] : undefined;
  } catch {
    throw refusalAt(line, `the XML is damaged, or nested more than ${MAX_NESTING} deep.`);
  }
}

/** Every node at a path of names such as `NtryDtls/TxDtls`. */
export function nodesAt(node: unknown, path: string): unknown[] {
  let nodes = [node];
  for (const name of path.split('/')) nodes = nodes.flatMap((parent) => (isRecord(parent) ? (parent[name] ?? []) : []));
  return nodes;
}

export function textOf(node: unknown): string {
  const text = isRecord(node) ? node['#text'] : node;
  return typeof text === 'string' ? decodeEntities(text) : '';
}

/** The first text found at any of the paths. */
export function textAt(node: unknown, ...paths: string[]): string {
  for (const path of paths) {
    const text = textOf(nodesAt(node, path)[0]).trim();
    if (text) return text;
  }
  return '';
}
