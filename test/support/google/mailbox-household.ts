import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Card, CommandInput } from '../../../src/ports/card.js';
import { googleClient } from '../../../src/providers/google/client.js';
import type { Call } from '../../../src/commands/command.js';
import { connectionCommands } from '../../../src/commands/connections/commands.js';
import { mailboxJobs } from '../../../src/intake/mailboxes/jobs.js';
import { writeLedger } from '../../../src/ledger/ledger.js';
import type { Member } from '../../../src/ledger/members/members.js';
import type { Services } from '../../../src/ledger/services.js';
import { loadConfig } from '../../../src/platform/config/config.js';
import { drainJobs } from '../../../src/platform/jobs/drain-jobs.js';
import { silentLog } from '../../../src/platform/log.js';
import { loadSecrets } from '../../../src/platform/secrets/secrets.js';
import { google as provider } from '../../../src/providers/google/google.js';
import { testDatabase, testDatabaseEnv } from '../database.js';
import { buildMail } from '../mail-builder.js';
import { connectGmail } from './connect.js';
import { startGoogle } from './google.js';

export const ADA = 'ada@household.example';
export const BEN = 'ben@household.example';

export function receipt(date: string, vendor = 'Fernflix') {
  const text = `Thanks for your payment. We charged $12.99 for your monthly ${vendor} subscription.`;
  return buildMail({
    from: `${vendor} <billing@${vendor.toLowerCase()}.example>`,
    subject: `Your ${vendor} receipt`,
    date,
    text,
  });
}

/** Ada, an admin, and Ben on 1 June 2026, with a real ledger, the Google stand-in and only the mailbox jobs. */
export async function mailboxHousehold(env: Record<string, string> = {}) {
  let now = new Date('2026-06-01T09:00:00Z');
  const clock = () => now;
  const google = await startGoogle({ now: clock });
  onTestFinished(() => google.close());
  const place = await testDatabaseEnv();
  const variables = {
    ...place,
    ...google.env,
    GMAIL_QUOTA_PER_MINUTE: '1000000000',
    RENEWALS_SECRET_KEY: 'a-key-that-serves-only-for-tests',
    ...env,
  };
  const config = loadConfig(variables, join(place['RENEWALS_DATA_DIR']!, '.env'));
  const [database, secrets] = [await testDatabase(place), loadSecrets(config)];
  const clients = new Map([[provider.name, googleClient(config, clock, { pauseMs: 1 })!]]);
  const services: Services = {
    database,
    clock,
    log: silentLog,
    config,
    secrets,
    providers: [provider],
    clients,
    model: null,
  };
  const { ada, ben } = await writeLedger(services, async ({ db }) => ({
    ada: await db.member.update({
      where: { id: 'first' },
      data: { name: 'Ada', nameKey: 'ada', isPlaceholder: false },
    }),
    ben: await db.member.create({ data: { id: 'ben', name: 'Ben', nameKey: 'ben', position: 2 } }),
  }));

  return {
    google,
    services,
    db: database.read,
    ada,
    ben,
    pass: (days: number) => void (now = new Date(now.getTime() + days * 86_400_000)),
    tick: async () => (await drainJobs(database, mailboxJobs(services), silentLog)).failures,
    connect: (address = ADA, member = ada, isPrivate = false) =>
      connectGmail(services, google, address, { memberId: member.id, isPrivate }),
    run: (member: Member, name: string, input: CommandInput = {}, call: Partial<Call> = {}) => {
      const command = connectionCommands([provider]).find((each) => each.name === name)!;
      return command.run({ services, member, surface: 'slack', ...call }, command.input.parse(input));
    },
    /** The messages whose key starts so, each with its card as text. */
    told: async (keyStart: string) => {
      const messages = await database.read.message.findMany({
        where: { key: { startsWith: keyStart } },
        orderBy: { createdAt: 'asc' },
      });
      return messages.map(({ memberId, card }) => ({ to: memberId, title: (JSON.parse(card) as Card).title, card }));
    },
  };
}
