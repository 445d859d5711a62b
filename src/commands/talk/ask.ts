import { z } from 'zod';
import { note } from '../../cards/blocks.js';
import { cardText } from '../../cards/card-mail.js';
import type { Block, Button } from '../../ports/card.js';
import type { Provider } from '../../ports/provider.js';
import { defineCommand, type Command, type Surface } from '../command.js';
import { converse } from './converse.js';
import { commandLine, onlyReads } from './exact-command.js';

function buttonsIn(block: Block): Button[] {
  if (block.type === 'buttons') return block.buttons;
  return block.type === 'table' ? block.rows.flatMap(({ button }) => button ?? []) : [];
}

/** A terminal has no buttons. */
function linesToType(commands: readonly Command[], blocks: readonly Block[]): Block[] {
  return blocks
    .flatMap(buttonsIn)
    .filter(({ press, opensForm }) => !opensForm && !onlyReads(press) && press.command !== 'lookup')
    .map(({ label, press }) => note(`${label}: renewals ${commandLine(commands, press)}`));
}

/** It is given the table, of which it is itself a part. */
export function askCommand(commandsFor: (surface: Surface, providers: readonly Provider[]) => Command[]): Command {
  return defineCommand({
    name: 'ask',
    summary: 'Ask in plain words; it changes nothing',
    arguments: ['text...'],
    input: z.object({ text: z.string().optional().describe('such as "what is due next week?"') }),
    who: 'member',
    async run(call, { text = '' }) {
      const commands = commandsFor(call.surface, call.services.providers);
      const { card: said, isOffer } = await converse(call, commands, text);
      const hints = isOffer && call.surface === 'terminal' ? linesToType(commands, said.blocks) : [];
      const card = { ...said, blocks: [...said.blocks, ...hints] };
      return { card, data: { reply: cardText(card) } };
    },
  });
}
