import { foldText } from '../values/catalogue/spelling.js';

export type Role = 'BILL' | 'MEMBER' | 'PERIOD' | 'AMOUNT' | 'PER' | 'NUMBER' | 'ASIDE';

export interface Word {
  typed: string;
  /** In lower case, with no accent or apostrophe, and with its spelling mended. */
  text: string;
  /** Set once it has been understood as part of a value. */
  role?: Role;
}

const UNIT = String.raw`(?:d|days?|w|wks?|weeks?|m|mos?|mths?|months?|y|yrs?|years?|pm|pcm|pa|quid|eur|euros?|usd|gbp)\b`;
const WORD = new RegExp(
  String.raw`[\p{Sc}&+/]|\d+(?:[.,/-]\d+)*(?:(?![\p{L}\p{N}])|(?=${UNIT}))|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’\x60]\p{L}+)?`,
  'giu',
);
const SIGNS = new Map(Object.entries({ '&': 'and', '+': 'plus', '/': 'per' }));

export function wordsIn(text: string): Word[] {
  return (text.match(WORD) ?? []).map((typed) => ({
    typed,
    text: SIGNS.get(typed) ?? foldText(typed).replace(/['’`]/g, ''),
  }));
}

/** The sentence, with each value as the name of its role: "how much is BILL PER". */
export function lineOf(words: readonly Word[]): string {
  return words
    .filter(({ role }) => role !== 'ASIDE')
    .flatMap(({ text, role }, at, all) => (role ? (all[at - 1]?.role === role ? [] : role) : text))
    .join(' ');
}

/** A pattern that matches whole words only. */
export function wholeWords(source: string): RegExp {
  return new RegExp(`(?<![^ ])(?:${source})(?![^ ])`, 'gu');
}

/** Gives a role to the first words that match and that `read` makes a value of. Words with a role match only its name. */
export function take<T>(
  words: Word[],
  pattern: RegExp,
  role: Role,
  read: (match: RegExpExecArray) => T | null | undefined,
): T | undefined {
  const heard = words.filter((word) => word.role !== 'ASIDE');
  const line = heard.map((word) => word.role ?? word.text).join(' ');
  for (const match of line.matchAll(pattern)) {
    const value = read(match);
    if (value === null || value === undefined) continue;
    const start = line.slice(0, match.index).split(' ').length - 1;
    for (const word of heard.slice(start, start + match[0].split(' ').length)) word.role = role;
    return value;
  }
  return undefined;
}
