import { note } from '../../cards/blocks.js';
import type { Block, Button, Card, Line } from '../../ports/card.js';
import { clip } from './literal-text.js';

interface Room {
  blocks: number;
  rows: number;
  characters: number;
}

const ROOMS: Room[] = [
  { blocks: 100, rows: 100, characters: 10_000 },
  { blocks: 90, rows: 40, characters: 6000 },
  { blocks: 45, rows: 25, characters: 3000 },
  { blocks: 45, rows: 15, characters: 600 },
  { blocks: 30, rows: 15, characters: 200 },
  { blocks: 20, rows: 5, characters: 200 },
  { blocks: 10, rows: 3, characters: 100 },
];
const SMALLEST_ROOM: Room = { blocks: 4, rows: 1, characters: 80 };

const MOST_BUTTONS = 25;
const MOST_SPANS = 40;
const LONGEST_CELL = 300;
/** Slack's limit on a button's value. */
const LONGEST_PRESS = 2000;

function canBeCarried({ press }: Button): boolean {
  return JSON.stringify(press).length <= LONGEST_PRESS;
}

/** Each span is cut by itself, so that a long name leaves the words after it standing. */
function cutLine(line: Line, characters: number): Line {
  return line.slice(0, MOST_SPANS).map((span) => {
    if (typeof span === 'string') return clip(span, characters);
    return 'strong' in span ? { strong: clip(span.strong, characters) } : span;
  });
}

function leftOut(count: number): Block[] {
  return count > 0 ? [note(`${count.toLocaleString('en-US')} more did not fit here.`)] : [];
}

function cutBlock(block: Block, { rows, characters }: Room): Block[] {
  switch (block.type) {
    case 'text':
    case 'note':
      return [{ ...block, line: cutLine(block.line, characters) }];
    case 'heading':
    case 'quote':
      return [{ ...block, text: clip(block.text, characters) }];
    case 'facts': {
      const facts = block.facts
        .slice(0, rows)
        .map(({ label, value }) => ({ label, value: cutLine(value, Math.min(characters, LONGEST_CELL)) }));
      return [{ ...block, facts }, ...leftOut(block.facts.length - rows)];
    }
    case 'table': {
      const shown = block.rows.slice(0, rows).map(({ cells, button }) => ({
        cells: cells.map((cell) => clip(cell, Math.min(characters, LONGEST_CELL))),
        button: button && canBeCarried(button) ? button : undefined,
      }));
      return [{ ...block, rows: shown }, ...leftOut(block.rows.length - rows)];
    }
    case 'buttons':
      return [{ ...block, buttons: block.buttons.filter(canBeCarried).slice(0, MOST_BUTTONS) }];
  }
}

/** The middle goes first: a card opens with what happened, and ends with its buttons. */
function cutCard({ title, blocks }: Card, room: Room): Card {
  const excess = blocks.length - room.blocks;
  const tail = Math.ceil(room.blocks / 3);
  const kept =
    excess > 0 ? [...blocks.slice(0, room.blocks - tail), ...leftOut(excess), ...blocks.slice(-tail)] : blocks;
  return { title, blocks: kept.flatMap((block) => cutBlock(block, room)) };
}

/** Draws the card, cut no further than it takes to fit a platform's limits. What is left out is said. */
export function fitCard<T>(card: Card, draw: (card: Card) => T, fits: (drawn: T) => boolean): T {
  for (const room of ROOMS) {
    const drawn = draw(cutCard(card, room));
    if (fits(drawn)) return drawn;
  }
  return draw(cutCard(card, SMALLEST_ROOM));
}
