import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Ledger } from '../ledger/ledger.js';
import { recordModelSpend } from '../ledger/model-spend.js';
import type { Services } from '../ledger/services.js';
import { createClock, type Clock } from '../platform/clock.js';
import { loadConfig, type Config } from '../platform/config.js';
import { openDatabase, type Database } from '../platform/database.js';
import { createLog } from '../platform/log.js';
import { sweepScratch } from '../platform/scratch.js';
import { loadSecrets } from '../platform/secrets.js';

/** Reads the settings, and removes the copies that a crash left in the data folder. */
export function startUp(): Config {
  const config = loadConfig();
  sweepScratch(config.dataDir);
  return config;
}

/** Opens the ledger, and the client of each service that is configured. The caller closes `database`. */
export async function openServices(config: Config, clock: Clock = createClock(config.now)): Promise<Services> {
  return servicesOn(await openDatabase(config), config, clock);
}

export async function servicesOn(database: Database, config: Config, clock: Clock): Promise<Services> {
  const ledger: Ledger = { database, clock, log: createLog(config.logLevel) };
  const secrets = loadSecrets(config);
  const { google, claude } = config;
  const unitsPerMinute = config.gmailQuotaPerMinute ?? undefined;
  return {
    ...ledger,
    config,
    secrets,
    accounts:
      google &&
      (await import('../clients/google/google-accounts.js')).googleAccounts(google, secrets, {
        now: clock,
        unitsPerMinute,
      }),
    claude:
      claude &&
      (await import('../clients/claude/claude.js')).createClaude(claude, {
        onUsage: (cost) => recordModelSpend(ledger, cost),
      }),
  };
}

/** With `leaveNoTrace`, a household that does not exist yet is stood in for by a scratch ledger. */
export async function withServices<T>(
  { leaveNoTrace }: { leaveNoTrace: boolean },
  work: (services: Services) => Promise<T>,
): Promise<T> {
  const config = startUp();
  const absent =
    leaveNoTrace &&
    !config.databaseUrl &&
    !existsSync((await import('../platform/database/sqlite.js')).ledgerFileOf(config.dataDir));
  const scratch = absent ? await mkdtemp(join(tmpdir(), 'renewals-')) : null;
  try {
    const services = await openServices(scratch ? { ...config, dataDir: scratch } : config);
    return await work(services).finally(() => services.database.close());
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}
