import { copyFileSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { type Database, openDatabase } from '../../src/platform/database/database.js';
import { readMigrations } from '../../src/platform/database/migrations.js';
import { ledgerFileOf } from '../../src/platform/database/sqlite/connect.js';
import { hashOf, newId } from '../../src/platform/ids.js';

/** Set it to run the suite on PostgreSQL. Its user must be allowed to create databases. */
export const postgresUrl = process.env['TEST_DATABASE_URL'] || null;

export interface TestLedger {
  dataDir: string;
  databaseUrl: string | null;
}

const version = hashOf(...readMigrations('sqlite').map((migration) => migration.checksum)).slice(0, 12);

/** A folder that is removed after the test. */
export function testFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'renewals-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

async function sqliteTemplate() {
  const cache = fileURLToPath(new URL('../../.build/templates', import.meta.url));
  const template = join(cache, `${version}.db`);
  if (!existsSync(template)) {
    mkdirSync(cache, { recursive: true });
    const dataDir = mkdtempSync(join(cache, 'draft-'));
    await (await openDatabase({ dataDir, databaseUrl: null })).close();
    renameSync(ledgerFileOf(dataDir), template);
    rmSync(dataDir, { recursive: true });
  }
  return template;
}

/** Works on the PostgreSQL server from outside any test's database. */
async function onServer<T>(work: (client: import('pg').Client) => Promise<T>): Promise<T> {
  const { default: pg } = await import('pg');
  const client = new pg.Client(postgresUrl ?? undefined);
  await client.connect();
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

async function createPostgresDatabase(serverUrl: string, migrated: boolean) {
  const urlOf = (name: string) => Object.assign(new URL(serverUrl), { pathname: name }).href;
  const name = `renewals_test_${newId()}`;
  const template = migrated ? `renewals_template_${version}` : 'template0';
  await onServer(async (client) => {
    await client.query('SELECT pg_advisory_lock(1)');
    if ((await client.query('SELECT 1 FROM pg_database WHERE datname = $1', [template])).rowCount === 0) {
      await client.query(`CREATE DATABASE ${name}`);
      await (await openDatabase({ dataDir: '', databaseUrl: urlOf(name) })).close();
      await client.query(`ALTER DATABASE ${name} RENAME TO ${template}`);
    }
    await client.query('SELECT pg_advisory_unlock(1)');
    await client.query(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  });
  onTestFinished(async () => {
    await onServer((client) => client.query(`DROP DATABASE ${name} WITH (FORCE)`));
  });
  return urlOf(name);
}

/** Where a fresh ledger is, for `openDatabase`. Like the rest of this file, call it in a test or in `beforeEach`. */
export async function testLedger({ migrated = true } = {}): Promise<TestLedger> {
  const dataDir = testFolder();
  if (postgresUrl) return { dataDir, databaseUrl: await createPostgresDatabase(postgresUrl, migrated) };
  if (migrated) copyFileSync(await sqliteTemplate(), ledgerFileOf(dataDir));
  return { dataDir, databaseUrl: null };
}

export function ledgerEnv({ dataDir, databaseUrl }: TestLedger): Record<string, string> {
  // Empty values keep a developer's own .env from pointing a test at their real ledger.
  return {
    RENEWALS_DATA_DIR: dataDir,
    DATABASE_URL: databaseUrl ?? '',
    RENEWALS_SECRET_KEY: databaseUrl ? 'a-key-that-serves-only-for-tests' : '',
    METADATA_SERVER_DETECTION: 'none',
  };
}

/** A fresh ledger as variables for child processes. */
export async function testDatabaseEnv(): Promise<Record<string, string>> {
  return ledgerEnv(await testLedger());
}

/** A fresh ledger, or the one at `where` (from `testLedger` or `testDatabaseEnv`), closed after the test. */
export async function testDatabase(where?: TestLedger | Record<string, string>): Promise<Database> {
  const place: Partial<Record<string, string | null>> = { ...(where ?? (await testLedger())) };
  const dataDir = place['dataDir'] ?? place['RENEWALS_DATA_DIR'];
  if (!dataDir) throw new Error('testDatabase was given no data folder.');
  const database = await openDatabase({
    dataDir,
    databaseUrl: place['databaseUrl'] ?? (place['DATABASE_URL'] || null),
  });
  onTestFinished(() => database.close());
  return database;
}
