import { messageOf, Refusal } from '../../values/refusal.js';
import { checkLimit, MAX_NESTING } from '../limits.js';
import { lineCounter, quoted, refusalAt } from './line-refusal.js';

/** Checks the depth before parsing, and notes the line on which each object in the outermost array starts. */
export function linesOfEntries(text: string): number[] {
  const lineAt = lineCounter(text);
  const lines: number[] = [];
  const entryDepth = /^\s*\[/.test(text) ? 2 : 3;
  let [depth, inString] = [0, false];
  for (const { 0: token, index } of text.matchAll(/\\.|["[\]{}]/g)) {
    if (token === '"') inString = !inString;
    if (inString || !'[]{}'.includes(token)) continue;
    depth += token === '[' || token === '{' ? 1 : -1;
    checkLimit(depth, MAX_NESTING, 'levels of nesting');
    if (token === '{' && depth === entryDepth) lines.push(lineAt(index));
  }
  return lines;
}

/** The parser gives no position for the commonest slips of an edit by hand, so they are looked for outside strings. */
function slipIn(text: string): Refusal | null {
  const lineAt = lineCounter(text);
  let inString = false;
  for (const { 0: token, index } of text.matchAll(/\\.|"|```|\/[/*]|,\s{0,200}[\]}]|NaN|Infinity/g)) {
    if (token === '"') inString = !inString;
    else if (!inString) return refusalAt(lineAt(index), `JSON does not allow ${quoted(token)} here. Remove it.`);
  }
  return null;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? text.length);
    const slip = slipIn(text.slice(0, position + 2));
    if (slip) throw slip;
    if (position >= text.length) throw new Refusal('The JSON is broken or cut short. Export it again.');
    throw refusalAt(lineCounter(text)(position), 'the JSON is broken here. Export it again.');
  }
}
