import { createHash } from 'node:crypto';
import { readDate } from '../../formats/cells/date-text.js';
import { foldName } from '../../language/plain-words.js';
import type { Row } from '../../formats/sheets/rows.js';
import type { Layout } from '../columns/layout.js';
import { usualWidth, type Section } from './table.js';

function spellingOf(date: string = ''): string {
  return date
    .replace(/\d{4}/, 'y')
    .replace(/\d+/g, 'n')
    .replace(/\p{L}{3,}/u, 'm');
}

function keyOf(header: Row | null, shape: string): string {
  const names = header?.cells.map(foldName).filter(Boolean).join(',');
  return `table:${createHash('sha256')
    .update(names || shape)
    .digest('hex')
    .slice(0, 16)}`;
}

/** Column names where there are any. Without them, the place of the date and the amount, and the date's spelling. */
export function layoutKeyOf({ header, date, money }: Layout, firstDate: string | undefined): string {
  return keyOf(header, `${date.index},${money.columns[0]?.index},${spellingOf(firstDate)}`);
}

/** The same before the columns are known, which is when those that somebody named are looked up. */
export function sectionKeyOf({ header, rows }: Section): string {
  const cells = rows[0]?.cells ?? [];
  const dateAt = cells.findIndex((cell) => readDate(cell));
  return keyOf(header, `${usualWidth(rows.slice(0, 50))} wide,${dateAt},${spellingOf(cells[dateAt])}`);
}
