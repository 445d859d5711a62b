import type { types } from '@slack/bolt';
import type { Block, Button, Card, Line } from '../../ports/card.js';
import { fitCard } from '../chat/fit-card.js';
import { clip, oneLine, visible } from '../chat/literal-text.js';
import { rowDetails } from '../chat/row-details.js';
import { mentionOf, mrkdwn } from './mrkdwn.js';

/** Where a card is drawn. It opens each `action_id`, so a press says where its answer belongs. */
export type Place = 'post' | 'reply' | 'modal' | 'home';

type Table = Extract<Block, { type: 'table' }>;

const SECTION_TEXT = 3000;
const FIELD_TEXT = 2000;
const FIELDS_A_SECTION = 10;
const HEADER_TEXT = 150;
const BUTTON_LABEL = 75;
/** Slack states no limit on a whole message, but refuses some that hold little more text than this. */
const MESSAGE_TEXT = 12_000;
const VIEW_TEXT = 40_000;
/** Escaping makes a character five at most, so a piece this long always fits a section. */
const QUOTE_PIECE = /[^]{1,590}/gu;

export function plain(text: string, limit: number): types.PlainTextElement {
  return { type: 'plain_text', text: oneLine(text, limit), emoji: false };
}

function marked(text: string): types.MrkdwnElement {
  return { type: 'mrkdwn', text, verbatim: true };
}

/** Null for a line with nothing in it, which Slack would refuse. */
export function textObject(line: Line): types.PlainTextElement | types.MrkdwnElement | null {
  const object = line.every((span) => typeof span === 'string')
    ? { type: 'plain_text' as const, text: clip(visible(line.join('')), SECTION_TEXT), emoji: false }
    : marked(mrkdwn(line, SECTION_TEXT));
  return object.text.trim() ? object : null;
}

function sectionsOf(lines: readonly string[]): types.KnownBlock[] {
  const texts: string[] = [];
  for (const line of lines) {
    const last = texts.at(-1);
    if (last !== undefined && last.length + line.length < SECTION_TEXT) texts[texts.length - 1] = `${last}\n${line}`;
    else texts.push(line);
  }
  return texts.map((text) => ({ type: 'section', text: marked(text) }));
}

function buttonElement({ label, press, style }: Button, actionId: string): types.Button {
  const value = JSON.stringify(press);
  return { type: 'button', text: plain(label, BUTTON_LABEL), action_id: actionId, value, ...(style && { style }) };
}

function rowText({ columns }: Table, cells: string[], between: string): string {
  const details = rowDetails(columns, cells);
  return mrkdwn([{ strong: cells[0] ?? '' }, details && `${between}${details}`], SECTION_TEXT) || '–';
}

function tableBlocks(table: Table, id: string): types.KnownBlock[] {
  if (!table.rows.some(({ button }) => button))
    return sectionsOf(table.rows.map(({ cells }) => rowText(table, cells, '   ')));
  return table.rows.map(({ cells, button }, index) => ({
    type: 'section',
    text: marked(rowText(table, cells, '\n')),
    ...(button && { accessory: buttonElement(button, `${id}:${index}`) }),
  }));
}

function draw(block: Block, id: string): types.KnownBlock[] {
  switch (block.type) {
    case 'text':
    case 'note': {
      const text = textObject(block.line);
      if (!text) return [];
      return [block.type === 'text' ? { type: 'section', text } : { type: 'context', elements: [text] }];
    }
    case 'heading':
      return [{ type: 'divider' }, { type: 'section', text: marked(mrkdwn([{ strong: block.text }], 300) || '–') }];
    case 'quote': {
      const pieces = block.text
        .trim()
        .split('\n')
        .flatMap((line) => line.match(QUOTE_PIECE) ?? [' ']);
      return sectionsOf(pieces.map((piece) => `> ${mrkdwn([piece], SECTION_TEXT - 2)}`));
    }
    case 'facts': {
      const fields = block.facts.map(({ label, value }) =>
        marked(mrkdwn([{ strong: oneLine(label, 100) }, '\n', ...value], FIELD_TEXT)),
      );
      return Array.from({ length: Math.ceil(fields.length / FIELDS_A_SECTION) }, (_, index) => ({
        type: 'section',
        fields: fields.slice(index * FIELDS_A_SECTION, (index + 1) * FIELDS_A_SECTION),
      }));
    }
    case 'table':
      return tableBlocks(block, id);
    case 'buttons': {
      const elements = block.buttons.map((button, index) => buttonElement(button, `${id}:${index}`));
      return elements.length > 0 ? [{ type: 'actions', elements }] : [];
    }
  }
}

function textLength(blocks: readonly types.KnownBlock[]): number {
  let length = 0;
  JSON.stringify(blocks, (key, value: unknown) => {
    if (key === 'text' && typeof value === 'string') length += value.length;
    return value;
  });
  return length;
}

export function cardBlocks(card: Card, place: Place): types.KnownBlock[] {
  const [mostBlocks, mostText] = place === 'post' || place === 'reply' ? [50, MESSAGE_TEXT] : [100, VIEW_TEXT];
  return fitCard(
    card,
    ({ title, blocks }): types.KnownBlock[] => [
      { type: 'header', text: plain(title, HEADER_TEXT) },
      ...blocks.flatMap((block, index) => draw(block, `${place}:${index}`)),
    ],
    (blocks) => blocks.length <= mostBlocks && textLength(blocks) <= mostText,
  );
}

/** Slack notifies from the top-level text alone, so the mentions are repeated there. */
function notification({ title, blocks }: Card): string {
  const spans = blocks.flatMap((block) => {
    if (block.type === 'facts') return block.facts.flatMap(({ value }) => value);
    return 'line' in block ? block.line : [];
  });
  const mentions = spans.flatMap((span) =>
    typeof span === 'object' && 'mention' in span ? (mentionOf(span.mention.slackId) ?? []) : [],
  );
  // This text has no `verbatim`, so an address in it is broken up before Slack can make it a link.
  const headline = mrkdwn([oneLine(title, 300)], 1500).replace(/:(?=\/\/)|\.(?=[a-z]{2})|@(?=\w)/gi, '$&\u200b');
  return [...[...new Set(mentions)].slice(0, 20), headline].join(' ');
}

export function messageFor(card: Card, place: 'post' | 'reply'): { text: string; blocks: types.KnownBlock[] } {
  return { text: notification(card), blocks: cardBlocks(card, place) };
}
