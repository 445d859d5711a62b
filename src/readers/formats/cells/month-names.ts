import { fold } from '../../language/plain-words.js';

// Earlier languages win where an abbreviation means two months.
const LANGUAGES = 'en de de-AT fr es pt it nl sv da nb pl cs sk ro hu tr ru uk el id fi ca'.split(' ');
const ENGLISH = 'january february march april may june july august september october november december'.split(' ');

let otherNames: Map<string, number> | undefined;

function loadOtherNames(): Map<string, number> {
  const names = new Map<string, number>([['mrz', 3]]);
  for (const language of LANGUAGES) {
    for (const length of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, { day: 'numeric', month: length, timeZone: 'UTC' });
      for (let month = 1; month <= 12; month += 1) {
        const parts = format.formatToParts(Date.UTC(2001, month - 1, 15));
        const name = fold(parts.find(({ type }) => type === 'month')?.value ?? '');
        for (const spelling of [name, name.slice(0, 3)]) if (!names.has(spelling)) names.set(spelling, month);
      }
    }
  }
  // The first three letters of both juin and juillet.
  names.delete('jui');
  return names;
}

/** 1 to 12, from a month's name or its abbreviation. */
export function monthNamed(word: string): number | null {
  const name = fold(word);
  if (name.length < 3) return null;
  const english = ENGLISH.findIndex((month) => month.startsWith(name));
  if (english !== -1) return english + 1;
  otherNames ??= loadOtherNames();
  return otherNames.get(name) ?? null;
}
