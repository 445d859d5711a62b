import { button, buttons, countOf, plainCard, text } from './blocks.js';
import type { Card, Person } from '../ports/card.js';

export function getInTouchCard(person: Person): Card {
  return {
    title: `A message is waiting for ${person.name}`,
    blocks: [
      text(
        { mention: person },
        ', I cannot message you directly yet. Send me a direct message, or type /renewals decisions.',
      ),
    ],
  };
}

/** It names no bill, so nothing in it can turn private. */
export function foldCard(count: number, isOneSender: boolean): Card {
  const why = isOneSender
    ? 'They are all for new subscriptions from one sender, which may be junk mail.'
    : 'They came within an hour, so I have not posted them one by one.';
  return {
    title: `${countOf(count, 'more card')} to look at`,
    blocks: [text(why), ...buttons(button('Show the open decisions', 'decisions', {}, { style: 'primary' }))],
  };
}

export function chatTroubleCard(chat: string, cause: string): Card {
  return plainCard(
    `I cannot post in ${chat}`,
    cause,
    'I keep trying. Meanwhile cards go to their owners directly, or by mail.',
  );
}

/** Stands in for a card whose reader may no longer see its bill. */
export function withdrawnCard(): Card {
  return plainCard('This card was withdrawn', 'There is nothing to do here.');
}
