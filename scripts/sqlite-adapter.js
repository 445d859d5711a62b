// Prisma's SQLite adapter imports better-sqlite3 by name, and the release that is safe depends on the Node that runs.
// So the adapter is linked to our own way of opening a file, once, for the program, the tests and the tools alike.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './project.js';

export const ADAPTER = '@prisma/adapter-better-sqlite3';
export const DRIVER = 'src/platform/database/sqlite/driver.ts';

/** @param {string} folder Where the generated code goes. */
export async function linkSqliteAdapter(folder) {
  const { build } = await import('esbuild');
  const entry = `export { PrismaBetterSqlite3 } from '${ADAPTER}';\n`;
  await build({
    absWorkingDir: root,
    stdin: { contents: entry, resolveDir: root },
    outfile: join(folder, 'sqlite-adapter.js'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['@prisma/driver-adapter-utils'],
    alias: { 'better-sqlite3': `./${DRIVER}` },
  });
  writeFileSync(join(folder, 'sqlite-adapter.d.ts'), entry);
}
