import type { Block, Button, Card, Line } from '../../ports/card.js';
import { fitCard } from '../chat/fit-card.js';
import { oneLine, webLink } from '../chat/literal-text.js';
import { rowDetails } from '../chat/row-details.js';
import { lineElements, type Element, type MentionEntity } from './teams-text.js';

/** Where a card is drawn. Each button carries it, so a press says where its answer belongs. */
export type Place = 'post' | 'reply' | 'dialog';

export interface AdaptiveCard {
  type: 'AdaptiveCard';
  version: '1.5';
  body: Element[];
  refresh?: { action: Element };
  msteams: { width: 'Full'; entities: MentionEntity[] };
}

/** Teams counts a message in UTF-16, and refuses one of about 100 KB. */
const MOST_BYTES = 72_000;
/** More than this squeezes their labels, and from the seventh on Teams hides them in a menu. */
const BUTTONS_A_ROW = 4;
const LABEL_TEXT = 75;
/** Leaves room for the host, which a link's button always names. */
const LINK_TEXT = 40;

export function adaptiveCard(body: Element[], entities: MentionEntity[]): AdaptiveCard {
  return { type: 'AdaptiveCard', version: '1.5', body, msteams: { width: 'Full', entities } };
}

export function titleElements(title: string): Element[] {
  return lineElements([oneLine(title, 300)], [], { weight: 'Bolder', size: 'Medium' });
}

/** What is carried sits under one key, since Teams adds a form's answers beside it. A dialog takes only `Action.Submit`. */
export function actionOf(label: string, place: Place, carried: object, opensDialog: boolean = false): Element {
  const title = oneLine(label, LABEL_TEXT);
  const data = { renewals: { place, ...carried } };
  if (opensDialog) return { type: 'Action.Submit', title, data: { ...data, msteams: { type: 'task/fetch' } } };
  return place === 'dialog'
    ? { type: 'Action.Submit', title, data }
    : { type: 'Action.Execute', title, verb: 'press', data };
}

function actionSet(buttons: readonly Button[], place: Place): Element {
  // A private reply turns into the form, but a posted card must stay as it is.
  const actions = buttons.map(({ label, press, opensForm }) =>
    actionOf(label, place, { press }, opensForm && place === 'post'),
  );
  return { type: 'ActionSet', actions };
}

/** Links within text have been dead in some Teams clients, so each has a button as well. */
function linkButtons(line: Line): Element[] {
  const actions = line.flatMap((span) => {
    const link =
      typeof span === 'object' && 'link' in span && webLink({ ...span, label: oneLine(span.label, LINK_TEXT) });
    return link ? { type: 'Action.OpenUrl', title: link.label, url: link.url } : [];
  });
  return actions.length > 0 ? [{ type: 'ActionSet', actions: actions.slice(0, BUTTONS_A_ROW) }] : [];
}

function column(width: string | number, items: Element[]): Element {
  return { type: 'Column', width, items };
}

function draw(block: Block, place: Place, mentions: MentionEntity[]): Element[] {
  switch (block.type) {
    case 'text':
      return [...lineElements(block.line, mentions), ...linkButtons(block.line)];
    case 'note':
      return lineElements(block.line, mentions, { size: 'Small', isSubtle: true });
    case 'heading':
      return lineElements([{ strong: block.text }], mentions).map((each) => ({
        ...each,
        spacing: 'Medium',
        separator: true,
      }));
    case 'quote': {
      // Clients differ on line breaks within a run, so each line is an element.
      const lines = block.text.trim().split('\n');
      const items = lines.flatMap((line, index) =>
        lineElements([line.trim()], mentions).map((each) => ({
          ...each,
          spacing: lines[index - 1]?.trim() ? 'None' : 'Default',
        })),
      );
      return items.length > 0 ? [{ type: 'Container', style: 'emphasis', items }] : [];
    }
    case 'facts':
      return block.facts.map(({ label, value }, index) => ({
        type: 'ColumnSet',
        spacing: index === 0 ? 'Default' : 'Small',
        columns: [
          column(1, lineElements([{ strong: oneLine(label, 100) }], mentions)),
          column(2, [...lineElements(value, mentions), ...linkButtons(value)]),
        ],
      }));
    case 'table':
      return block.rows.flatMap(({ cells, button }): Element | Element[] => {
        const name = { strong: cells[0] ?? '' };
        const details = rowDetails(block.columns, cells);
        if (!button)
          return lineElements([name, details && `  ·  ${details}`], mentions).map((each) => ({
            ...each,
            spacing: 'Small',
          }));
        const words = [name, details]
          .flatMap((span) => lineElements([span], mentions))
          .map((each) => ({ ...each, spacing: 'None' }));
        return {
          type: 'ColumnSet',
          separator: true,
          columns: [column('stretch', words), column('auto', [actionSet([button], place)])],
        };
      });
    case 'buttons': {
      const rows = Math.ceil(block.buttons.length / BUTTONS_A_ROW);
      const start = (row: number): number => Math.ceil((row * block.buttons.length) / rows);
      return Array.from({ length: rows }, (_, row) =>
        actionSet(block.buttons.slice(start(row), start(row + 1)), place),
      );
    }
  }
}

/** A bot cannot read a channel's history. So a new post reports where it stands as soon as anybody looks at it. */
export function reportingItself(card: AdaptiveCard, messageId: string): AdaptiveCard {
  return { ...card, refresh: { action: actionOf('Refresh', 'post', { messageId }) } };
}

export function drawCard(card: Card, place: Place): AdaptiveCard {
  return fitCard(
    card,
    ({ title, blocks }) => {
      const mentions: MentionEntity[] = [];
      return adaptiveCard(
        [...titleElements(title), ...blocks.flatMap((block) => draw(block, place, mentions))],
        mentions,
      );
    },
    (drawn) => JSON.stringify(drawn).length * 2 <= MOST_BYTES,
  );
}
