import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf, Refusal } from '../../values/refusal.js';

/** The folder that was asked for, or else where this system keeps a user's application data. */
export function chooseDataFolder(chosen: string | null, env: NodeJS.ProcessEnv): string {
  const home = env['HOME'] || homedir();
  // No shell expands the tilde in a .env file.
  if (chosen) return resolve(/^~($|[/\\])/.test(chosen) ? join(home, chosen.slice(1)) : chosen);
  if (process.platform === 'win32') return join(env['LOCALAPPDATA'] || join(home, 'AppData', 'Local'), 'renewals');
  if (process.platform === 'darwin') return join(home, 'Library', 'Application Support', 'renewals');
  return join(env['XDG_DATA_HOME'] || join(home, '.local', 'share'), 'renewals');
}

export function backupsFolderOf(dataDir: string): string {
  return join(dataDir, 'backups');
}

export function makeDataFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Refusal(
      `The data folder ${folder} cannot be made (${messageOf(error)}). Set RENEWALS_DATA_DIR to a folder that you can write to.`,
    );
  }
}
