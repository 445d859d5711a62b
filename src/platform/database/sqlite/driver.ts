import type Sqlite from 'better-sqlite3';
import { createRequire } from 'node:module';
import { setTimeout as pause } from 'node:timers/promises';
import { codeOf } from '../../error-code.js';
import { LOCK_WAIT_MS } from '../connection.js';

function isBusy(error: unknown): boolean {
  const details = error instanceof Error && error.cause instanceof Object ? error.cause : {};
  return String(codeOf(error) ?? Reflect.get(details, 'originalCode')).startsWith('SQLITE_BUSY');
}

/** Waits for another process's lock. SQLite's own busy timeout would stall this whole process meanwhile. */
export async function whenUnlocked<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await pause(1 + Math.random() * 6);
    }
  }
}

const require = createRequire(import.meta.url);

/**
 * Release 13 brings its binaries, but they crash a Node without Node-API 10, which came in 22.14. Release 12 is
 * compiled for one Node, and from 24.19 can abort while garbage is collected.
 */
export function driverFor(nodeApi: number, platform: string, arch: string): string {
  const hasBinary = ['linux', 'darwin', 'win32'].includes(platform) && ['x64', 'arm64'].includes(arch);
  return nodeApi >= 10 && hasBinary ? 'better-sqlite3-13' : 'better-sqlite3';
}

/** The one way to open a SQLite file: two copies of SQLite in a process would drop each other's locks. */
export function openSqlite(file: string, options?: Sqlite.Options): Sqlite.Database {
  const driver = driverFor(Number(process.versions['napi']), process.platform, process.arch);
  try {
    const Database: typeof Sqlite = require(driver);
    return new Database(file, options);
  } catch (error) {
    // The last is how release 12 says that it was never compiled.
    const isAbsent =
      ['MODULE_NOT_FOUND', 'ERR_DLOPEN_FAILED'].includes(String(codeOf(error))) ||
      (error instanceof Error && 'tries' in error);
    if (!isAbsent) throw error;
    throw new Error(
      `SQLite (${driver}) is not set up for Node ${process.version}. Install Renewals again with this Node and with install scripts allowed, or run "npm run build" in a checkout.`,
      { cause: error },
    );
  }
}

/** What Prisma's adapter gets when it imports better-sqlite3: see scripts/sqlite-adapter.js. @alias */
export default openSqlite;
