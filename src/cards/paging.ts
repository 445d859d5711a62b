import { button, buttons, note, text } from './blocks.js';
import type { Block, CommandInput, Press } from '../ports/card.js';

type TableRow = Extract<Block, { type: 'table' }>['rows'][number];

const PAGE_SIZE = 15;

export interface Slice<T> {
  items: T[];
  /** Where the list stands, and buttons to turn it. Empty when it fits one page. */
  footer: Block[];
}

/** `page` counts from 1, and null shows everything, as a terminal does. The buttons repeat `press` with a new page. */
export function pageOf<T>(all: readonly T[], page: number | null, { command, input }: Press): Slice<T> {
  const pages = Math.ceil(all.length / PAGE_SIZE);
  if (page === null || pages <= 1) return { items: [...all], footer: [] };
  const shown = Math.min(page, pages);
  return {
    items: all.slice((shown - 1) * PAGE_SIZE, shown * PAGE_SIZE),
    footer: [
      note(`Page ${shown} of ${pages}`),
      ...buttons(
        shown > 1 && button('Previous', command, { ...input, page: shown - 1 }),
        shown < pages && button('Next', command, { ...input, page: shown + 1 }),
      ),
    ],
  };
}

/** One page of a table, or the sentence `none` where it has no rows. */
export function pagedTable(
  table: { columns: string[]; rows: TableRow[]; none?: string },
  page: number | null,
  command: string,
  input: CommandInput = {},
): Block[] {
  const { items, footer } = pageOf(table.rows, page, { command, input });
  if (items.length === 0) return table.none ? [text(table.none)] : [];
  return [{ type: 'table', columns: table.columns, rows: items }, ...footer];
}
