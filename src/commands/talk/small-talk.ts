import { button, buttons, plainCard, text } from '../../cards/blocks.js';
import type { Block, Card } from '../../ports/card.js';
import { wordsIn } from '../../talk/words.js';
import { vocabulary } from '../../talk/vocabulary.js';
import { findByName, slipsBetween } from '../../values/name-search.js';
import type { Command } from '../command.js';
import { syntaxOf, usageOf } from '../syntax.js';
import { onlyReads } from './exact-command.js';

export const LONGEST_QUESTION = 500;
const NEAREST = 3;
const USUAL = ['upcoming', 'decisions', 'totals'];

const EXAMPLES = text(
  'Ask me such things as "what is due next week?", "how much is the gym?" or "what needs deciding?". "help" lists the commands.',
);

export function introduction(title: string): Card {
  const starts = buttons(
    button('What is coming', 'upcoming'),
    button('What needs deciding', 'decisions'),
    button('All commands', 'help'),
  );
  return { title, blocks: [EXAMPLES, ...starts] };
}

export const thanksCard = (): Card => plainCard('You are welcome');

export const tooLongCard = (): Card =>
  plainCard('That is too long for me', `Ask one thing, in ${LONGEST_QUESTION} characters at most.`);

/** The command that one word is a slip for. */
export function mistypedCommand(commands: readonly Command[], typed: string): Command | null {
  const [word, more] = wordsIn(typed);
  if (!word || more || word.text.length < 4 || vocabulary().known.has(word.text)) return null;
  const near = findByName(word.text, commands, ({ name }) => name).suggestion;
  return near && slipsBetween(word.text, near.name) <= 2 ? near : null;
}

/** Those whose name or summary shares most with the words. */
function nearestCommands(commands: readonly Command[], typed: string): Command[] {
  const stemsOf = (words: string): string[] =>
    wordsIn(words).flatMap((word) => (word.text.length > 3 ? word.text.slice(0, 5) : []));
  const stems = new Set(
    stemsOf(typed).filter(
      (stem) => !['what', 'bill', 'bills', 'that', 'this', 'with', 'your', 'from', 'when', 'which'].includes(stem),
    ),
  );
  const shared = (words: string): number => new Set(stemsOf(words).filter((stem) => stems.has(stem))).size;
  return commands
    .filter(({ unlisted, name }) => !unlisted && name !== 'ask')
    .map((command) => ({
      command,
      score: 3 * shared(command.name) + shared(command.summary) + (USUAL.includes(command.name) ? 0.5 : 0),
    }))
    .toSorted((a, b) => b.score - a.score)
    .slice(0, NEAREST)
    .map(({ command }) => command);
}

function commandTable(commands: readonly Command[]): Block {
  const rows = commands.map((command) => {
    const { name } = command;
    const runsBare =
      onlyReads({ command: name, input: {} }) && !syntaxOf(command).bare.some(({ required }) => required);
    return {
      cells: [usageOf(command), command.summary],
      button: runsBare ? button('Show', name) : button('How', 'help', { command: name }),
    };
  });
  return { type: 'table', columns: ['', ''], rows };
}

export function notUnderstood(commands: readonly Command[], typed: string, first: Block[] = []): Card {
  const slip = mistypedCommand(commands, typed);
  const blocks = slip
    ? [text(`Did you mean "${slip.name}"?`), commandTable([slip])]
    : [...first, text('The nearest commands:'), commandTable(nearestCommands(commands, typed)), EXAMPLES];
  return { title: 'I did not understand that', blocks };
}
