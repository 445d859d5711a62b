import { fold } from '../../language/plain-words.js';
import { currencyMark } from './currency-marks.js';

const LANGUAGES = 'en de fr es pt it nl ru zh zh-TW ja'.split(' ');

let codes: Map<string, string> | undefined;

function singular(name: string): string {
  return fold(name).replace(/s\b/g, '');
}

function loadCodes(): Map<string, string> {
  const found = new Map<string, string>([
    ['dollar', '$'],
    ['peso', '$'],
    ['sterling', 'GBP'],
    ['pound sterling', 'GBP'],
  ]);
  for (const language of LANGUAGES) {
    const names = new Intl.DisplayNames(language, { type: 'currency' });
    for (const code of Intl.supportedValuesOf('currency')) {
      const name = singular(names.of(code) ?? code);
      if (!found.has(name)) found.set(name, code);
    }
  }
  return found;
}

/** For a column that is named for currencies, which may spell them out: "US Dollar", "Swiss francs". */
export function currencyNamed(cell: string): string | null {
  const mark = currencyMark(cell);
  if (mark || !/\p{L}{2}/u.test(cell) || /^[A-Z]{3,4}$/.test(cell)) return mark;
  codes ??= loadCodes();
  return codes.get(singular(cell)) ?? null;
}
