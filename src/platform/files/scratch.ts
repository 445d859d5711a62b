import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { openSqlite } from '../database/sqlite/driver.js';
import { newId } from '../ids.js';

const purposeSchema = z.object({
  /** Files on their way from a member, who must hear of it if they never arrive. */
  upload: z.object({ memberId: z.string(), names: z.array(z.string()) }).optional(),
  /** A half-written file that has to lie beside its target. */
  draft: z.string().endsWith('.partial').optional(),
});

export type Purpose = z.output<typeof purposeSchema>;

/** A private folder for copies of people's files. If its process dies, the next one to start removes it. */
export interface Scratch {
  folder: string;
  remove(): void;
}

export type LostUpload = NonNullable<Purpose['upload']> & { id: string; forget(): void };

const inUse = new Set<string>();

// The purposes stay, so that an upload that a stop cut short is told of like any other.
process.once('exit', () => {
  for (const folder of inUse) erase(folder);
});

function erase(...paths: string[]): void {
  for (const path of paths) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

/**
 * The system frees a file's lock when its process dies, which no process id can tell after a reboot or in a new
 * container. Node can take one only through SQLite.
 */
function lock(folder: string, waitMs: number): { close(): unknown } {
  const db = openSqlite(`${folder}.lock`, { timeout: waitMs });
  try {
    return db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    db.close();
    throw error;
  }
}

export function openScratch(dataDir: string, purpose: Purpose = {}): Scratch {
  const folder = join(dataDir, 'tmp', newId());
  mkdirSync(join(dataDir, 'tmp'), { recursive: true, mode: 0o700 });
  const held = lock(folder, 5000);
  function remove(): void {
    inUse.delete(folder);
    try {
      erase(folder, `${folder}.json`, `${folder}.lock`);
    } finally {
      held.close();
    }
  }
  // A sweep took the lock first.
  if (!existsSync(`${folder}.lock`)) {
    remove();
    return openScratch(dataDir, purpose);
  }
  try {
    writeFileSync(`${folder}.json`, JSON.stringify(purpose), { mode: 0o600, flush: true });
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    remove();
    throw error;
  }
  inUse.add(folder);
  return { folder, remove };
}

function purposeOf(folder: string): Purpose {
  try {
    return purposeSchema.parse(JSON.parse(readFileSync(`${folder}.json`, 'utf8')));
  } catch {
    return {};
  }
}

function sweepOne(folder: string): Purpose['upload'] {
  const held = lock(folder, 0);
  try {
    const { upload, draft } = purposeOf(folder);
    erase(folder, ...(draft ? [draft] : []));
    if (!upload) erase(`${folder}.json`, `${folder}.lock`);
    return upload;
  } finally {
    held.close();
  }
}

/** Removes what dead processes left. An upload among it is returned by every sweep, until it is forgotten. */
export function sweepScratch(dataDir: string): LostUpload[] {
  const root = join(dataDir, 'tmp');
  const ids = attempted(() => readdirSync(root))?.flatMap((name) => /^(\w+)\.lock$/.exec(name)?.[1] ?? []) ?? [];
  return ids.flatMap((id) => {
    const folder = join(root, id);
    const upload = attempted(() => sweepOne(folder));
    return upload ? { ...upload, id, forget: () => erase(`${folder}.json`, `${folder}.lock`) } : [];
  });
}

/** What is absent, in use or another user's is passed over. */
function attempted<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
