import { collectMarkup } from './markup.js';
import { parseTree, textOf, type Element } from './tree.js';

export interface BodyText {
  /** Lines, with the cells of a table row joined by tabs. */
  text: string;
  links: { text: string; url: string }[];
  /** Parsed schema.org JSON-LD and microdata. Untrusted, like the rest. */
  markup: unknown[];
}

/** Finished lines, and the one being written. */
interface Flow {
  lines: string[];
  current: string;
  links: BodyText['links'];
}

const MAX_LINKS = 500;
const MAX_LINK_TEXT = 400;
const MAX_STACKED_LINES = 8;
const UNSEEN_TAGS = new Set('del noscript s script strike style svg template title xml'.split(' '));
const BLOCK_TAGS = new Set(
  'address article aside blockquote br caption center dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li main ol p pre section table td th ul'.split(
    ' ',
  ),
);
const UNSEEN_STYLE = /(?:^|[;\s])(?:display ?: ?none|visibility ?: ?hidden|opacity ?: ?0(?![.\d]))|line-through/i;
const BLOCK_STYLE = /display ?: ?block/i;
const INVISIBLE = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]|\u034f/g;

/** What a person would see: a table row is a line with its cells joined by tabs, and hidden or struck-out text is gone. */
export function htmlToText(html: string): BodyText {
  const root = parseTree(html);
  const links: BodyText['links'] = [];
  const markup = /ld\+json|itemscope/i.test(html) ? collectMarkup(root) : [];
  return { text: linesOf([root], links).join('\n'), links, markup };
}

function linesOf(nodes: Element['children'], links: BodyText['links']): string[] {
  const flow: Flow = { lines: [], current: '', links };
  for (const node of nodes) write(node, flow, false);
  endLine(flow);
  return flow.lines;
}

function write(node: Element | string, flow: Flow, preformatted: boolean): void {
  if (typeof node === 'string') return writeText(node, flow, preformatted);
  if (isUnseen(node)) return;
  if (node.name === 'tr') return writeRow(node, flow);
  if (node.name === 'sup') return writeRaised(node, flow);
  if (node.name === 'a') addLink(node, flow.links);
  const block = BLOCK_TAGS.has(node.name) || BLOCK_STYLE.test(node.attributes.style ?? '');
  if (block) endLine(flow);
  for (const child of node.children) write(child, flow, preformatted || node.name === 'pre');
  if (block) endLine(flow);
}

function writeText(text: string, flow: Flow, preformatted: boolean): void {
  if (!preformatted) return void (flow.current += text);
  for (const [index, line] of text.split('\n').entries()) {
    if (index > 0) endLine(flow);
    flow.current += line;
  }
}

/** Raised digits are a price's cents, or else a footnote's number that would run into the figure before it. */
function writeRaised(element: Element, flow: Flow): void {
  const text = textOf(element, MAX_LINK_TEXT);
  if (/^\d\d$/.test(text) && /[$€£] ?\d{1,6}$/.test(flow.current.slice(-8))) flow.current += `.${text}`;
  else if (!/^\d$/.test(text)) flow.current += text;
}

function writeRow(row: Element, flow: Flow): void {
  endLine(flow);
  const cells = row.children
    .filter((child) => typeof child !== 'string' || child.trim() !== '')
    .map((child) => linesOf([child], flow.links))
    .filter((lines) => lines.length > 0);
  const height = cells[0]?.length ?? 0;
  // Cells of one height are read across, as with a column of labels beside a column of sums. Others are page layout.
  if (height <= MAX_STACKED_LINES && cells.every((lines) => lines.length === height)) {
    for (let index = 0; index < height; index += 1) flow.lines.push(cells.map((lines) => lines[index]).join('\t'));
  } else {
    for (const lines of cells) for (const line of lines) flow.lines.push(line);
  }
}

function endLine(flow: Flow): void {
  if (flow.current === '') return;
  const line = tidy(flow.current);
  if (line !== '') flow.lines.push(line);
  flow.current = '';
}

function tidy(text: string): string {
  return text
    .replace(INVISIBLE, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

function isUnseen({ name, attributes }: Element): boolean {
  return UNSEEN_TAGS.has(name) || attributes.hidden !== undefined || UNSEEN_STYLE.test(attributes.style ?? '');
}

function addLink(anchor: Element, links: BodyText['links']): void {
  const url = anchor.attributes.href?.trim();
  if (url && links.length < MAX_LINKS) links.push({ text: tidy(textOf(anchor, MAX_LINK_TEXT)), url });
}
