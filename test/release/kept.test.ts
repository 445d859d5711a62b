import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { ledgerFileOf } from '../../src/platform/database/sqlite/connect.js';
import { releaseVersion } from '../../src/platform/release.js';
import { contentsOf, rollBack } from '../app/backup/ledgers.js';
import { testFolder } from '../support/database.js';
import { testHousehold, type TestHousehold } from '../support/household.js';
import { receipt } from '../support/vendor-mails.js';
import { keptFilesOf, keptVersions } from './kept-releases.js';
import { publicInterface } from './public-interface.js';
import { SAMPLE_DAY, SAMPLE_KEY, sampleHousehold, whatMembersSee } from './sample-household.js';

/** A migration may empty these, since they are rebuilt. */
const CACHES = ['StaleVendor', 'BillKey', 'Price', 'Charge'];
const RENAMED: Record<string, string> = { Word: 'Instruction' };

const householdOn = (env = {}) =>
  testHousehold({ today: SAMPLE_DAY, members: [], env: { RENEWALS_SECRET_KEY: SAMPLE_KEY, ...env } });

test('this release is kept (npm run keep-release)', () => {
  expect(keptVersions).toContain(releaseVersion());
});

test('every flag, variable, JSON field and tool schema of every kept release still stands', async () => {
  const present = new Set(await publicInterface(await sampleHousehold()));
  for (const version of keptVersions) {
    const promised = readFileSync(keptFilesOf(version).promises, 'utf8').trim().split(/\r?\n/);
    expect(
      promised.filter((promise) => !present.has(promise)),
      `promised by ${version}`,
    ).toEqual([]);
  }
});

describe.each(keptVersions)('release %s', (version) => {
  const files = keptFilesOf(version);
  const { rows, seen } = JSON.parse(readFileSync(files.expected, 'utf8'));

  async function expectWhole(home: TestHousehold) {
    const contents = await contentsOf(home.services.config);
    for (const [table, count] of Object.entries<number>(rows).filter(
      ([name, count]) => count > 0 && !CACHES.includes(name),
    ))
      expect(contents[RENAMED[table] ?? table]?.length, table).toBeGreaterThanOrEqual(count);
    expect(await whatMembersSee(home)).toEqual(seen);
    // Google still knows the token, and has the history since the stored cursor.
    const { name: address, sealedSecret, state } = await home.db.connection.findFirstOrThrow();
    const { cursor } = JSON.parse(state);
    home.google.grant(address, undefined, home.services.secrets.open(sealedSecret));
    home.google.account(address).historyId = BigInt(cursor);
    // The chat still holds what was posted, and a card there may be updated.
    const post = () => ({ to: 'channel', card: { title: 'Posted earlier', blocks: [] } });
    home.chat.posts.push(...Array.from({ length: rows.MessageCopy }, post));
    // The daily pass rebuilds every bill from its evidence.
    expect((await home.tick()).data).toMatchObject({ waiting: [] });
    expect(await whatMembersSee(home)).toEqual(seen);
    expect(await home.json(`decide ${seen.decisions[0].id} keep`)).toMatchObject({ outcome: 'decided' });

    await home.receive('Alex', receipt('Papers', SAMPLE_DAY, '7.00'));
    expect(await home.json('list')).toContainEqual(expect.objectContaining({ vendor: 'Papers' }));
    expect(await home.json('mailboxes')).toMatchObject([{ address, status: 'ok', problems: [] }]);
    expect(home.google.calls('history')[0]?.url.searchParams.get('startHistoryId')).toBe(cursor);
    expect(home.google.calls('list')).toEqual([]);
  }

  test('its ledger opens whole', async () => {
    const dataDir = testFolder();
    writeFileSync(ledgerFileOf(dataDir), gunzipSync(readFileSync(files.ledger)));
    await expectWhole(await householdOn({ RENEWALS_DATA_DIR: dataDir, DATABASE_URL: '' }));
  });

  test('its backup restores whole', async () => {
    const home = await householdOn();
    await rollBack(home, files.backup);
    await expectWhole(home);
  });
});
