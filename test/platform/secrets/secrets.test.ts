import { readdirSync, rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Database, Transaction } from '../../../src/platform/database/database.js';
import { createKeyFile, keyFileOf, readKeyFile } from '../../../src/platform/secrets/key-file.js';
import { rotateSecretKey } from '../../../src/platform/secrets/key-rotation.js';
import { loadSecrets } from '../../../src/platform/secrets/secrets.js';
import { testDatabase, testFolder } from '../../support/database.js';

const inFolder = () => ({ dataDir: testFolder(), databaseUrl: null, secretKey: null });
const withKey = (secretKey: string | null) => ({
  dataDir: testFolder(),
  databaseUrl: 'postgresql://db.example/a',
  secretKey,
});
const [OLD, NEW] = ['the old key, long enough', 'the new key, long enough'];

test('the key is made on first use, privately and once', () => {
  const config = inFolder();
  const secrets = loadSecrets(config);
  expect(readdirSync(config.dataDir)).toEqual([]);
  const sealed = secrets.seal('tökén');
  expect(secrets.seal('tökén')).not.toBe(sealed);
  expect(loadSecrets(config).open(sealed)).toBe('tökén');
  const file = keyFileOf(config.dataDir);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(loadSecrets(withKey(createKeyFile(file, 'a latecomer'))).open(sealed)).toBe('tökén');
  rmSync(file);
  expect(() => secrets.open(sealed)).toThrow('key is missing');
});

test('a missing key, a wrong key and damage are told apart', () => {
  const secrets = loadSecrets(withKey(OLD));
  const sealed = secrets.seal('a token');
  expect(() => loadSecrets(withKey(null)).seal('a')).toThrow('RENEWALS_SECRET_KEY is missing');
  expect(() => loadSecrets(withKey(NEW)).open(sealed)).toThrow('Wrong secret key');
  for (const damaged of [sealed.slice(0, -3), `${sealed}AAAA`, 'plain'])
    expect(() => secrets.open(damaged)).toThrow('damaged');
});

async function ledgerHolding(sealedSecret: string) {
  const database = await testDatabase();
  const data = { id: 'c', provider: 'p', name: 'n', ownerId: 'm', sealedSecret, state: '{}', connectedAt: new Date() };
  await database.write(({ db }) => db.connection.create({ data }));
  return { database, stored: async () => (await database.read.connection.findFirstOrThrow()).sealedSecret };
}

test('a key in the folder is rotated under a running service, and an interrupted rotation loses nothing', async () => {
  const config = inFolder();
  const running = loadSecrets(config);
  const before = running.seal('a token');
  const { database, stored } = await ledgerHolding(before);
  const dying: Database = {
    ...database,
    write: (work: (transaction: Transaction) => Promise<unknown>) =>
      database.write((transaction) => work(transaction).then(() => Promise.reject(new Error('killed')))),
  };
  await expect(rotateSecretKey(dying, config, null)).rejects.toThrow('killed');
  expect(running.open(await stored())).toBe('a token');
  expect(await rotateSecretKey(database, config, null)).toBe(1);
  expect(running.open(await stored())).toBe('a token');
  expect(readKeyFile(keyFileOf(config.dataDir))).toHaveLength(1);
  expect(() => running.open(before)).toThrow('Wrong secret key');
});

test('a key in the environment is rotated to a given one, and doing so twice is harmless', async () => {
  const { database, stored } = await ledgerHolding(loadSecrets(withKey(OLD)).seal('a token'));
  await expect(rotateSecretKey(database, withKey(OLD), null)).rejects.toThrow('give the new one');
  await expect(rotateSecretKey(database, withKey(OLD), 'short')).rejects.toThrow('16 characters');
  await rotateSecretKey(database, withKey(OLD), NEW);
  await rotateSecretKey(database, withKey(OLD), NEW);
  expect(loadSecrets(withKey(NEW)).open(await stored())).toBe('a token');
});
