import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { LedgerStore } from '../ledger/ledger.js';
import { metered } from '../ledger/history/model-spend.js';
import type { Services } from '../ledger/services.js';
import { createClock, type Clock } from '../platform/clock.js';
import { loadConfig, type Config } from '../platform/config/config.js';
import { openDatabase, type Database } from '../platform/database/database.js';
import { createLog } from '../platform/log.js';
import { sweepScratch } from '../platform/files/scratch.js';
import { loadSecrets } from '../platform/secrets/secrets.js';
import { storedParts, withStoredParts } from '../platform/setup/stored-settings.js';
import type { Client, Provider } from '../ports/provider.js';
import { MODEL_PROVIDERS, PROVIDERS } from './providers.js';

/** Reads the settings, and removes the copies that a crash left in the data folder. */
export function startUp(): Config {
  const config = loadConfig();
  sweepScratch(config.dataDir);
  return config;
}

/** Opens the ledger, and the client of each service that is configured. The caller closes `database`. */
export async function openServices(config: Config, clock: Clock = createClock(config.now)): Promise<Services> {
  const database = await openDatabase(config);
  try {
    return servicesOn(database, withStoredParts(config, await storedParts(database.read, config)), clock);
  } catch (error) {
    await database.close();
    throw error;
  }
}

type Configured = Pick<Services, 'config' | 'providers' | 'clients' | 'model'>;

function configured(store: LedgerStore, providers: readonly Provider[], config: Config): Configured {
  const model = MODEL_PROVIDERS.map((provider) => provider.open(config)).find(Boolean);
  return { config, ...openProviders(providers, config, store.clock), model: model ? metered(store, model) : null };
}

export function servicesOn(database: Database, config: Config, clock: Clock): Services {
  const store: LedgerStore = { database, clock, log: createLog(config.logLevel) };
  return { ...store, secrets: loadSecrets(config), ...configured(store, PROVIDERS, config) };
}

/** What `services` must become to follow the settings in the ledger. Null while it does. */
export async function changedSettings(services: Services): Promise<Configured | null> {
  const config = withStoredParts(services.config, await storedParts(services.database.read, services.config));
  return config === services.config ? null : configured(services, services.providers, config);
}

export function openProviders(
  providers: readonly Provider[],
  config: Config,
  clock: Clock,
): Pick<Services, 'providers' | 'clients'> {
  const clients = new Map<string, Client>();
  for (const provider of providers) {
    const client = provider.open(config, clock);
    if (client) clients.set(provider.name, client);
  }
  return { providers, clients };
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
    !existsSync((await import('../platform/database/sqlite/connect.js')).ledgerFileOf(config.dataDir));
  const scratch = absent ? await mkdtemp(join(tmpdir(), 'renewals-')) : null;
  try {
    const services = await openServices(scratch ? { ...config, dataDir: scratch } : config);
    return await work(services).finally(() => services.database.close());
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}
