import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backupOf, emptySqliteLedger, restoreInto } from '../app/backup/ledgers.js';
import { testFolder } from '../support/database.js';
import { testHousehold } from '../support/household.js';
import { MAIN, programJson, spawnProgram, startProgram } from '../support/program.js';
import { startSlack } from '../support/slack/slack.js';
import { servePage } from '../surfaces/web/visitor.js';
import { householdFor } from '../surfaces/chat/household-in-chat.js';

/** The files in the data folder's scratch space that hold these words. */
function copiesIn(dataDir: string, words: string) {
  const paths = readdirSync(dataDir, { recursive: true, encoding: 'utf8' }).filter((path) => /^tmp\/\w+\//.test(path));
  return paths.filter(
    (path) => statSync(join(dataDir, path)).isFile() && readFileSync(join(dataDir, path)).includes(words),
  );
}

test('the copy that a killed restore leaves is removed by the next command, and not while it runs', async () => {
  const home = await testHousehold();
  await home.run('add Hushwell --amount "9 EUR" --every monthly --private');
  const file = await backupOf(home);
  const { dataDir } = home.services.config;
  // A job in hand keeps the restore waiting, with its copy made.
  const lease = { key: 'job:x:y', holder: 'elsewhere:1:a', expiresAt: new Date(Date.now() + 600_000) };
  await home.services.database.bookkeep((db) => db.lease.create({ data: lease }));
  const restoring = spawnProgram(home.env, ['restore', file, '--force']);
  await expect.poll(() => readdirSync(dataDir).includes('backups')).toBe(true);
  await programJson(home.env, 'list');
  restoring.child.kill('SIGKILL');
  await restoring.ended;
  expect(copiesIn(dataDir, 'Hushwell')).not.toEqual([]);
  await programJson(home.env, 'list');
  expect(readdirSync(join(dataDir, 'tmp'))).toEqual([]);
});

test('uploads that a kill cuts short, in chat and on the page, leave no copy, and each member is told once', async () => {
  const slack = await startSlack();
  const home = await householdFor([slack]);
  const { dataDir } = home.services.config;
  const alex = await (await servePage(home)).signIn('Alex');
  const { formToken } = await alex.get('/upload');
  const service = await startProgram({ ...home.env, RENEWALS_NOW: home.services.clock().toISOString() });
  await slack.attach(service.url);

  // The second file never comes.
  slack.faults.choose(() => (copiesIn(dataDir, 'CHAT SECRET').length > 0 ? 'timeout' : null));
  const files = ['first.csv', 'second.csv'].map((name) => slack.share({ name, content: 'CHAT SECRET' }));
  await slack.event(slack.directMessage('Sam', '', { subtype: 'file_share', files }));
  await expect.poll(() => copiesIn(dataDir, 'CHAT SECRET')).toHaveLength(1);

  const headers = { 'content-type': 'multipart/form-data; boundary=b', cookie: alex.cookie };
  const part = '--b\r\ncontent-disposition: form-data; name=';
  request(`${service.url}/upload`, { method: 'POST', headers })
    .on('error', () => {})
    .write(
      `${part}"_token"\r\n\r\n${formToken}\r\n${part}"files"; filename="a.mbox"\r\n\r\n${'PAGE SECRET '.repeat(9000)}`,
    );
  await expect.poll(() => copiesIn(dataDir, 'PAGE SECRET')).toHaveLength(1);
  await service.kill();

  await home.settle();
  await home.settle();
  expect(readdirSync(join(dataDir, 'tmp'))).toEqual([]);
  expect(home.postsTo('Sam')).toEqual([expect.stringMatching(/interrupted[^]*first.csv, second.csv/)]);
  expect(home.postsTo('Alex')).toEqual([expect.stringMatching(/interrupted[^]*on the page/)]);
});

test('with no room for the index of its log, a ledger is still listed, exported and backed up, and says why it takes no write', async () => {
  const home = await testHousehold();
  await home.run('add Boxclub --amount "4 EUR" --every monthly');
  const config = emptySqliteLedger();
  await restoreInto(config, await backupOf(home));
  // No file may grow past 24 KB, and that index takes 32.
  const cramped = (...words: string[]) =>
    spawnSync('bash', ['-c', 'ulimit -f 24; exec "$@"', '-', process.execPath, MAIN, ...words], {
      cwd: config.dataDir,
      env: { PATH: process.env['PATH'], RENEWALS_DATA_DIR: config.dataDir },
      encoding: 'utf8',
    });
  const file = join(testFolder(), 'elsewhere.backup');
  expect(cramped('add', 'Gym', '--amount', '5 EUR')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is full'),
  });
  expect(cramped('export').stdout).toContain('Boxclub');
  expect(cramped('backup', file)).toMatchObject({ status: 0 });
  expect((await restoreInto(emptySqliteLedger(), file)).data).toMatchObject({ bills: 1 });
});
