import type { CommandInput, Press } from '../../ports/card.js';
import { says } from '../../talk/vocabulary.js';
import { wordsIn } from '../../talk/words.js';
import { Refusal } from '../../values/refusal.js';
import { checkInput } from '../check-input.js';
import type { Command } from '../command.js';
import { matchCommand, parseWords, splitWords } from '../parse-words.js';
import { flagOf, syntaxOf } from '../syntax.js';

/** The commands that only read, as `budget` does with no input. Any other is offered as a button. */
const READING = new Set(
  `help list upcoming show search totals deadlines possible decisions proposals brief why owes rules members settings
   accounts imports connections mailboxes corrections preview`.split(/\s+/),
);

export function onlyReads({ command, input }: Press): boolean {
  return READING.has(command) || (command === 'budget' && Object.keys(input).length === 0);
}

export function hasFlags(text: string): boolean {
  return splitWords(text).some((word) => /^--[a-z]/.test(word));
}

/** "Cancel it" and "cancel the gym?" are sentences, though a few letters of each may fit a bill's name. */
export function isSentence({ command, input }: Press, text: string, isWholeName: (typed: string) => boolean): boolean {
  if (command === 'ask' || hasFlags(text)) return false;
  if (text.trimEnd().endsWith('?')) return true;
  const typed = String(input['bill'] ?? input['vendor'] ?? '');
  const words = wordsIn(typed).map((word) => word.text);
  const isLoose = words.some((word) => says(command === 'add' ? 'filler' : 'neverAName', word));
  // The form for a new bill takes any name, but not a price with it.
  if (command === 'add') return words.length > 1 && (isLoose || /\d[.,]\d|\p{Sc}|\d.*(?:ly|month|year)\b/u.test(typed));
  return isLoose && !isWholeName(typed);
}

/** The command that these words spell, if they do. */
export function typedPress(commands: readonly Command[], text: string): Press | null {
  try {
    const { command, rest } = matchCommand(commands, splitWords(text));
    const input = parseWords(command, rest, true);
    checkInput(command, input);
    return { command: command.name, input };
  } catch (error) {
    if (error instanceof Refusal && !hasFlags(text)) return null;
    throw error;
  }
}

function quoted(value: CommandInput[string]): string {
  return [value]
    .flat()
    .map(String)
    .map((word) => (/^[\w.,:/-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`))
    .join(' ');
}

/** What to type in a terminal in place of a button. */
export function commandLine(commands: readonly Command[], { command: name, input }: Press): string {
  const command = commands.find((each) => each.name === name);
  const { bare, flags } = command ? syntaxOf(command) : { bare: [], flags: [] };
  const values = bare.flatMap(({ field }) => (input[field] === undefined ? [] : quoted(input[field])));
  const options = flags.flatMap(({ field, help, type }) => {
    const value = input[field];
    return value === undefined || !help ? [] : type === 'switch' ? flagOf(field) : `${flagOf(field)} ${quoted(value)}`;
  });
  return [name, ...values, ...options].join(' ');
}
