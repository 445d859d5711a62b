import { plainText } from './blocks.js';
import type { Block, Card, CommandInput } from '../ports/card.js';

const MOST_HEADLINES = 50;
const OR = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** What each of a card's answers would say. */
export function answersOn({ blocks }: Card): CommandInput[] {
  const presses = blocks.flatMap((block) => (block.type === 'buttons' ? block.buttons.map(({ press }) => press) : []));
  return presses.filter(({ command }) => command === 'decide').map(({ input }) => input);
}

function linesOf(block: Block): string[] {
  switch (block.type) {
    case 'text':
    case 'note':
      return [plainText(block.line)];
    case 'heading':
      return [block.text];
    case 'quote':
      return block.text.split(/\r?\n/).map((line) => `> ${line}`);
    case 'facts':
      return block.facts.map(({ label, value }) => `${label}: ${plainText(value)}`);
    case 'table':
      return block.rows.map(({ cells }) => `- ${cells.map((cell) => cell.replace(/\.$/, '')).join(', ')}`);
    case 'buttons':
      return [];
  }
}

/** With no buttons, and nothing that a terminal would obey. */
export function cardText({ title, blocks }: Card): string {
  return [title, ...blocks.flatMap(linesOf)]
    .map((line) => line.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' '))
    .join('\n');
}

/** One card in full, or the headlines of several. A mail has no buttons, so it leads to the page. */
export function cardMail(
  cards: readonly Card[],
  pageUrl: string,
  takesReply: boolean,
): { subject: string; text: string } {
  const [only] = cards;
  const isOne = only !== undefined && cards.length === 1;
  const title = isOne ? only.title : `${cards.length} cards to look at`;
  const body = isOne
    ? only.blocks.map((block) => linesOf(block).join('\n'))
    : [
        cards
          .slice(0, MOST_HEADLINES)
          .map((card) => `- ${card.title}`)
          .join('\n'),
      ];
  const offered = isOne && takesReply ? answersOn(only).map(({ choice }) => choice) : [];
  const words = ['Keep', 'Cancel', 'Later', 'Done'].filter((word) => offered.includes(word.toLowerCase()));
  const paragraphs = [
    title,
    ...body,
    words.length > 0 && `To answer, reply with one word: ${OR.format(words)}.`,
    `${words.length > 0 ? 'Or answer' : 'Answer'} on the page: ${pageUrl}/`,
    'This came by mail because no chat could bring it to you.',
  ];
  return { subject: `Renewals: ${title}`, text: `${paragraphs.filter(Boolean).join('\n\n')}\n` };
}
