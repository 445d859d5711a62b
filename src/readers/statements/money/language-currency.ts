import type { FileContext } from '../file-context.js';
import type { Entry } from '../rows/entries.js';
import type { Layout } from '../columns/layout.js';
import type { Row } from '../../formats/sheets/rows.js';

interface Language {
  /** Letters or column names that only this language has. */
  marks: RegExp;
  /** The currencies of the countries that bank in it, the likeliest first. */
  currencies: [string, ...string[]];
  /** The shared signs that it settles. */
  signs?: string;
  /** Its currency has no decimals, so amounts with cents are in another. */
  isWhole?: boolean;
  /** It is spoken in too many places to do more than overrule a machine's guess. */
  isWidespread?: boolean;
}

const LANGUAGES: Language[] = [
  { marks: /belopp/i, currencies: ['SEK', 'EUR'], signs: 'kr' },
  { marks: /beløb/i, currencies: ['DKK'], signs: 'kr' },
  { marks: /beløp/i, currencies: ['NOK'], signs: 'kr' },
  { marks: /upphæð/i, currencies: ['ISK'], signs: 'kr', isWhole: true },
  { marks: /金额|余额|时间/, currencies: ['CNY'], signs: '¥ 元' },
  { marks: /[\p{sc=Hiragana}\p{sc=Katakana}]|残高|取引|利用日|出金/u, currencies: ['JPY'], signs: '¥', isWhole: true },
  { marks: /餘額/, currencies: ['TWD', 'HKD', 'MOP'], signs: '元' },
  { marks: /\p{sc=Hangul}/u, currencies: ['KRW'], isWhole: true },
  { marks: /số tiền|số dư|ghi nợ/iu, currencies: ['VND'], isWhole: true },
  { marks: /\p{sc=Thai}/u, currencies: ['THB'] },
  { marks: /\p{sc=Hebrew}/u, currencies: ['ILS'] },
  { marks: /kwota|obciążeni/iu, currencies: ['PLN'] },
  { marks: /částka|zůstatek/iu, currencies: ['CZK'] },
  { marks: /összeg/iu, currencies: ['HUF'] },
  { marks: /tutar|bakiye/iu, currencies: ['TRY'] },
  { marks: /betrag|buchungstag|bedrag|importo/iu, currencies: ['EUR', 'CHF'], isWidespread: true },
];

/** For a file that names no currency, or only a shared sign, and whose language is not that of the home currency. */
export function currencyOfLanguage(
  sign: string | null,
  { header }: Layout,
  titles: Row[],
  entries: Entry[],
  context: FileContext,
): string | null {
  const rows = header ? [header] : [...titles, ...entries.slice(0, 20).map(({ row }) => row)];
  const text = rows.flatMap(({ cells }) => cells).join(' ');
  const language = LANGUAGES.find(({ marks, signs = '' }) => marks.test(text) && signs.includes(sign ?? ''));
  if (!language || context.flags.currency || context.remembered.currency) return null;
  const { currencies, isWhole, isWidespread } = language;
  const hasCommas = entries.some(({ amount }) => /,\d\d$/.test(amount.digits));
  if (isWidespread && (context.home?.from !== 'machine' || !hasCommas)) return null;
  // Without a header the words are a payee's, which may be abroad.
  if (sign === null && (currencies.includes(context.home?.code ?? '') || !(header || isWhole))) return null;
  if (sign === null && isWhole && entries.some(({ amount }) => /[.,]\d{1,2}$/.test(amount.digits))) return null;
  context.taken ??= { code: currencies[0], from: 'language' };
  return currencies[0];
}
