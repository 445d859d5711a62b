import { heading, note, text } from '../cards/blocks.js';
import type { Block, Card } from '../ports/card.js';
import { matchCommand } from './parse-words.js';
import { flagOf, syntaxOf, usageOf, type CommandSyntax } from './syntax.js';

export interface CommandGroup<C extends CommandSyntax = CommandSyntax> {
  title: string;
  commands: C[];
}

function table(columns: string[], rows: string[][]): Block[] {
  return rows.length > 0 ? [{ type: 'table', columns, rows: rows.map((cells) => ({ cells })) }] : [];
}

function summaries(commands: readonly CommandSyntax[]): Block[] {
  return table(
    ['', ''],
    commands.map((command) => [usageOf(command), command.summary]),
  );
}

export function overviewCard(groups: readonly CommandGroup[], footer: string): Card {
  const sections = groups
    .filter(({ commands }) => commands.length > 0)
    .flatMap(({ title, commands }) => [heading(title), ...summaries(commands)]);
  return { title: 'Renewals', blocks: [...sections, note(footer)] };
}

function commandCard(command: CommandSyntax): Card {
  const { bare, flags } = syntaxOf(command);
  const rows = [
    ...bare.map(({ field, help }) => [field.toUpperCase(), help]),
    ...flags.map(({ field, help, type }) => [`${flagOf(field)}${type === 'switch' ? '' : ' VALUE'}`, help]),
  ].flatMap(([name, help]) => (name && help ? [[name, help]] : []));
  return { title: usageOf(command), blocks: [text(`${command.summary}.`), ...table(['', ''], rows)] };
}

/** The flags of one command, or for a word such as `member` the commands that start with it. */
export function topicCard(commands: readonly CommandSyntax[], words: readonly string[]): Card {
  const topic = words.join(' ').toLowerCase();
  const family = commands.filter(({ name }) => name.startsWith(`${topic} `));
  if (family.length === 0 || commands.some(({ name }) => name === topic))
    return commandCard(matchCommand(commands, words).command);
  return { title: topic, blocks: summaries(family) };
}
