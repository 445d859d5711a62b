import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { backUp } from '../../../src/app/backup/back-up.js';
import { ledgerFileOf } from '../../../src/platform/database/sqlite/connect.js';
import { testDatabase, testFolder } from '../../support/database.js';
import { testHousehold } from '../../support/household.js';
import { backupOf, contentsOf, emptyLedger, emptySqliteLedger, restoreInto, rollBack } from './ledgers.js';

async function withBackup() {
  const home = await testHousehold();
  await home.run('add Gym --amount 30 --every P1M --next 2026-03-20');
  const file = await backupOf(home);
  await home.run('add Pool --amount 20 --every P1M --next 2026-03-21');
  return { home, file, vendors: async () => (await home.json('list')).map(({ vendor }: { vendor: string }) => vendor) };
}

/** Edits a backup's text and gives it the checksum that fits. */
function resealed(bytes: Buffer, edit: (text: string) => string) {
  const text = edit(
    gunzipSync(bytes)
      .toString()
      .replace(/\{"sha256".*\n$/, ''),
  );
  return gzipSync(`${text}${JSON.stringify({ sha256: createHash('sha256').update(text).digest('hex') })}\n`);
}

test('a ledger is overwritten only with --force, and is then kept as a backup', async () => {
  const { home, file, vendors } = await withBackup();
  await expect(restoreInto(home.services.config, file)).rejects.toThrow(/already a ledger.*--force/);
  expect(await vendors()).toEqual(['Gym', 'Pool']);
  const { data } = await rollBack(home, file);
  expect(await vendors()).toEqual(['Gym']);
  await rollBack(home, (data as { kept: string }).kept);
  expect(await vendors()).toEqual(['Gym', 'Pool']);
});

test('each kind of bad backup is named, and changes nothing', async () => {
  const { home, file } = await withBackup();
  const bytes = readFileSync(file);
  const text = gunzipSync(bytes).toString();
  const flipped = Buffer.from(bytes);
  flipped[bytes.length - 6]! ^= 1;
  const cases: [Uint8Array | string, RegExp][] = [
    ...[0, 1, 12, bytes.length >> 1, bytes.length - 9, bytes.length - 1].map((length): [Buffer, RegExp] => [
      bytes.subarray(0, length),
      /cut off/,
    ]),
    [gzipSync(text.replace(/\{"sha256".*\n$/, '')), /cut off/],
    [flipped, /damaged: it cannot be unpacked/],
    [gzipSync(text.replaceAll('Gym', 'Gyn')), /damaged: its checksum is wrong/],
    [Buffer.concat([bytes, bytes]), /damaged: something follows/],
    ['vendor,amount\n', /not a Renewals backup/],
    [gzipSync('{"some":"thing"}\n'), /not a Renewals backup/],
    ['SQLite format 3\0 and no more', /damaged/],
    [resealed(bytes, (all) => all.replace('"version":1', '"version":2')), /newer release.*format 2.*Upgrade/],
    [resealed(bytes, (all) => all.replace(/("migrations":\[[^\]]*)/, '$1,"9999_later"')), /newer release.*9999_later/],
    [resealed(bytes, (all) => all.replace(/("table":"Bill".*\n).*\n/, '$1')), /refers to one that is missing/],
    [resealed(bytes, (all) => all.replace(/("table":"Bill".*\n)(.*\n)/, '$1$2$2')), /damaged: UNIQUE/],
    [resealed(bytes, (all) => all.replace(/("table":"Bill".*\n)\["\w+"/, '$1[{}')), /does not fit the table Bill/],
  ];
  const before = await contentsOf(home.services.config);
  for (const [content, cause] of cases) await expect(rollBack(home, home.file(content))).rejects.toThrow(cause);
  await expect(rollBack(home, `${file}.absent`)).rejects.toThrow('there is no such file');
  await expect(rollBack(home, testFolder())).rejects.toThrow('it is a folder');
  expect(await contentsOf(home.services.config)).toEqual(before);
  expect(readdirSync(home.services.config.dataDir).filter((name) => name.includes('restore'))).toEqual([]);
});

test('a restore that fails after every row went in is undone', async () => {
  const { home, file, vendors } = await withBackup();
  const headless = resealed(readFileSync(file), (all) => all.replace(/("table":"Household".*\n).*\n/, '$1'));
  await expect(rollBack(home, home.file(headless))).rejects.toThrow('holds no household');
  expect(await vendors()).toEqual(['Gym', 'Pool']);
});

test.each(['damaged', 'newer'])('a %s SQLite ledger is set aside by --force alone', async (trouble) => {
  const { file } = await withBackup();
  const config = emptySqliteLedger();
  if (trouble === 'damaged') writeFileSync(ledgerFileOf(config.dataDir), 'not a database, '.repeat(100));
  else {
    const database = await testDatabase({ dataDir: config.dataDir, databaseUrl: null });
    await database.write(({ db }) => db.$executeRaw`UPDATE _prisma_migrations SET migration_name = '9999_later'`);
    await database.close();
  }
  await expect(restoreInto(config, file)).rejects.toThrow(trouble);
  const { data } = await restoreInto(config, file, true);
  expect(existsSync((data as { kept: string }).kept)).toBe(true);
  expect((await contentsOf(config))['Bill']).toHaveLength(1);
});

test('a backup replaces an earlier backup and nothing else', async () => {
  const { home, file } = await withBackup();
  const to = (place: string) => backUp(home.services.config, place, new Date());
  await to(file);
  expect((await restoreInto(await emptyLedger(), file)).data).toMatchObject({ bills: 2 });
  const notes = home.file('my notes');
  await expect(to(notes)).rejects.toThrow('exists and is not a backup');
  expect(readFileSync(notes, 'utf8')).toBe('my notes');
  await expect(to(testFolder())).rejects.toThrow('not an ordinary file');
  await expect(to(join(testFolder(), 'absent', 'file'))).rejects.toThrow('no such file or folder');
  await expect(backUp(emptySqliteLedger(), file, new Date())).rejects.toThrow('There is no ledger');
});
