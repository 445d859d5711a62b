import { z } from 'zod';
import { readLedger } from '../ledger/ledger.js';
import { actingMember } from '../ledger/members/members.js';
import { releaseVersion } from '../platform/release.js';
import { defineProgramCommand } from '../surfaces/cli/program-command.js';
import type { Program } from '../surfaces/cli/run-cli.js';
import { teamsPackageCommand } from '../surfaces/teams/package-command.js';
import { demoCommand } from './demo/command.js';
import { mcpCommand } from './mcp-command.js';
import { withServices } from './open-services.js';
import { operationsCommands } from './operations-commands.js';
import { PROVIDERS } from './providers.js';

const serve = defineProgramCommand({
  name: 'serve',
  summary: 'Run the service and its local page',
  input: z.object({}),
  run: ({ terminal, json, actingAs }) =>
    withServices({ leaveNoTrace: false }, async (services) => {
      const audience = { output: json ? process.stderr : process.stdout, actingAs };
      await (await import('./serve.js')).serve(services, (line) => terminal.print(line), audience);
      return null;
    }),
});

const tick = defineProgramCommand({
  name: 'tick',
  summary: 'Run the daily pass now, and post and send what waits',
  input: z.object({}),
  run: ({ actingAs }) =>
    withServices({ leaveNoTrace: false }, async (services) => {
      const ledger = await readLedger(services);
      const member = await actingMember(ledger, actingAs);
      const connections = await (await import('./open-chats.js')).openChats(services);
      return (await import('./tick.js')).tick(
        services,
        connections.map(({ chat }) => chat),
        member,
      );
    }),
});

export const program: Program = {
  version: releaseVersion,
  withServices,
  providers: PROVIDERS,
  commands: [serve, tick, demoCommand, mcpCommand, ...operationsCommands, teamsPackageCommand],
};
