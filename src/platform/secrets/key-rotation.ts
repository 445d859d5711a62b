import type { Config } from '../config/config.js';
import type { Database } from '../database/database.js';
import { keyFileOf, readKeyFile, replaceKeyFile } from './key-file.js';
import { loadSecrets, newSecretKey } from './secrets.js';
import { Refusal } from '../../values/refusal.js';

export function isKeyInFile({ secretKey, databaseUrl }: Pick<Config, 'databaseUrl' | 'secretKey'>): boolean {
  return !secretKey && !databaseUrl;
}

/**
 * Encrypts every stored token with a new key, and returns how many there were. A key in the data folder is replaced
 * there, safely at whatever moment the process dies. One in RENEWALS_SECRET_KEY needs `newKey`, which the operator
 * then sets; running it again with the same two keys is harmless.
 */
export async function rotateSecretKey(
  database: Database,
  config: Pick<Config, 'dataDir' | 'databaseUrl' | 'secretKey'>,
  newKey: string | null,
): Promise<number> {
  const inFile = isKeyInFile(config);
  if (!inFile && !newKey)
    throw new Refusal(
      'The key is in RENEWALS_SECRET_KEY, so give the new one in RENEWALS_NEW_SECRET_KEY. Make it with: openssl rand -base64 32',
    );
  const secretKey = newKey ?? newSecretKey();
  if (!/^\S.{14,}\S$/.test(secretKey)) throw new Refusal('The new key must be one line of at least 16 characters.');
  const file = keyFileOf(config.dataDir);
  const before = loadSecrets(config);
  const after = loadSecrets({ ...config, secretKey });
  const open = (sealed: string): string => {
    try {
      return after.open(sealed);
    } catch {
      return before.open(sealed);
    }
  };

  const count = await database.write(async ({ db }) => {
    const connections = await db.connection.findMany();
    for (const { id, sealedSecret } of connections) {
      await db.connection.update({ where: { id }, data: { sealedSecret: after.seal(open(sealedSecret)) } });
    }
    const settings = await db.setting.findMany();
    for (const { part, sealedValues } of settings) {
      await db.setting.update({ where: { part }, data: { sealedValues: after.seal(open(sealedValues)) } });
    }
    // Both keys open until the commit is certain.
    if (inFile) replaceKeyFile(file, [secretKey, ...readKeyFile(file)]);
    return connections.length + settings.length;
  });
  if (inFile) {
    await database.write(async () => {
      if (readKeyFile(file)[0] === secretKey) replaceKeyFile(file, [secretKey]);
    });
  }
  return count;
}
