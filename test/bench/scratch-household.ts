import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openServices } from '../../src/app/open-services.js';
import { runCommand } from '../../src/commands/run-command.js';
import { readLedger } from '../../src/ledger/ledger.js';
import { actingMember } from '../../src/ledger/members/members.js';
import { loadConfig } from '../../src/platform/config/config.js';
import { connectGmail } from '../support/google/connect.js';
import { startGoogle } from '../support/google/google.js';

/** A household in a scratch folder whose members each have a connected mailbox, for the built program to run on. */
export async function scratchHousehold(names: string[], now: string, more: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'renewals-bench-'));
  const google = await startGoogle();
  const env = {
    RENEWALS_DATA_DIR: folder,
    RENEWALS_NOW: now,
    GMAIL_QUOTA_PER_MINUTE: '1000000000',
    ...google.env,
    ...more,
  };
  const services = await openServices(loadConfig({ ...env, RENEWALS_LOG_LEVEL: 'silent' }, join(folder, '.env')));
  for (const name of names) {
    const admin = await actingMember(await readLedger(services), undefined);
    await runCommand(
      { services, member: admin, surface: 'terminal' },
      { command: 'member add', input: { name, slack: `U${name.toUpperCase()}` } },
    );
    const { id: memberId } = await actingMember(await readLedger(services), name);
    await connectGmail(services, google, `${name.toLowerCase()}@home.example`, { memberId });
  }
  return {
    env,
    google,
    services,
    async close() {
      await services.database.close();
      await google.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Distinct made-up names that share no word, such as "Bakaro". */
export function madeUpName(index: number) {
  const syllable = (position: number) => {
    const digit = Math.floor((index * 7919 + 13) / 60 ** position) % 60;
    return `${'bdfgklmnprtv'[digit % 12]}${'aeiou'[digit % 5]}`;
  };
  const name = `${syllable(0)}${syllable(1)}${syllable(2)}`;
  return `${name[0]!.toUpperCase()}${name.slice(1)}`;
}
