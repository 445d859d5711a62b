import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { backUp } from '../../../src/app/backup/back-up.js';
import { stageBackup } from '../../../src/platform/backup/stage-backup.js';
import { withSnapshot } from '../../../src/platform/backup/take-snapshot.js';
import { writeBackup } from '../../../src/platform/backup/write-backup.js';
import { insertInto } from '../../../src/platform/database/insert-many.js';
import { readMigrations } from '../../../src/platform/database/migrations.js';
import { tablesOf } from '../../../src/platform/backup/sqlite-tables.js';
import { openSqlite } from '../../../src/platform/database/sqlite/driver.js';
import { ledgerFileOf } from '../../../src/platform/database/sqlite/connect.js';
import { Prisma } from '../../../src/platform/generated/sqlite/client.js';
import { testDatabase, testFolder } from '../../support/database.js';
import { testHousehold } from '../../support/household.js';
import { withPriceRise } from '../../support/situations.js';
import { backupOf, contentsOf, emptyLedger, emptySqliteLedger, restoreInto } from './ledgers.js';

const AWKWARD: Record<string, unknown> = {
  TEXT: 'Ünï "q" \\ \n\u2028 😀',
  INTEGER: 1,
  REAL: 0.1 + 0.2,
  BOOLEAN: true,
  BIGINT: 2n ** 62n + 1n,
  DATETIME: new Date('2026-03-29T01:30:00.123Z'),
};

test('a row of every table but the job tables goes to this database and back to SQLite unchanged', async () => {
  const [first, second, third] = [emptySqliteLedger(), await emptyLedger(), emptySqliteLedger()];
  const database = await testDatabase({ dataDir: first.dataDir, databaseUrl: null });
  const schema = openSqlite(ledgerFileOf(first.dataDir), { readonly: true });
  const tables = tablesOf(schema);
  schema.close();
  await database.write(async (transaction) => {
    for (const { name, columns } of tables) {
      const row = Object.fromEntries(columns.map((column) => [column.name, AWKWARD[column.type]]));
      expect(Object.values(row)).not.toContain(undefined);
      await insertInto(transaction, name, [row]);
    }
    await transaction.db.household.updateMany({ data: { timezone: 'UTC' } });
  });

  for (const [from, to] of [
    [first, second],
    [second, third],
  ] as const) {
    const file = join(testFolder(), 'moved');
    await backUp(from, file, new Date('2026-03-03T12:00:00Z'));
    await restoreInto(to, file);
  }

  const [before, after] = [await contentsOf(first), await contentsOf(third)];
  const leftOut = ['Job', 'JobFailure', 'Lease'];
  expect(Object.keys(after).toSorted()).toEqual(
    Object.values(Prisma.ModelName)
      .filter((name) => !leftOut.includes(name))
      .toSorted(),
  );
  expect({ ...after, Event: after['Event']!.filter(({ type }) => type !== 'ledger.restored') }).toEqual(before);
  const { read } = await testDatabase({ dataDir: third.dataDir, databaseUrl: null });
  expect(await read.member.findFirst()).toMatchObject({
    name: AWKWARD['TEXT'],
    isAdmin: true,
    leftAt: AWKWARD['DATETIME'],
  });
  expect((await read.modelSpend.findFirst())?.microUsd).toBe(AWKWARD['BIGINT']);
});

test('a restored household shows the same bills and decisions, and can go on', async () => {
  const { home } = await withPriceRise();
  const file = await backupOf(home);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const other = await testHousehold({ members: [] });
  await restoreInto(other.services.config, file, true);
  for (const command of ['list --all', 'decisions'])
    expect(await other.json(command)).toEqual(await home.json(command));
  const [{ id }] = await other.json('decisions');
  expect(await other.json(`decide ${id} keep`)).toMatchObject({ outcome: 'decided' });
});

test('what is written during a backup is not in it, and does not wait for it', async () => {
  const home = await testHousehold();
  await home.run('add Gym --amount 30 --every P1M --next 2026-03-20');
  const file = join(testFolder(), 'busy');
  await withSnapshot(home.services.config, async (snapshot) => {
    await home.run('add Pool --amount 20 --every P1M --next 2026-03-21');
    await writeBackup({ dataDir: testFolder(), file }, snapshot, {
      release: '0.0.0',
      madeAt: new Date().toISOString(),
    });
  });
  const text = gunzipSync(readFileSync(file)).toString();
  expect([text.includes('Gym'), text.includes('Pool')]).toEqual([true, false]);
});

test("a later release's migrations, of data too, are applied to an old backup", async () => {
  const file = await backupOf(await testHousehold());
  const sql = `ALTER TABLE Member RENAME COLUMN name TO fullName; ALTER TABLE Member ADD shout TEXT NOT NULL DEFAULT '';
    UPDATE Member SET shout = upper(fullName)`;
  const staged = join(testFolder(), 'staged.db');
  await stageBackup(file, staged, [...readMigrations('sqlite'), { name: '9999_later', sql, checksum: 'later' }]);
  const db = openSqlite(staged, { readonly: true });
  expect(db.prepare('SELECT fullName, shout FROM Member ORDER BY position').raw().all()).toEqual([
    ['Alex', 'ALEX'],
    ['Sam', 'SAM'],
  ]);
  db.close();
});

test('the copy that is kept before a migration can be restored too', async () => {
  const source = emptySqliteLedger();
  await restoreInto(source, await backupOf(await testHousehold()));
  const target = await emptyLedger();
  await restoreInto(target, ledgerFileOf(source.dataDir));
  expect((await contentsOf(target))['Member']).toHaveLength(2);
});

test('the backup holds no key, and a restore says so only where the key is missing', async () => {
  const key = 'the-key-of-the-first-machine';
  const { home } = await withPriceRise({ env: { RENEWALS_SECRET_KEY: key } });
  const file = await backupOf(home);
  expect(gunzipSync(readFileSync(file)).toString()).not.toContain(key);

  const without = await restoreInto(await emptyLedger(), file);
  expect(without.data).toMatchObject({ bills: 1, keyFits: false });
  expect(JSON.stringify(without.card)).toMatch(/do not open with the secret key.*RENEWALS_SECRET_KEY.*reconnect each/);
  const withKey = await restoreInto(await emptyLedger({ RENEWALS_SECRET_KEY: key }), file);
  expect(withKey.data).toMatchObject({ keyFits: true });
  expect(JSON.stringify(withKey.card)).not.toContain('secret key');
});
