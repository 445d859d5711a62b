import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { z } from 'zod';
import { assistantNameField, refuseMemberName } from '../commands/assistants/assistant-name.js';
import { flag } from '../commands/fields.js';
import { findHousehold } from '../ledger/household.js';
import { readLedger } from '../ledger/ledger.js';
import { terminalMember } from '../ledger/members/terminal-member.js';
import { loadConfig, type Config } from '../platform/config/config.js';
import { defineProgramCommand } from '../surfaces/cli/program-command.js';
import { Refusal } from '../values/refusal.js';
import { withServices } from './open-services.js';

/** An assistant would else tell its user that they have no bills. */
function noLedger({ databaseUrl, dataDir }: Config): Refusal {
  return new Refusal(
    `There is no ledger in ${databaseUrl ? 'the database that DATABASE_URL names' : dataDir}. ` +
      `An assistant's program reads no .env of yours: run "renewals mcp --print-config" where you run Renewals, and give it what that prints.`,
  );
}

/** A desktop client has neither a shell's PATH nor a working folder, so every path is whole and every setting is given. */
function clientConfig({ dataDir, databaseUrl }: Config, flags: string[]): object {
  const renewals = {
    command: process.execPath,
    args: [realpathSync(process.argv[1] ?? ''), 'mcp', ...flags],
    env: { RENEWALS_DATA_DIR: dataDir, ...(databaseUrl && { DATABASE_URL: databaseUrl }) },
  };
  return { mcpServers: { renewals } };
}

export const mcpCommand = defineProgramCommand({
  name: 'mcp',
  summary: 'Serve an advising assistant over standard input and output',
  input: z.object({
    name: assistantNameField,
    printConfig: flag("print the JSON for an assistant's settings instead"),
  }),
  async run({ actingAs, json }, { name, printConfig }) {
    const config = loadConfig();
    const { withSnapshot } = await import('../platform/backup/take-snapshot.js');
    if (!(await withSnapshot(config, async () => true))) throw noLedger(config);
    return withServices({ leaveNoTrace: false }, async (services) => {
      const ledger = await readLedger(services);
      if (!(await findHousehold(ledger.db))) throw noLedger(config);
      const member = await terminalMember(ledger, actingAs, { isAssistant: true });
      await refuseMemberName(ledger, name);
      if (printConfig) {
        const flags = [...(member.isPlaceholder ? [] : ['--as', member.name]), ...(name ? ['--name', name] : [])];
        process.stdout.write(`${JSON.stringify(clientConfig(config, flags), null, json ? 0 : 2)}\n`);
        return null;
      }
      const { serveOverStdio } = await import('../surfaces/mcp/stdio.js');
      const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
      await serveOverStdio(services, { memberId: member.id, name }, signalled);
      return null;
    });
  },
});
