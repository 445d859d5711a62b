// `npm run keep-release` writes this release's folder in kept/. Never run it for a version that has been published.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { backUpTo } from '../../src/app/backup/back-up.js';
import { ledgerFileOf } from '../../src/platform/database/sqlite/connect.js';
import { releaseVersion } from '../../src/platform/release.js';
import { testFolder } from '../support/database.js';
import { keptFilesOf } from './kept-releases.js';
import { publicInterface } from './public-interface.js';
import { sampleHousehold, whatMembersSee } from './sample-household.js';

const files = keptFilesOf(releaseVersion());

test('the ledger and the backup of this release', async () => {
  const home = await sampleHousehold({ RENEWALS_DATA_DIR: testFolder(), DATABASE_URL: '' });
  const { config, clock, database } = home.services;
  const seen = await whatMembersSee(home);
  for (const list of Object.values(seen)) expect(list).not.toEqual([]);
  rmSync(files.folder, { recursive: true, force: true });
  mkdirSync(files.folder, { recursive: true });
  const rows = await backUpTo(config, files.backup, clock());
  writeFileSync(files.expected, `${JSON.stringify({ rows, seen }, null, 2)}\n`);
  // Closing folds the write-ahead log into the file.
  await database.close();
  writeFileSync(files.ledger, gzipSync(readFileSync(ledgerFileOf(config.dataDir))));
});

test('the interface of this release', async () => {
  writeFileSync(files.promises, `${(await publicInterface(await sampleHousehold())).join('\n')}\n`);
});
