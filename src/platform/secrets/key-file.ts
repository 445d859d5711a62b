import { linkSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, Refusal } from '../../values/refusal.js';
import { makeDataFolder } from '../files/data-folder.js';
import { codeOf } from '../error-code.js';
import { openScratch } from '../files/scratch.js';
import { syncFolderOf } from '../files/write-whole.js';

export function keyFileOf(dataDir: string): string {
  return join(dataDir, 'secret.key');
}

/** One key a line, the newest first. There are several only during a rotation. */
export function readKeyFile(path: string): string[] {
  try {
    return readFileSync(path, 'utf8')
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    throw new Refusal(`The secret key in ${path} cannot be read (${messageOf(error)}). Check who owns it.`);
  }
}

/** Returns the key that the file holds, which is another process's if that came first. */
export function createKeyFile(path: string, key: string): string {
  try {
    publish(path, [key], linkSync);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  const [kept] = readKeyFile(path);
  if (!kept) throw new Refusal(`${path} is empty. Put the key back, or delete the file to have a new one made.`);
  return kept;
}

export function replaceKeyFile(path: string, keys: string[]): void {
  publish(path, keys, renameSync);
}

/** The file is whole and on the disk before anything is encrypted with it. */
function publish(path: string, keys: string[], place: (from: string, to: string) => void): void {
  makeDataFolder(dirname(path));
  const scratch = openScratch(dirname(path));
  const draft = join(scratch.folder, 'key');
  try {
    writeFileSync(draft, `${keys.join('\n')}\n`, { mode: 0o600, flush: true });
    place(draft, path);
  } finally {
    scratch.remove();
  }
  syncFolderOf(path);
}
