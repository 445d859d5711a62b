import { z } from 'zod';
import { flag } from '../commands/fields.js';
import { readLedger } from '../ledger/ledger.js';
import { terminalMember } from '../ledger/members/terminal-member.js';
import { createClock } from '../platform/clock.js';
import { defineProgramCommand, type ProgramCommand } from '../surfaces/cli/program-command.js';
import { startUp, withServices } from './open-services.js';

const path = z.string().min(1, 'is empty');

const setup = defineProgramCommand({
  name: 'setup',
  summary: 'Connect Slack or Teams, Gmail and Claude, step by step',
  input: z.object({}),
  run: async (invocation) => (await import('./setup/setup-command.js')).setUpInTerminal(invocation),
});

const doctor = defineProgramCommand({
  name: 'doctor',
  summary: 'Check every connection, the ledger and the disk, and say how to mend each fault',
  input: z.object({}),
  run: async ({ actingAs }) => (await import('./doctor/doctor.js')).doctor(startUp, actingAs),
});

const backup = defineProgramCommand({
  name: 'backup',
  summary: 'Write the whole ledger to one file, even while the service runs',
  arguments: ['file'],
  input: z.object({ file: path }),
  async run(_invocation, { file }) {
    const config = startUp();
    return (await import('./backup/back-up.js')).backUp(config, file, createClock(config.now)());
  },
});

const restore = defineProgramCommand({
  name: 'restore',
  summary: 'Make the ledger what a backup holds',
  arguments: ['file'],
  input: z.object({ file: path, force: flag('overwrite the ledger that is here') }),
  async run(_invocation, { file, force = false }) {
    const config = startUp();
    return (await import('./backup/restore.js')).restore(config, createClock(config.now), file, force);
  },
});

const exportCommand = defineProgramCommand({
  name: 'export',
  summary: 'Write the bills, or their charges, as CSV or JSON',
  input: z.object({
    format: z.enum(['csv', 'json']).optional().describe('csv, unless the file ends in .json'),
    out: path.optional().describe('the file to write, in place of standard output'),
    charges: flag('each charge with its invoice number, tax, owner and a link to its mail'),
    invoices: flag('a zip with the charges of --month, their invoices, and a list of those that have none'),
    month: z
      .string()
      .regex(/^\d{4}-(0[1-9]|1[0-2])$/, 'must be a month such as 2026-03')
      .optional()
      .describe('only the charges of this month, such as 2026-03'),
  }),
  run: ({ actingAs, json }, input) =>
    withServices({ leaveNoTrace: true }, async (services) => {
      const ledger = await readLedger(services);
      const member = await terminalMember(ledger, actingAs ?? services.config.member);
      if (input.invoices)
        return (await import('../commands/upkeep/month-zip.js')).exportMonthZip(services, member, input);
      const { runExport } = await import('../commands/upkeep/export.js');
      return runExport(
        ledger,
        member,
        { ...input, json, dataDir: services.config.dataDir, providers: services.providers },
        process.stdout,
      );
    }),
});

export const operationsCommands: ProgramCommand[] = [setup, doctor, backup, restore, exportCommand];
