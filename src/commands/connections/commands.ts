import type { Provider } from '../../ports/provider.js';
import type { Command } from '../command.js';
import { disconnectCommand, rereadCommand } from './change.js';
import { connectCommand, connectFinishCommand } from './connect.js';
import { mailboxesCommand } from './mailboxes.js';

export function connectionCommands(providers: readonly Provider[]): Command[] {
  return [...providers.map(connectCommand), connectFinishCommand, mailboxesCommand, rereadCommand, disconnectCommand];
}
