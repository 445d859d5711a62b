import { Refusal } from '../../values/refusal.js';
import { cleanText, maskNumbers } from './clean-text.js';

export function refusalAt(line: number, cause: string): Refusal {
  return new Refusal(`Line ${line}: ${cause}`);
}

/** A value from the file, made fit for a message. */
export function quoted(value: string): string {
  const clean = cleanText(value.slice(0, 200));
  const text = /^\d{8}$/.test(clean) ? clean : maskNumbers(clean);
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

/** Gives the line of each offset. Offsets must come in rising order, which keeps the whole count linear. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let nextBreak = text.indexOf('\n');
  return (offset: number): number => {
    for (; nextBreak !== -1 && nextBreak < offset; nextBreak = text.indexOf('\n', nextBreak + 1)) line += 1;
    return line;
  };
}
