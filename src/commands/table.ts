import { z } from 'zod';
import type { Provider } from '../ports/provider.js';
import { accessCommands } from './access/commands.js';
import { assistantCommands } from './assistants/commands.js';
import { billCommands } from './bills/commands.js';
import { defineCommand, type Command, type Surface } from './command.js';
import { decisionCommands } from './decisions/commands.js';
import { line } from './fields.js';
import { fileCommands } from './files/commands.js';
import { overviewCard, topicCard, type CommandGroup } from './help.js';
import { householdCommands } from './household/commands.js';
import { connectionCommands } from './connections/commands.js';
import { reportCommands } from './reports/commands.js';
import { ruleCommands } from './rules/commands.js';
import { askCommand } from './talk/ask.js';
import { lookup } from './talk/lookup.js';
import { upkeepCommands } from './upkeep/commands.js';

const help = defineCommand({
  name: 'help',
  summary: 'The commands, or the flags of one',
  arguments: ['command...'],
  input: z.object({ command: line().optional() }),
  who: 'member',
  unlisted: true,
  run({ surface, services: { providers } }, { command }) {
    const commands = commandsFor(surface, providers);
    const card = command
      ? topicCard(commands, command.split(' '))
      : overviewCard(
          listedGroups(surface, providers),
          'Type /renewals before each. "help COMMAND" shows its flags. A bill is named by a few letters of its vendor.',
        );
    return Promise.resolve({ card, data: commands.map(({ name, summary }) => ({ name, summary })) });
  },
});

/** The one table that serves the terminal, the chats and the page. */
const groupsOf = (providers: readonly Provider[]): CommandGroup<Command>[] => [
  { title: 'Bills', commands: [askCommand(commandsFor), lookup, ...billCommands, help] },
  { title: 'Decisions', commands: decisionCommands },
  { title: 'Rules', commands: ruleCommands },
  { title: 'Reports', commands: reportCommands },
  { title: 'Mail and statements', commands: [...connectionCommands(providers), ...fileCommands] },
  { title: 'Members and money', commands: householdCommands },
  { title: 'The page and assistants', commands: [...accessCommands, ...assistantCommands] },
  { title: 'Upkeep', commands: upkeepCommands },
];

function runsOn(surface: Surface, { terminalOnly }: Command): boolean {
  return surface === 'terminal' || !terminalOnly;
}

export function commandsFor(surface: Surface, providers: readonly Provider[]): Command[] {
  return groupsOf(providers)
    .flatMap(({ commands }) => commands)
    .filter((command) => runsOn(surface, command));
}

export function listedGroups(surface: Surface, providers: readonly Provider[]): CommandGroup[] {
  return groupsOf(providers).map(({ title, commands }) => ({
    title,
    commands: commands.filter((command) => runsOn(surface, command) && !command.unlisted),
  }));
}
