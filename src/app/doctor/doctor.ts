import { existsSync } from 'node:fs';
import { countOf, text } from '../../cards/blocks.js';
import type { Reply } from '../../commands/command.js';
import { readLedger } from '../../ledger/ledger.js';
import { actingMember } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import { WrongSettings, type Config } from '../../platform/config/config.js';
import { checkIntegrity } from '../../platform/database/sqlite/read-file.js';
import { ledgerFileOf } from '../../platform/database/sqlite/connect.js';
import { storedPartsOnDisk, withStoredParts } from '../../platform/setup/stored-settings.js';
import { openServices } from '../open-services.js';
import { examineBackups, latestWholeBackup } from './backups.js';
import { examine, fault, fine, warning, type Diagnosis } from '../../platform/setup/diagnosis.js';
import { examineDisk, examineSecretFiles, examineService } from './machine.js';
import { examineConnections } from './connections.js';
import { examineOutsideServices } from './outside-services.js';
import { examineWork } from './work.js';

const MARKS: Record<Diagnosis['state'], string> = { ok: 'ok   ', warning: 'note ', fault: 'FAULT' };

async function examineOpenLedger(services: Services, actingAs: string | undefined): Promise<Diagnosis[]> {
  const { config, database } = services;
  const file = ledgerFileOf(config.dataDir);
  if (!config.databaseUrl) checkIntegrity(file);
  // Taking the lock is the one way to learn that nobody is sitting on it.
  await database.write(async () => {});
  const ledger = await readLedger(services);
  const member = await actingMember(ledger, actingAs);
  return [
    fine(
      'Database',
      config.databaseUrl ? 'PostgreSQL answers, and takes writes.' : `${file} is whole, and takes writes.`,
    ),
    await examineBackups(config, ledger),
    ...(await examineConnections(services, ledger, member)),
    ...(await examineWork(services, ledger, member)),
  ];
}

async function examineLedger(config: Config, actingAs: string | undefined): Promise<Diagnosis[]> {
  if (!config.databaseUrl && !existsSync(ledgerFileOf(config.dataDir)))
    return [
      warning(
        'Database',
        `There is no ledger in ${config.dataDir} yet. "renewals setup" or "renewals serve" makes one.`,
      ),
    ];
  const services = await openServices({ ...config, logLevel: 'silent' });
  return examineOpenLedger(services, actingAs).finally(() => services.database.close());
}

async function diagnose(load: () => Config, actingAs: string | undefined): Promise<Diagnosis[]> {
  let config: Config;
  try {
    config = load();
  } catch (error) {
    if (!(error instanceof WrongSettings)) throw error;
    return [
      ...error.problems.map((problem) => fault('Settings', problem)),
      warning('The rest', 'It is checked once the settings are mended, by hand or with "renewals setup".'),
    ];
  }
  // A ledger that does not open is named below.
  const stored = await storedPartsOnDisk(config).catch(() => []);
  config = withStoredParts(config, stored);
  const found = await Promise.all([
    examine('Disk', () => examineDisk(config)),
    examine('Secrets', () => examineSecretFiles(config)),
    examine('Database', () => examineLedger(config, actingAs)).then(async (ledger) =>
      ledger[0]?.state === 'fault' ? [...ledger, ...(await latestWholeBackup(config))] : ledger,
    ),
    examine('Service', () => examineService(config)),
    examineOutsideServices(config),
  ]);
  const unusable = stored.flatMap(({ part, fault: cause }) =>
    cause ? fault('Settings', `What the page was given for ${part} cannot be used. ${cause}`) : [],
  );
  return [...(unusable.length > 0 ? unusable : [fine('Settings', 'Each is well formed.')]), ...found.flat()];
}

export async function doctor(load: () => Config, actingAs: string | undefined): Promise<Reply> {
  const checks = await diagnose(load, actingAs);
  const faults = checks.filter(({ state }) => state === 'fault').length;
  return {
    card: {
      title: faults > 0 ? `${countOf(faults, 'fault')} found` : 'No fault found',
      blocks: checks.map(({ name, state, detail }) => text(`  ${MARKS[state]}  ${name}: ${detail}`)),
    },
    data: { ok: faults === 0, checks },
    failed: faults > 0,
  };
}
