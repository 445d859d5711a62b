import { describe } from '../../formats/clean-text.js';

// Field 86 is free text to the standard. German and Polish banks number its parts, and Dutch ones name them.

const NUMBERED = /^\d{3}(?:\d{3})?([?>~<^])\d\d/;
const NAMED = /\/(?:NAME|CNTP|REMI)\//;
const PART_NAME = /\/(TRTP|CSID|NAME|MARF|REMI|EREF|PREF|IBAN|BIC|CNTP|BENM|ORDP|ISDT|ADDR|PURP|RTRN|ULT[BCD]|ID)\//;
const FULL_LINE = 65;

function fromNumbered(text: string, separator: string): string[] {
  const parts = text.split(separator).slice(1);
  const within = (numbers: RegExp): string => parts.map((part) => (numbers.test(part) ? part.slice(2) : '')).join('');
  const memo = within(/^(?:2\d|6[0-3])/);
  const purpose = /SVWZ\+(.*?)(?:[A-Z]{4}\+|$)/.exec(memo)?.[1] ?? memo;
  return [within(/^3[23]/), purpose, within(/^00/)];
}

function fromNamed(text: string): string[] {
  const parts = text.split(PART_NAME);
  const named = (name: string): string => (parts.includes(name) ? (parts[parts.indexOf(name) + 1] ?? '') : '');
  // The other party comes as account, bank, name and town.
  const name = named('NAME') || (named('CNTP').split('/')[2] ?? '');
  return [name, named('REMI').replace(/^(?:USTD|STRD\/\w+)\/+/, ''), named('TRTP')].map((part) =>
    part.replace(/\/+$/, ''),
  );
}

/** A line that is full was cut, perhaps within a word. */
function asOneText(lines: readonly string[]): string {
  return lines.map((line) => (line.length === FULL_LINE || line.length === FULL_LINE - 4 ? line : `${line} `)).join('');
}

/** Who was paid and for what, from the lines of a row's field 86. */
export function describeDetails(lines: readonly string[]): string {
  const joined = lines.join('');
  const separator = NUMBERED.exec(joined)?.[1];
  if (separator) return describe(fromNumbered(joined, separator));
  return describe(NAMED.test(joined) ? fromNamed(joined) : [asOneText(lines)]);
}
