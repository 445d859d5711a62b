import { readAmount } from '../../formats/cells/amount-text.js';
import { currencyIn, currencyMark } from '../../formats/cells/currency-marks.js';
import { datesIn, readDate, type PartOrder } from '../../formats/cells/date-text.js';
import { periodOf, type Period } from '../file-context.js';
import { terms } from '../words/terms.js';
import { fold } from '../../language/plain-words.js';
import { BALANCE, CURRENCY } from '../words/header-words.js';
import { filledCells, type Row } from '../../formats/sheets/rows.js';

// What the lines around a table say about it.

const ACCOUNT_LABEL = terms('titles', 'accountLabel');
const PERIOD_LABEL = terms('titles', 'periodLabel');
const IN_CURRENCY = /\b(?:in|en|em) [A-Z]{3}\b|\([A-Z]{3}\)/;
const IBAN = /\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4})(?: ?\d{4}){1,6}(?: ?\d{1,3})?\b/;
const ACCOUNT_NUMBER = /(?<![\d.,/])[\d*xX][\d*xX -]{4,30}\d(?![\d.,/])/;

function textOf(row: Row): string {
  return filledCells(row).join(' | ').slice(0, 500);
}

export function accountInTitles(titles: Row[]): string | null {
  for (const text of titles.map(textOf)) {
    const undated = datesIn(text).reduce((rest, date) => rest.replace(date, '|'), text);
    const label = fold(text);
    const labelled = ACCOUNT_LABEL.test(label) && !BALANCE.test(label);
    const found = IBAN.exec(undated) ?? (labelled ? ACCOUNT_NUMBER.exec(undated) : null);
    if (found) return found[0].replaceAll(' ', '');
  }
  return null;
}

/** The one currency that the lines name as the account's, or write a balance in. */
export function currencyInTitles(titles: Row[]): string | null {
  const marks = titles.flatMap((row) => {
    const label = fold(textOf(row));
    const labelled =
      CURRENCY.test(label) || BALANCE.test(label) || ACCOUNT_LABEL.test(label) || IN_CURRENCY.test(textOf(row));
    return filledCells(row).flatMap((cell) => {
      const alone = (/^[A-Z]{3}$/.test(cell) && cell !== 'ALL') || CURRENCY.test(label) ? currencyMark(cell) : null;
      return alone ?? readAmount(cell)?.currency ?? (labelled ? currencyIn(cell) : null) ?? [];
    });
  });
  return new Set(marks).size === 1 ? (marks[0] ?? null) : null;
}

export function datesInTitles(titles: Row[]): string[] {
  return titles.flatMap((row) => datesIn(filledCells(row).join(', ')));
}

export function periodInTitles(titles: Row[], order: PartOrder): Period | null {
  for (const text of titles.map(textOf)) {
    const [from, to, ...more] = datesIn(text).map((date) => readDate(date)?.[order] ?? null);
    if (from && to && more.length === 0 && PERIOD_LABEL.test(fold(text))) return periodOf(from, to);
  }
  return null;
}
