import type { Provider } from '../../ports/provider.js';
import type { Command } from '../command.js';
import { mailboxDisconnectCommand, rereadCommand } from './change.js';
import { connectCommand, connectFinishCommand } from './connect.js';
import { connectionsCommand, disconnectCommand, reconnectCommand } from './connections.js';
import { mailboxesCommand } from './mailboxes.js';

export function connectionCommands(providers: readonly Provider[]): Command[] {
  return [
    ...providers.map(connectCommand),
    connectFinishCommand,
    connectionsCommand,
    reconnectCommand,
    disconnectCommand,
    mailboxesCommand,
    rereadCommand,
    mailboxDisconnectCommand,
  ];
}
