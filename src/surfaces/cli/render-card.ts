import { plainText } from '../../cards/blocks.js';
import type { Block, Card } from '../../ports/card.js';

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6]/g;

/** Text from a mail must not move the cursor, recolour the screen or turn a line around. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

function widthOf(text: string): number {
  return text.length + (text.match(WIDE)?.length ?? 0);
}

function aligned(rows: readonly string[][]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  return cells.map((row) =>
    `  ${row.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell))).join('  ')}`.trimEnd(),
  );
}

function linesOf(block: Block): string[] {
  switch (block.type) {
    case 'text':
    case 'note':
      return [printable(plainText(block.line))];
    case 'heading':
      return ['', printable(block.text)];
    case 'quote':
      return block.text.split(/\r?\n/).map((line) => `  | ${printable(line)}`);
    case 'facts':
      return aligned(block.facts.map(({ label, value }) => [label, plainText(value)]));
    case 'table': {
      const header = block.columns.some(Boolean) ? [block.columns.map((column) => column.toUpperCase())] : [];
      return aligned([...header, ...block.rows.map(({ cells }) => cells)]);
    }
    case 'buttons':
      return [];
  }
}

export function renderCard({ title, blocks }: Card): string {
  return [printable(title), ...blocks.flatMap(linesOf)].join('\n');
}
