import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { root } from '../../../scripts/project.js';
import { diffSchemas } from '../../../scripts/schema-diff.js';
import { PROVIDERS, readSchema } from '../../../scripts/schemas.js';
import { openDatabase } from '../../../src/platform/database/database.js';
import { readMigrations } from '../../../src/platform/database/migrations.js';
import { openSqlite } from '../../../src/platform/database/sqlite/driver.js';
import { migrateSqlite } from '../../../src/platform/database/sqlite/migrate.js';
import { ledgerFileOf } from '../../../src/platform/database/sqlite/connect.js';
import { postgresUrl, testDatabase, testLedger } from '../../support/database.js';

test.each(PROVIDERS)('the last %s migration is of the present schema', async (provider) => {
  const last = readFileSync(
    join(root, 'prisma/migrations', readMigrations(provider).at(-1)!.name, 'schema.prisma'),
    'utf8',
  );
  expect(await diffSchemas(provider, last, readSchema()), 'Run: npm run migration -- NAME').toBeNull();
  const edited = readSchema().replace('model Lease {', 'model Lease {\n  novelty String?');
  expect(await diffSchemas(provider, readSchema(), edited)).toContain('"novelty"');
});

const SQLITE_SHAPE = ['table_info', 'foreign_key_list', 'index_list'].map(
  (pragma) => `SELECT t.name AS "table", p.* FROM sqlite_master t, pragma_${pragma}(t.name) p WHERE t.type = 'table'`,
);
const POSTGRESQL_SHAPE = [
  `SELECT table_name AS "table", column_name, data_type, is_nullable, column_default FROM information_schema.columns WHERE table_schema = 'public'`,
  `SELECT tablename AS "table", indexdef FROM pg_indexes WHERE schemaname = 'public'`,
  `SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f' AND connamespace = 'public'::regnamespace`,
];

/** The columns, keys and indexes that some SQL leaves in an empty database, in no order. */
async function shapeAfter(sql: string) {
  const { databaseUrl } = await testLedger({ migrated: false });
  let rows: any[] = [];
  if (databaseUrl) {
    const client = new (await import('pg')).default.Client(databaseUrl);
    await client.connect();
    await client.query(sql);
    for (const query of POSTGRESQL_SHAPE) rows.push(...(await client.query(query)).rows);
    await client.end();
  } else {
    const db = openSqlite(':memory:', {});
    db.exec(sql);
    rows = SQLITE_SHAPE.flatMap((query) => db.prepare(query).all());
    db.close();
  }
  return rows.map(({ cid: _column, seq: _order, id: _key, ...row }) => JSON.stringify(row)).toSorted();
}

test('the migrations, which may be edited to move data, lead to the schema', async () => {
  const provider = postgresUrl ? 'postgresql' : 'sqlite';
  const steps = readMigrations(provider).map(({ sql }) => sql);
  const wanted = await shapeAfter((await diffSchemas(provider, null, readSchema()))!);
  expect(await shapeAfter(steps.join('\n'))).toEqual(wanted);
  expect(await shapeAfter(steps[0]!)).not.toEqual(wanted);
});

test('a new ledger keeps no copy from before its migrations', async () => {
  const where = await testLedger({ migrated: false });
  await testDatabase(where);
  expect(existsSync(join(where.dataDir, 'backups'))).toBe(false);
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
