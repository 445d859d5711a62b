import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { root } from '../../scripts/project.js';
import { diffSchemas } from '../../scripts/schema-diff.js';
import { PROVIDERS, readSchema } from '../../scripts/schemas.js';
import { openDatabase } from '../../src/platform/database.js';
import { readMigrations } from '../../src/platform/database/migrations.js';
import { openSqlite } from '../../src/platform/database/sqlite-driver.js';
import { migrateSqlite } from '../../src/platform/database/sqlite-migrate.js';
import { ledgerFileOf } from '../../src/platform/database/sqlite.js';
import { postgresUrl, testDatabase, testLedger } from '../support/database.js';

test.each(PROVIDERS)('the %s migrations lead to the schema', async (provider) => {
  let previous: string | null = null;
  for (const { name, sql } of readMigrations(provider)) {
    const schema = readFileSync(join(root, 'prisma/migrations', name, 'schema.prisma'), 'utf8');
    // Statements that move data may be added by hand, so each generated one is looked for.
    for (const statement of (await diffSchemas(provider, previous, schema))?.split(';') ?? [])
      expect(sql).toContain(statement.trim());
    previous = schema;
  }
  expect(await diffSchemas(provider, previous, readSchema()), 'Run: npm run migration -- NAME').toBeNull();
  const edited = readSchema().replace('model Lease {', 'model Lease {\n  novelty String?');
  expect(await diffSchemas(provider, readSchema(), edited)).toContain('"novelty"');
});

test('a ledger from a newer release, or with a changed migration, is refused', async () => {
  const where = await testLedger();
  const database = await testDatabase(where);
  await database.write(({ db }) => db.$executeRaw`UPDATE _prisma_migrations SET checksum = 'other'`);
  await expect(openDatabase(where)).rejects.toThrow('differs');
  await database.write(({ db }) => db.$executeRaw`UPDATE _prisma_migrations SET migration_name = '9999_future'`);
  await expect(openDatabase(where)).rejects.toThrow('newer release');
});

describe.skipIf(postgresUrl)('upgrading SQLite', () => {
  async function upgrade(sql: string) {
    const where = await testLedger();
    const database = await testDatabase(where);
    const source = { id: 's', kind: 'account', key: 'k', name: 'Bank', ownerId: 'm', addedOn: '2026-01-01' };
    const imports = { create: { id: 'i', memberId: 'm', batchId: 'b', fileName: 'a.csv', startedAt: new Date() } };
    await database.write(({ db }) => db.source.create({ data: { ...source, imports } }));
    const migrations = [...readMigrations('sqlite'), { name: '9000_next', checksum: 'c', sql }];
    return { ...where, database, upgraded: migrateSqlite(ledgerFileOf(where.dataDir), migrations) };
  }

  test('backs up first, and rebuilds a table without losing the rows that refer to it', async () => {
    const stricter = readSchema().replace('model Source {', 'model Source {\n  novelty Int @default(7)');
    const sql = (await diffSchemas('sqlite', readSchema(), stricter)) ?? '';
    expect(sql).toContain('DROP TABLE "Source"');
    const { dataDir, database, upgraded } = await upgrade(sql);
    await upgraded;
    expect(await database.read.import.count()).toBe(1);
    expect(await database.read.$queryRaw`SELECT novelty FROM "Source"`).toEqual([{ novelty: 7 }]);
    const file = join(dataDir, 'backups', 'before-9000_next.db');
    const backup = openSqlite(file);
    const source = backup.prepare('SELECT * FROM "Source"').get();
    backup.close();
    expect(source).toMatchObject({ name: 'Bank' });
    expect(source).not.toHaveProperty('novelty');
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  test.each(['DELETE FROM "Source"; NOT SQL', 'DELETE FROM "Source"'])(
    'undoes a bad migration whole: %s',
    async (sql) => {
      const { dataDir, upgraded } = await upgrade(sql);
      await expect(upgraded).rejects.toThrow(/syntax error|orphan/);
      expect(await (await testDatabase({ dataDir, databaseUrl: null })).read.source.count()).toBe(1);
    },
  );
});
