import { createCipheriv, createDecipheriv, createHmac, randomBytes, scryptSync } from 'node:crypto';
import { messageOf, Refusal } from '../../values/refusal.js';
import type { Config } from '../config/config.js';
import { createKeyFile, keyFileOf, readKeyFile } from './key-file.js';

export interface Secrets {
  seal(text: string): string;
  open(sealed: string): string;
}

type KeySource = Pick<Config, 'dataDir' | 'databaseUrl' | 'secretKey'>;

const FORMAT = 'v1';
const TAG = { authTagLength: 16 };
const DAMAGED = 'A stored secret is damaged and cannot be decrypted. Connect the mailbox again, or restore a backup.';

/** The id lets a wrong key be told from damaged data. */
interface Key {
  id: string;
  bytes: Buffer;
}

const derived = new Map<string, Key>();

/** Stretched, because RENEWALS_SECRET_KEY may be a phrase that somebody thought of. */
function derive(secretKey: string): Key {
  let key = derived.get(secretKey);
  if (!key) {
    const bytes = scryptSync(secretKey, 'renewals secrets v1', 32);
    key = { bytes, id: createHmac('sha256', bytes).update('key id').digest('hex').slice(0, 8) };
    derived.set(secretKey, key);
  }
  return key;
}

function sealWith(key: Key, text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', key.bytes, nonce, TAG);
  const body = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
  return [FORMAT, key.id, ...[nonce, cipher.getAuthTag(), body].map((part) => part.toString('base64url'))].join('.');
}

function openWith(keys: Key[], sealed: string, origin: string): string {
  const [format, id, ...parts] = sealed.split('.');
  const [nonce, tag, body] = parts.map((part) => Buffer.from(part, 'base64url'));
  if (format !== FORMAT || !nonce || !tag || !body) throw new Refusal(DAMAGED);
  const key = keys.find((candidate) => candidate.id === id);
  if (!key) {
    throw new Refusal(
      `Wrong secret key: the ledger's tokens were not encrypted with ${origin}. Put the original key back, or connect each mailbox again.`,
    );
  }
  try {
    const decipher = createDecipheriv('aes-256-gcm', key.bytes, nonce, TAG).setAuthTag(tag);
    return Buffer.concat([decipher.update(body), decipher.final()]).toString('utf8');
  } catch {
    throw new Refusal(DAMAGED);
  }
}

export function newSecretKey(): string {
  return randomBytes(32).toString('base64url');
}

/**
 * Looks for the key only when it is needed, and each time, so that a running service follows a rotation.
 * The first key seals, and any opens.
 */
export function loadSecrets(config: KeySource): Secrets {
  const file = keyFileOf(config.dataDir);
  const keys = (): Key[] => {
    if (config.secretKey) return [derive(config.secretKey)];
    if (!config.databaseUrl) return readKeyFile(file).map(derive);
    throw new Refusal(
      'RENEWALS_SECRET_KEY is missing. With PostgreSQL, give every process the same one. Make it with: openssl rand -base64 32',
    );
  };
  return {
    seal: (text: string): string => sealWith(keys()[0] ?? derive(createKeyFile(file, newSecretKey())), text),
    open(sealed: string): string {
      const known = keys();
      if (known.length > 0)
        return openWith(known, sealed, config.secretKey ? 'this RENEWALS_SECRET_KEY' : `the key in ${file}`);
      throw new Refusal(
        `The secret key is missing: ${file} is gone and RENEWALS_SECRET_KEY is not set. Put either back, or connect each mailbox again.`,
      );
    },
  };
}

/** Why a stored token does not open, or null if it does. */
export function sealedTokenFault(secrets: Secrets, sealed: string): string | null {
  try {
    secrets.open(sealed);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}
