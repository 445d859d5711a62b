import { AMOUNT_MASK, MASK_FILL } from '../../language/span.js';

/** Whatever a mail has to say about a bill, it says well before this. */
const MAX_TEXT_LENGTH = 30_000;
const MAX_SUBJECT_LENGTH = 300;
const WRAPPED_LENGTH = 55;
const ROW_LENGTH = 100;
const COLUMN_MARK = /, (?!\d{4}(?!-))| - /;
const PROSE_WORDS = 5;
const RUN_ON_SENTENCE = /^.{180,}/gm;
const AMOUNT_AND_SPACE = new RegExp(`${AMOUNT_MASK}${MASK_FILL}{0,60}(?: ?/ ?[a-z]{2,8})? `, 'g');
const LINK = /[<([]? ?(?:https?:\/\/|mailto:)[^\s<>]{1,2000}(?: ?[>)\]])?/g;
/** The plain-text form of bold. */
const EMPHASIS = /(?<![\w*])\*([^\s*](?:[^*\n]{0,60}[^\s*])?)\*(?![\w*])/g;
const ABBREVIATION =
  /(?:^|[\s(.])(?:\p{L}|\d\d?|inc|ltd|co|corp|no|nr|vs|mr|ms|mrs|dr|st|approx|ca|in[ck]l|ex[ck]l|zzgl|mtl|mwst|ust|rs|kr|renouv|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/iu;

/** A line that plain-text mail broke only because it was long. */
function runsOn(line: string, next: string): boolean {
  if (line.length > 80 || next === '' || /\t/.test(line + next)) return false;
  // A template is wrapped before its values are filled in, so its lines may come out short.
  if (line.length < WRAPPED_LENGTH) return /(?: \p{Ll}{1,20}){2}$/u.test(line) && /^\p{Ll}{1,20} \p{L}/u.test(next);
  if (/[.!?:。]$/.test(line) || /^\p{Lu}[^:]{1,30}: /u.test(next)) return false;
  // A line that ends on a date often goes without its full stop.
  if (/ 20\d\d$/.test(line) && /^\p{Lu}\p{Ll}/u.test(next)) return false;
  const isProse = (line.match(/ \p{Ll}/gu)?.length ?? 0) >= PROSE_WORDS && !/^[^:]{1,30}: /.test(line);
  return (
    isProse ||
    /^\p{Ll}/u.test(next) ||
    /(?: \(?\p{Ll}{1,12}|,)$/u.test(line) ||
    (/^\d/.test(next) && /[.!](?: |$)/.test(next))
  );
}

/** A table may part its columns by commas or dashes: a row of headings, then rows of as many cells with figures in them. */
function markColumns(lines: string[]): void {
  let columns = 0;
  for (const [index, line] of lines.entries()) {
    const cells = line.length > ROW_LENGTH || /[.!?,]$|\t/.test(line) ? [] : line.split(COLUMN_MARK);
    if (cells.length > 1 && cells.length === columns && /\d/.test(line)) {
      lines[index - 1] = lines[index - 1]?.split(COLUMN_MARK).join('\t') ?? '';
      lines[index] = cells.join('\t');
    } else columns = cells.every((cell) => /^\p{Lu}\D{2,20}$/u.test(cell)) ? cells.length : 0;
  }
}

/** The subject as the first line, then the body without links, rules and blank lines, its columns parted by tabs. */
export function tidyText(subject: string, body: string): string {
  const lines = body
    .slice(0, 4 * MAX_TEXT_LENGTH)
    .replace(LINK, ' ')
    .slice(0, MAX_TEXT_LENGTH)
    .normalize('NFC')
    .replace(/[\u00ad\u200b-\u200f\ufeff\r]|(?<!\*)\*\*(?!\*)/g, '')
    .replace(EMPHASIS, '$1')
    .replace(/[^\S\n\t ]/g, ' ')
    // Stars before a digit hide part of a number. Other runs are rules and leaders.
    .replace(/[-=_*.]{4,}\d?| \| /g, (rule) => (/^\*+\d$/.test(rule) ? rule : rule.replace(/\D+/, '\t')))
    .replace(/[ \t]{2,}/g, (gap) => (gap === '  ' ? ' ' : '\t'))
    .split('\n')
    .map((line) => line.trim());
  markColumns(lines);
  let text = subject.slice(0, MAX_SUBJECT_LENGTH).normalize('NFC').replace(/\s+/g, ' ').trim();
  for (const [index, line] of lines.entries()) {
    if (line !== '') text += (runsOn(lines[index - 1] ?? '', line) ? ' ' : '\n') + line;
  }
  return text;
}

/** In a table that has lost its line breaks, a capital after an amount opens the next row. */
export function breakRows(folded: string, original: string): string {
  return folded.replace(RUN_ON_SENTENCE, (sentence, from: number) =>
    sentence.replace(AMOUNT_AND_SPACE, (amount, at: number) =>
      /\p{Lu}/u.test(original.charAt(from + at + amount.length)) ? `${amount.slice(0, -1)}\n` : amount,
    ),
  );
}

/** Puts a line break in the folded text wherever a sentence of the original ends, so that no phrase spans two. */
export function breakSentences(folded: string, original: string): string {
  return folded.replace(/[.!?] |。|[!?](?=[^\0-\x7f])/g, (mark, at: number) => {
    if (mark.length === 1) return '\n';
    const goesOn = /[\p{Ll}\d(#]/u.test(original.charAt(at + 2));
    const abbreviated =
      mark === '. ' &&
      folded.charAt(at - 1) !== MASK_FILL &&
      ABBREVIATION.test(original.slice(Math.max(0, at - 8), at));
    return goesOn || abbreviated ? mark : `${mark.charAt(0)}\n`;
  });
}
