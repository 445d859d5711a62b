import { bare, headerBlockAt, isWhole } from './header-block.js';
import { ATTRIBUTION, ORIGINAL_MARKER } from './mail-programs.js';

export interface QuotingMail {
  /** What the sender wrote this time. */
  text: string;
  /** The words that name who is quoted, or null where nothing is quoted. */
  quoting: string | null;
}

const MAX_LINES = 5000;

function isQuoted(line: string): boolean {
  return line.startsWith('>');
}

/** The line with the one before it, where a long attribution was wrapped. */
function attributionEndingAt(lines: string[], index: number): { start: number; words: string } | null {
  const line = lines[index] ?? '';
  if (!/[:：]$/.test(line.trimEnd())) return null;
  const own = bare(line);
  const before = bare(lines[index - 1] ?? '');
  const hasDate = /\d{4}|\d:\d\d|\d[./]\d/;
  if (hasDate.test(own) && ATTRIBUTION.test(own)) return { start: index, words: own };
  const joined = `${before} ${own}`;
  if (/\d:\d\d/.test(before) && ATTRIBUTION.test(joined)) return { start: index - 1, words: joined };
  return own.includes('@') && ATTRIBUTION.test(own) ? { start: index, words: own } : null;
}

export function isAttribution(lines: string[], index: number): boolean {
  return attributionEndingAt(lines, index) !== null;
}

/** Takes the earlier messages out of a reply, whether the answer stands above, below or between them. */
export function withoutQuotes(text: string): QuotingMail {
  const lines = text.split('\n', MAX_LINES);
  let kept: string[] = [];
  let quoting: string | null = null;
  for (const [index, line] of lines.entries()) {
    if (isQuoted(line)) {
      quoting ??= attributionEndingAt(lines, index)?.words ?? '';
      continue;
    }
    const block = headerBlockAt(lines, index);
    if ((block && isWhole(block)) || ORIGINAL_MARKER.test(bare(line))) {
      quoting ||= (block ?? headerBlockAt(lines, index + 1))?.fields.from ?? '';
      break;
    }
    const attribution = attributionEndingAt(lines, index);
    if (!attribution) {
      kept.push(line);
      continue;
    }
    quoting ||= attribution.words;
    if (attribution.start < index) kept.pop();
    // With no quote marks, nothing shows where the quote ends.
    if (!lines.slice(index + 1, index + 4).some(isQuoted)) break;
  }
  kept = kept.filter((line) => !/^_{10,}\s*$/.test(line));
  return { text: quoting === null ? text : kept.join('\n').trim(), quoting };
}
