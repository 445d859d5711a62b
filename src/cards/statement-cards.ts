import type { Block, Card } from '../ports/card.js';
import { formatDate } from '../values/dates.js';
import { button, buttons, text } from './blocks.js';

interface Offered {
  id: string;
  fileName: string;
  sender: string;
  date: string;
}

/** A private mailbox's statements stay private, so there is nothing to choose. */
export function statementBlocks({ id, fileName, sender, date }: Offered, isPrivate: boolean): Block[] {
  return [
    text({ strong: sender }, ` sent ${fileName} on ${formatDate(date)}.`),
    ...buttons(
      button('Import', 'statements import', { id }, { style: 'primary' }),
      !isPrivate && button('Import privately', 'statements import', { id, private: true }),
      button('Not my bank', 'statements ignore', { id }),
    ),
  ];
}

export const MIND_THE_SENDER = 'Import one only if its sender is your bank: its lines are taken as what you paid.';

export function statementCard(offered: Offered, isPrivate: boolean): Card {
  return { title: 'A statement came by mail', blocks: [text(MIND_THE_SENDER), ...statementBlocks(offered, isPrivate)] };
}
