import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { backUp } from '../../../src/app/backup/back-up.js';
import { daysToKeep } from '../../../src/app/backup/daily-backups.js';
import { examineBackups } from '../../../src/app/doctor/backups.js';
import { startService } from '../../../src/app/serve.js';
import { readLedger } from '../../../src/ledger/ledger.js';
import { addDays, daysBetween } from '../../../src/values/dates.js';
import { testHousehold } from '../../support/household.js';
import { emptyLedger, restoreInto } from './ledgers.js';

/** An empty variable counts as unset, so this is the default. */
async function household() {
  const home = await testHousehold({ env: { RENEWALS_DAILY_BACKUP: '', PORT: '0' } });
  await home.run('add Boxclub --amount "4 EUR" --every monthly');
  const { config } = home.services;
  const folder = join(config.dataDir, 'backups');
  const examined = async () => examineBackups(config, await readLedger(home.services));
  return { home, config, folder, examined };
}

test('two years of days leave a week of days, a month of weeks and a year of months', () => {
  let kept: string[] = [];
  for (let count = 0; count < 730; count++) kept = [...daysToKeep([...kept, addDays('2025-01-01', count)])];
  const ages = kept.map((day) => daysBetween(day, '2026-12-31')).toSorted((a, b) => a - b);
  expect(ages).toEqual([
    0, 1, 2, 3, 4, 5, 6, 10, 17, 24, 30, 31, 60, 91, 121, 152, 183, 213, 244, 274, 305, 333, 364, 395,
  ]);
});

test('the service makes one as it starts, which is private and restores', async () => {
  const { home, folder, examined } = await household();
  expect(await examined()).toMatchObject({ state: 'warning' });
  const service = await startService(home.services);
  onTestFinished(() => service.stop());
  await expect.poll(examined).toMatchObject({ state: 'ok' });
  const file = join(folder, 'daily-2026-03-01.backup');
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await restoreInto(await emptyLedger(), file)).data).toMatchObject({ bills: 1 });
});

test("tick makes one a day and thins them, and touches nobody else's file whatever its name", async () => {
  const { home, config, folder } = await household();
  await home.tick();
  const theirs = ['daily-2026-03-03.backup', 'daily-2026-03-04.backup', 'daily-2026-02-17.backup', 'mine.backup'];
  writeFileSync(join(folder, theirs[0]!), 'my notes');
  await backUp(config, join(folder, theirs[1]!), new Date('2026-03-04T09:00:00Z'));
  for (const name of theirs.slice(2)) copyFileSync(join(folder, 'daily-2026-03-01.backup'), join(folder, name));
  const contents = () => theirs.map((name) => readFileSync(join(folder, name)));
  const before = contents();

  for (const day of [2, 3, 3, 4, 5, 6, 7, 8, 9, 10]) {
    home.setClock(addDays('2026-02-28', day));
    await home.tick();
  }
  expect(contents()).toEqual(before);
  const ours = readdirSync(folder).filter((name) => !theirs.includes(name));
  expect(ours.map((name) => name.slice(14, -7))).toEqual(['01', '02', '04-2', '05', '06', '07', '08', '09', '10']);
});

test('doctor finds a backup that is old, damaged or never made, and a failing one stops no other work', async () => {
  const { home, folder, examined } = await household();
  writeFileSync(folder, '');
  expect(await home.settle()).toMatchObject([{ name: 'backup.daily' }]);
  expect(await examined()).toMatchObject({ state: 'fault', detail: expect.stringContaining('no daily backup') });

  rmSync(folder);
  expect(await home.settle()).toEqual([]);
  home.setClock('2026-03-04');
  expect(await examined()).toMatchObject({ state: 'warning' });
  home.setClock('2026-03-20');
  expect(await examined()).toMatchObject({ state: 'fault' });
  await home.settle();
  const latest = join(folder, 'daily-2026-03-20.backup');
  truncateSync(latest, statSync(latest).size - 40);
  expect(await examined()).toMatchObject({ state: 'fault', detail: expect.stringContaining('cut off') });
});
