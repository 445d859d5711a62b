import { join } from 'node:path';
import { backUp } from '../../../src/app/backup/back-up.js';
import { restore } from '../../../src/app/backup/restore.js';
import { withSnapshot } from '../../../src/platform/backup/take-snapshot.js';
import { configFrom, type Config } from '../../../src/platform/config/config.js';
import { testDatabaseEnv, testFolder } from '../../support/database.js';
import type { TestHousehold } from '../../support/household.js';

export const emptyLedger = async (env = {}) => configFrom({ ...(await testDatabaseEnv()), ...env });

/** On SQLite, whichever database the suite runs on. */
export const emptySqliteLedger = () => configFrom({ RENEWALS_DATA_DIR: testFolder() });

export async function backupOf({ services }: TestHousehold) {
  const file = join(testFolder(), 'household.backup');
  await backUp(services.config, file, services.clock());
  return file;
}

export const restoreInto = (config: Config, file: string, force = false) =>
  restore(config, () => new Date('2026-03-02T12:00:00Z'), file, force);

export const rollBack = ({ services }: TestHousehold, file: string) =>
  restore(services.config, services.clock, file, true);

/** Every backed-up row by its table, in an order that does not depend on the database. */
export async function contentsOf(config: Config) {
  const contents: Record<string, Record<string, unknown>[]> = {};
  await withSnapshot(config, async ({ tables }) => {
    for (const { name, columns, rows } of tables) {
      const found: string[] = [];
      for await (const row of rows)
        found.push(JSON.stringify(Object.fromEntries(columns.map((column, index) => [column, row[index]]))));
      contents[name] = found.toSorted().map((row) => JSON.parse(row));
    }
  });
  return contents;
}
