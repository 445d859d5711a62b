import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { explainDatabaseError, openDatabase, type Queries } from '../../../src/platform/database/database.js';
import { openSqlite } from '../../../src/platform/database/sqlite/driver.js';
import { ledgerFileOf } from '../../../src/platform/database/sqlite/connect.js';
import { startHttpServer } from '../../../src/platform/http/server.js';
import { silentLog } from '../../../src/platform/log.js';
import { postgresUrl, testDatabase, testFolder, testLedger } from '../../support/database.js';

const note = (db: Queries, key: string) => db.handledRequest.create({ data: { key, at: new Date() } });
const causeOf = (work: Promise<unknown>) => work.then(() => 'no failure', explainDatabaseError);

describe.skipIf(postgresUrl)('SQLite', () => {
  test('a full disk is named, loses nothing and is recovered from', async () => {
    const database = await testDatabase();
    await database.write(({ db }) => note(db, 'before'));
    const overfull = database.write(async ({ db }) => {
      await db.$queryRaw`PRAGMA max_page_count = 1`;
      await note(db, 'x'.repeat(500_000)).catch(() => null);
      await note(db, 'during');
    });
    expect(await causeOf(overfull)).toMatch(/disk .* is full/);
    await database.write(({ db }) => note(db, 'after'));
    expect((await database.read.handledRequest.findMany()).map((row) => row.key)).toEqual(['before', 'after']);
  });

  test('a lock that is never given up is named, and stalls no reader', async () => {
    const where = await testLedger();
    const database = await testDatabase(where);
    const other = openSqlite(ledgerFileOf(where.dataDir)).exec('BEGIN IMMEDIATE');
    vi.useFakeTimers({ toFake: ['Date'] });
    const hurry = setInterval(() => vi.setSystemTime(Date.now() + 20_000), 10);
    onTestFinished(() => {
      clearInterval(hurry);
      vi.useRealTimers();
    });
    const blocked = causeOf(database.write(({ db }) => note(db, 'a')));
    expect(await database.read.handledRequest.count()).toBe(0);
    expect(await blocked).toMatch(/locked by another program/);
    other.close();
    expect(await database.write(({ db }) => note(db, 'a'))).toMatchObject({ key: 'a' });
  });

  test('a damaged file is named, at start or at the read that meets the damage', async () => {
    const where = await testLedger();
    const file = ledgerFileOf(where.dataDir);
    const whole = openSqlite(file);
    const page = Number(whole.prepare(`SELECT rootpage FROM sqlite_master WHERE name = 'Bill'`).pluck().get());
    whole.close();
    writeFileSync(file, readFileSync(file).fill(0xff, (page - 1) * 4096, page * 4096));
    const database = await testDatabase(where);
    expect(await causeOf(database.read.bill.findMany())).toMatch(/damaged/);
    await database.close();
    writeFileSync(file, 'not a ledger '.repeat(1000));
    expect(await causeOf(openDatabase(where))).toMatch(/damaged/);
  });

  test('a data folder that cannot be made is named', async () => {
    const file = join(testFolder(), 'file');
    writeFileSync(file, '');
    await expect(openDatabase({ dataDir: join(file, 'data'), databaseUrl: null })).rejects.toThrow('RENEWALS_DATA_DIR');
  });
});

describe.runIf(postgresUrl)('PostgreSQL', () => {
  test('a lost connection is named, commits nothing and is recovered from', async () => {
    const database = await testDatabase();
    const cutOff = database.write(async ({ db }) => {
      await note(db, 'lost');
      await database.read.$queryRaw`SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid() AND application_name = 'renewals'`;
    });
    expect(await causeOf(cutOff)).toMatch(/connection to PostgreSQL was lost/);
    await database.write(({ db }) => note(db, 'after'));
    expect(await database.read.handledRequest.findMany()).toMatchObject([{ key: 'after' }]);
  });

  test('a wrong database, user or port is named', async () => {
    const server = await startHttpServer({ host: '127.0.0.1', port: 0, routes: [], log: silentLog });
    await server.close();
    const open = (change: Partial<URL>) =>
      causeOf(openDatabase({ dataDir: '', databaseUrl: Object.assign(new URL(postgresUrl ?? ''), change).href }));
    expect(await open({ pathname: 'renewals_absent' })).toMatch(/does not exist/);
    expect(await open({ username: 'renewals_nobody' })).toMatch(/refused the sign-in/);
    expect(await open({ host: `127.0.0.1:${server.port}` })).toMatch(/cannot be reached/);
  });
});

test("another service's network error is not blamed on the database", () => {
  expect(explainDatabaseError(Object.assign(new Error('connect ECONNREFUSED'), { code: 'ECONNREFUSED' }))).toBeNull();
});
