import { once } from 'node:events';
import { z } from 'zod';
import { assistantNameField, refuseMemberName } from '../commands/assistants/assistant-name.js';
import { readLedger } from '../ledger/ledger.js';
import { terminalMember } from '../ledger/terminal-member.js';
import { defineProgramCommand } from '../surfaces/cli/program-command.js';
import { withServices } from './open-services.js';

export const mcpCommand = defineProgramCommand({
  name: 'mcp',
  summary: 'Serve an advising assistant over standard input and output',
  input: z.object({ name: assistantNameField }),
  run: ({ actingAs }, { name }) =>
    withServices({ leaveNoTrace: false }, async (services) => {
      const reading = await readLedger(services);
      const member = await terminalMember(reading, actingAs, { isAssistant: true });
      await refuseMemberName(reading, name);
      const { serveOverStdio } = await import('../surfaces/mcp/stdio.js');
      const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
      await serveOverStdio(services, { memberId: member.id, name }, signalled);
      return null;
    }),
});
